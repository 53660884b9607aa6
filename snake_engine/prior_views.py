"""The small observations of the two published DQNs that the trainer's presets repeat."""

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.facing import offset_of, tail_cell
from snake_engine.rules import DX, DY
from snake_engine.stepping import Board, KernelRules, blocks, food_cell, on_board


@helper
def _is_fatal(board: Board, entered: np.ndarray, rules: KernelRules, direction: int) -> bool:
    x, y = board.head_x + DX[direction & 3], board.head_y + DY[direction & 3]
    return not on_board(rules, x, y) or blocks(board, entered, rules, y * rules.width + x)


@kernel
def write_copyconda(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Where the food is, danger in four directions, and length. Not turned with the snake."""
    for index in range(len(state)):
        board, view = state[index], out[index]
        view[0] = (board.food_x - board.head_x) / rules.width
        view[1] = (board.food_y - board.head_y) / rules.height
        for direction in range(4):
            view[2 + direction] = _is_fatal(board, entered[index], rules, direction)
        view[6] = board.length / (rules.width * rules.height)


@kernel
def write_tutorial(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Danger after each turn, the food's side, length, hunger and the distance to the tail."""
    outer_width, outer_height = rules.width + 2, rules.height + 2  # It counts its walls as cells.
    for index in range(len(state)):
        board, grid, view = state[index], entered[index], out[index]
        for turn in range(3):
            view[turn] = _is_fatal(board, grid, rules, board.heading + turn - 1)
        ahead, right = offset_of(board, rules, food_cell(board, rules))
        view[3], view[4] = np.sign(ahead), np.sign(right)
        view[5] = board.length / 50
        view[6] = board.hunger / (outer_width * outer_height)
        ahead, right = offset_of(board, rules, tail_cell(board, grid))
        view[7] = (abs(ahead) + abs(right)) / (outer_width + outer_height)
