"""`board`: where the snake, the food and the walls are, with nothing worked out from them.

`hinted_board` adds the hints. `nearby` has those, and only the nearest cells.
"""

from dataclasses import replace

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations.details import HINTS_WIDTH, write_vectors
from snake_engine.observations.facing import Facing, facing_of, offset_of, squash, tail_cell
from snake_engine.observations.observation import Observation
from snake_engine.stepping import Board, KernelRules, floor_cells, food_cell

_REACH = 5
_SIDE = 2 * _REACH + 1
_PICTURE = 3, _SIDE, _SIDE
_LINES = 16  # Rows or columns each way from the head in which a wall can be marked.
_FOOD_LINES = 12
# A wall's place in the body's order. In float32, it still differs from the next number.
NEVER_FREES = 10**6

FOOD_SIDE, FOOD_PLACE, TAIL_PLACE, LENGTH, HUNGER, WALLS = 0, 2, 4, 6, 7, 8
FOOD_ROW = WALLS + 4 * _LINES + _FOOD_LINES
FOOD_COLUMN = FOOD_ROW + 2 * _FOOD_LINES + 1
PLANES = FOOD_COLUMN + _FOOD_LINES + 1
BOARD_WIDTH = PLANES + 3 * _SIDE**2

# Far cells are fainter. At full strength they drown the few that decide the next move.
_STEPS = abs(np.arange(_SIDE) - _REACH)
_FADING = np.float32(1.5) / np.add.outer(_STEPS, _STEPS).clip(1).astype(np.float32)
NEARBY_STEPS = 4
_NEARBY = np.argwhere(np.add.outer(_STEPS, _STEPS) <= NEARBY_STEPS)  # Rows and columns.
NEARBY_WIDTH = HINTS_WIDTH + 3 * len(_NEARBY)


@helper
def _write_numbers(
    board: Board, entered: np.ndarray, rules: KernelRules, facing: Facing, view: np.ndarray
) -> None:
    view[:PLANES] = 0
    for side, gap in enumerate(facing.gaps):
        view[WALLS + side * _LINES + min(gap, _LINES - 1)] = 1
    ahead, right = offset_of(board, rules, food_cell(board, rules))
    view[FOOD_ROW + max(-_FOOD_LINES, min(_FOOD_LINES, ahead))] = 1
    view[FOOD_COLUMN + max(-_FOOD_LINES, min(_FOOD_LINES, right))] = 1
    view[FOOD_SIDE], view[FOOD_SIDE + 1] = np.sign(ahead), np.sign(right)
    view[FOOD_PLACE], view[FOOD_PLACE + 1] = squash(ahead, 3), squash(right, 3)
    ahead, right = offset_of(board, rules, tail_cell(board, entered))
    view[TAIL_PLACE], view[TAIL_PLACE + 1] = squash(ahead, 3), squash(right, 3)
    view[LENGTH] = board.length / floor_cells(board, rules)
    view[HUNGER] = min(1.0, board.hunger / (2 * rules.width * rules.height))


@helper
def _gather(board: Board, entered: np.ndarray, facing: Facing, order: np.ndarray) -> None:
    """Turn the cells round the head: 1 at the tail, rising toward the head, 0 or less if free."""
    middle, tail_left = len(order) // 2, board.steps - board.length
    ahead, right, behind, left = facing.edges
    order[:] = NEVER_FREES
    for row in range(max(0, middle - ahead), min(len(order), middle + behind + 1)):
        first = facing.head + (middle - row) * facing.step_ahead - middle * facing.step_right
        for column in range(max(0, middle - left), min(len(order), middle + right + 1)):
            cell = np.uint64(first + column * facing.step_right)
            order[np.uint64(row), np.uint64(column)] = min(entered[cell] - tail_left, NEVER_FREES)


@helper
def numbers_of_cell(
    here: np.float32, beside: tuple[np.float32, ...], fading: np.float32, length: np.float32
) -> tuple[np.float32, np.float32, np.float32]:
    """How long it stays blocked, and the way to the next segment: forward, and rightward.

    That way shows which side of the body leads to the tail. `here` is the cell's place in the
    body's order, and `beside` has those of the cells ahead, behind, to the right and to the left.
    """
    ahead, behind, right, left = beside
    strength, later = fading * np.float32(here > 0), here + np.float32(1)
    forward = np.float32(ahead == later) - np.float32(behind == later)
    rightward = np.float32(right == later) - np.float32(left == later)
    stays = strength * (length + min(here, length)) / (length + length)
    return stays, strength * forward, strength * rightward


@helper
def _numbers_at(
    order: np.ndarray, row: int, column: int, fading: np.float32, length: np.float32
) -> tuple[np.float32, np.float32, np.float32]:
    ahead, behind = order[row - 1, column], order[row + 1, column]
    beside = ahead, behind, order[row, column + 1], order[row, column - 1]
    return numbers_of_cell(order[row, column], beside, fading, length)


@kernel
def write_board(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Write the last BOARD_WIDTH numbers of each row."""
    order = np.empty((_SIDE + 2, _SIDE + 2), np.float32)  # A cell wider all round, for the links.
    for index in range(len(state)):
        board, view = state[index], out[index, -BOARD_WIDTH:]
        facing, length = facing_of(board, entered[index], rules), np.float32(board.length)
        _write_numbers(board, entered[index], rules, facing, view)
        _gather(board, entered[index], facing, order)
        planes = view[PLANES:].reshape(_PICTURE)
        for row in range(_SIDE):
            for column in range(_SIDE):
                numbers = _numbers_at(order, row + 1, column + 1, _FADING[row, column], length)
                planes[0, row, column], planes[1, row, column], planes[2, row, column] = numbers


@kernel
def write_nearby_cells(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Write the cells that follow the hints in each row."""
    order = np.empty((_SIDE, _SIDE), np.float32)
    for index in range(len(state)):
        board, cells = state[index], out[index, HINTS_WIDTH:NEARBY_WIDTH].reshape(3, len(_NEARBY))
        _gather(board, entered[index], facing_of(board, entered[index], rules), order)
        for at in range(len(_NEARBY)):
            row, column, length = _NEARBY[at, 0], _NEARBY[at, 1], np.float32(board.length)
            numbers = _numbers_at(order, row, column, _FADING[row, column], length)
            cells[0, at], cells[1, at], cells[2, at] = numbers


def write_nearby(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    write_vectors(state, entered, rules, out)
    write_nearby_cells(state, entered, rules, out)


def _write_hinted(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    write_vectors(state, entered, rules, out)
    write_board(state, entered, rules, out)


BOARD = Observation("board", (BOARD_WIDTH,), write_board, (-1.5, 1.5), picture=_PICTURE)
HINTED_BOARD = replace(
    BOARD,
    name="hinted_board",
    shape=(HINTS_WIDTH + BOARD_WIDTH,),
    write=_write_hinted,
    flooded=True,
)
NEARBY = Observation("nearby", (NEARBY_WIDTH,), write_nearby, BOARD.bounds, flooded=True)
