"""The rules, written once.

A board is a record of scalars and a flat grid, `entered`, that holds the move on which the head
last entered each cell. A cell is part of the snake while that move is among the last `length`,
so a step writes one cell, however long the snake is. A maze's wall is a cell that never frees.
"""

from typing import Any, NamedTuple

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.mazes.generator import random_blocks
from snake_engine.randomness import scramble
from snake_engine.rules import DX, DY, MAX_COUNT, Direction, Result

BOARD = np.dtype(
    [
        ("seed", np.uint64),
        ("head_x", np.int32),
        ("head_y", np.int32),
        ("food_x", np.int32),
        ("food_y", np.int32),
        ("length", np.int32),
        ("score", np.int32),
        ("steps", np.int32),
        ("hunger", np.int32),  # Moves since the last food.
        ("walls", np.int32),  # How many cells its maze takes.
        ("heading", np.int8),  # The last move really made.
        ("result", np.int8),  # What that move led to.
        ("over", np.bool_),
        ("run", np.uint8),  # Moves straight on since the last turn.
        ("last_turn", np.int8),  # -1 for left, 1 for right, 0 before the first.
        ("run_before", np.uint8),  # The same two, as they stood when that turn was made.
        ("turn_before", np.int8),
    ],
    align=True,
)
MEMORY = ["run", "last_turn", "run_before", "turn_before"]
Board = Any  # One record of BOARD.

NEVER = -(2**14)  # Longer ago than any snake is long.
WALL = MAX_COUNT  # Later than any move.
_FOOD_STREAM, _PLAYER_STREAM = 0, 1


class KernelRules(NamedTuple):
    """`Rules` in the form that kernels can read. A limit of 0 is no limit."""

    width: int
    height: int
    start_length: int
    tail_kills: int
    hunger_limit: int
    max_steps: int
    random_blocks: int


@helper
def _random_bits(board: Board, stream: int, index: int) -> np.uint64:
    return scramble(scramble(board.seed) + np.uint64(2 * index + stream))


@helper
def on_board(rules: KernelRules, x: int, y: int) -> bool:
    return (x >= 0) & (x < rules.width) & (y >= 0) & (y < rules.height)


@helper
def is_wall(entered: np.ndarray, rules: KernelRules, x: int, y: int) -> bool:
    """Beyond the edge, or in the maze."""
    return not on_board(rules, x, y) or entered[np.uint64(y * rules.width + x)] == WALL


@helper
def floor_cells(board: Board, rules: KernelRules) -> int:
    """The length at which the snake fills the board."""
    return rules.width * rules.height - board.walls


@helper
def head_cell(board: Board, rules: KernelRules) -> int:
    return board.head_y * rules.width + board.head_x


@helper
def food_cell(board: Board, rules: KernelRules) -> int:
    return board.food_y * rules.width + board.food_x


@helper
def frees_in(board: Board, entered: np.ndarray, cell: int) -> int:
    """Moves until the snake has left a cell: 1 at the tail, 0 or less where it is free."""
    return entered[np.uint64(cell)] - (board.steps - board.length)


@helper
def blocks(board: Board, entered: np.ndarray, rules: KernelRules, cell: int) -> bool:
    """Whether the next move would meet the snake, or a wall, in this cell."""
    return frees_in(board, entered, cell) > 1 - rules.tail_kills


@helper
def _place_food(board: Board, entered: np.ndarray, rules: KernelRules) -> None:
    # Trying cells in an order fixed by seed and score is uniform over the free ones, and gives
    # two games with one seed the same food unless a snake covers it.
    bits = _random_bits(board, _FOOD_STREAM, board.score)
    while True:
        cell = int(np.int64(bits % np.uint64(rules.width * rules.height)))
        if frees_in(board, entered, cell) <= 0:
            board.food_y, board.food_x = cell // rules.width, cell % rules.width
            return
        bits = scramble(bits)


