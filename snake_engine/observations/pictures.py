"""`pictures`: what a person sees round the head, with no flood fill and no verdict on any move."""

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations.facing import (
    REACH,
    WINDOW,
    cell_at,
    facing_of,
    is_walled,
    offset_of,
    squash,
)
from snake_engine.observations.floods import NOWHERE
from snake_engine.observations.observation import Observation
from snake_engine.stepping import Board, KernelRules, blocks, food_cell

_NAMES = "blocked cells", "walls", "recent path", "food's glow", "food's row and column"
BLOCKED, WALLS, PATH, GLOW, FOOD_LINES = range(len(_NAMES))


@helper
def _draw_path(board: Board, plane: np.ndarray) -> None:
    """The cells that the head came through, back to just before its last turn but one.

    They fade with age. They come from the snake's memory, so they can be longer than the snake.
    """
    runs = np.int64(board.run) + 1, np.int64(board.run_before) + 1, np.int64(1)
    turns = np.int64(board.last_turn), np.int64(board.turn_before), np.int64(0)
    row, column, age = np.int64(REACH), np.int64(REACH), 0
    down, right = np.int64(1), np.int64(0)
    for leg in range(3):
        for _ in range(runs[leg]):
            row, column, age = row + down, column + right, age + 1
            if 0 <= row < WINDOW and 0 <= column < WINDOW:
                plane[row, column] = max(plane[row, column], 1 - squash(age - 1, 4))
        if turns[leg] == 0:  # It has not turned yet.
            return
        down, right = -right * turns[leg], down * turns[leg]


@kernel
def write_pictures(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    out.fill(0)
    for index in range(len(state)):
        board, grid, planes = state[index], entered[index], out[index]
        facing = facing_of(board, grid, rules)
        food_ahead, food_right = offset_of(board, rules, food_cell(board, rules))
        # Food beyond the window is drawn on its edge, on the side where it lies.
        food_row = REACH - max(-REACH, min(REACH, food_ahead))
        food_column = REACH + max(-REACH, min(REACH, food_right))
        for row in range(WINDOW):
            for column in range(WINDOW):
                cell, pixel = cell_at(facing, REACH - row, column - REACH), planes[:, row, column]
                if cell == NOWHERE or blocks(board, grid, rules, cell):
                    pixel[BLOCKED], pixel[WALLS] = 1, is_walled(grid, cell)
                pixel[GLOW] = 1 - (abs(row - food_row) + abs(column - food_column)) / REACH
                pixel[FOOD_LINES] = (row == food_row) | (column == food_column)
        _draw_path(board, planes[PATH])


PICTURES = Observation("pictures", (len(_NAMES), WINDOW, WINDOW), write_pictures, (-3, 1), _NAMES)
