"""Searches for a way to survive. It explains games afterwards: no learned player may use it."""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.compiling import helper, kernel
from snake_engine.rules import DX, DY, Result
from snake_engine.stepping import NEVER, Board, KernelRules, blocks, head_cell, move, on_board

MOST_TRIES = 200_000
NONE_FOUND = -1


def way_out(boards: Boards) -> np.ndarray:
    """For each board, a direction after which the snake can live on, or NONE_FOUND.

    It can once it gets onto its own trail, which it may then follow for ever. With no maze, making
    as many moves as it is long is enough too.
    The food on the board counts; later food, and hunger, do not.
    """
    ways = np.empty(len(boards), np.int8)
    state, entered, rules = boards.copy().for_kernels
    _search_all(state, entered, rules._replace(hunger_limit=0), ways)
    return ways


@helper
def _tightest_first(board: Board, entered: np.ndarray, rules: KernelRules, rank: int) -> int:
    """The direction with this rank. Hugging what blocks the way wastes the fewest cells."""
    first = second = third = 0
    for turn in range(3):
        way = (board.heading + turn - 1) & 3
        x, y, exits = board.head_x + DX[way], board.head_y + DY[way], 0
        for side in range(4):
            if on_board(rules, x + DX[side], y + DY[side]):
                cell = (y + DY[side]) * rules.width + x + DX[side]
                exits += not blocks(board, entered, rules, cell)
        first, second, third = second, third, 4 * exits + way
    least, most = min(first, second, third), max(first, second, third)
    return (least, first + second + third - least - most, most)[rank] & 3


@helper
def _search(start: np.ndarray, entered: np.ndarray, rules: KernelRules) -> int:
    """Depth first. `start` holds one board."""
    length, now = start[0].length, start[0].steps
    enough = len(entered) if start[0].walls else length  # A dead end may be longer than the snake.
    path, trail = start.repeat(enough + 1), entered > now - length
    tried, depth = np.zeros(enough + 1, np.int64), 0
    for _ in range(MOST_TRIES):
        if tried[depth] == 3:
            if depth == 0:
                break
            cell = head_cell(path[depth], rules)
            entered[cell], trail[cell], depth = NEVER, False, depth - 1
            continue
        path[depth + 1] = path[depth]
        board = path[depth + 1]
        board.heading = _tightest_first(board, entered, rules, tried[depth])
        tried[depth] += 1
        result = move(board, entered, rules)
        if result == Result.WALL or result == Result.SELF:
            continue
        if result == Result.FOOD:
            board.food_x = -1
        depth += 1
        tried[depth] = 0
        cell = head_cell(board, rules)
        if result == Result.WIN or trail[cell] or depth == enough:
            return int(np.int64(path[1].heading))
        trail[cell] = True
    return NONE_FOUND


@kernel
def _search_all(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, ways: np.ndarray
) -> None:
    for index in range(len(state)):
        ways[index] = _search(state[index : index + 1], entered[index], rules)