@helper
def _steer(board: Board, direction: int) -> None:
    """Take a direction, and remember the turn. Going backward is going straight."""
    quarters = (direction - board.heading) & 3
    if quarters & 1:
        board.run_before, board.turn_before = board.run, board.last_turn
        board.heading, board.run, board.last_turn = direction, 0, 2 - quarters
    else:
        board.run += 1


@helper
def move(board: Board, entered: np.ndarray, rules: KernelRules) -> Result:
    x, y = board.head_x + DX[board.heading], board.head_y + DY[board.heading]
    cell = y * rules.width + x
    if is_wall(entered, rules, x, y):
        return Result.WALL
    if blocks(board, entered, rules, cell):
        return Result.SELF
    board.steps += 1
    board.head_x, board.head_y = x, y
    entered[cell] = board.steps
    if (x != board.food_x) | (y != board.food_y):
        board.hunger += 1
        return Result.STARVED if board.hunger == rules.hunger_limit else Result.MOVE
    board.length += 1
    board.score += 1
    board.hunger = 0
    if board.length == floor_cells(board, rules):
        return Result.WIN
    _place_food(board, entered, rules)
    return Result.FOOD


@kernel
def step(state: np.ndarray, entered: np.ndarray, rules: KernelRules, actions: np.ndarray) -> None:
    for index in range(len(state)):
        board = state[index]
        if board.over:
            continue
        _steer(board, actions[index])
        result = move(board, entered[index], rules)
        if result == Result.WALL or result == Result.SELF:
            # The crash counts as a move, but the snake stays where it was.
            board.steps += 1
            for cell in range(entered.shape[1]):
                entered[index, cell] += entered[index, cell] != WALL
        board.result = result.value
        board.over = result >= Result.WALL or board.steps == rules.max_steps


@helper
def clear(board: Board, entered: np.ndarray) -> None:
    """Take the snake off, and leave the walls."""
    for cell in range(len(entered)):
        entered[cell] = WALL if (board.walls > 0) & (entered[cell] == WALL) else NEVER


@helper
def _build_random_maze(board: Board, entered: np.ndarray, rules: KernelRules) -> None:
    width, count = rules.width, rules.random_blocks
    blocks = random_blocks(width, rules.height, rules.start_length, count, ~board.seed)
    for cell in range(len(entered)):
        entered[cell] = WALL if blocks[cell // width // 2, cell % width // 2] else NEVER
    board.walls = 4 * count


@kernel
def start(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, which: np.ndarray, seeds: np.ndarray
) -> None:
    for number in range(len(which)):
        board, grid = state[which[number]], entered[which[number]]
        board.seed = seeds[number]
        board.head_x, board.head_y = rules.width // 2, rules.height // 2
        board.length = rules.start_length
        board.score = board.steps = board.hunger = 0
        board.heading, board.result, board.over = Direction.RIGHT.value, Result.MOVE.value, False
        board.run = board.last_turn = board.run_before = board.turn_before = 0
        if rules.random_blocks:
            _build_random_maze(board, grid, rules)
        else:
            clear(board, grid)
        for segment in range(rules.start_length):
            grid[head_cell(board, rules) - segment] = -segment
        _place_food(board, grid, rules)


@kernel
def recall_turns(states: np.ndarray, actions: np.ndarray) -> None:
    """Fill in the MEMORY of a recorded game's boards, given their headings and the moves made."""
    # It makes no array of its own: Numba frees one while a record from it is still in use.
    for at in range(1, len(states)):
        board, heading = states[at], states[at].heading
        states[at] = states[at - 1]
        _steer(board, actions[at - 1])
        board.heading = heading


@kernel
def roll_dice(state: np.ndarray, dice: np.ndarray) -> None:
    for index in range(len(state)):
        bits = _random_bits(state[index], _PLAYER_STREAM, state[index].steps)
        dice[index] = (bits >> np.uint64(11)) / 2.0**53
