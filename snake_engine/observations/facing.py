"""The board as the snake faces it, so that what is learned in one corner holds in all four."""

from typing import NamedTuple

import numpy as np

from snake_engine.compiling import helper
from snake_engine.observations.floods import NOWHERE
from snake_engine.rules import DX, DY
from snake_engine.stepping import Board, KernelRules, frees_in, head_cell

REACH = 4  # How far from the head the window of cells round it extends.
WINDOW = 2 * REACH + 1

_DX, _DY = np.array(DX), np.array(DY)  # Numba looks up an array without branching.


class Facing(NamedTuple):
    head: int
    step_ahead: int  # What going one cell ahead adds to a cell's number.
    step_right: int
    gaps: tuple[int, int, int, int]  # Cells to the wall ahead, to the right, behind, to the left.


@helper
def _gap(board: Board, rules: KernelRules, direction: int) -> int:
    dx, dy = _DX[direction & 3], _DY[direction & 3]
    far_side = (dx > 0) * (rules.width - 1) + (dy > 0) * (rules.height - 1)
    return far_side - dx * board.head_x - dy * board.head_y


@helper
def facing_of(board: Board, rules: KernelRules) -> Facing:
    heading = board.heading
    dx, dy = _DX[heading], _DY[heading]
    gaps = (
        _gap(board, rules, heading),
        _gap(board, rules, heading + 1),
        _gap(board, rules, heading + 2),
        _gap(board, rules, heading + 3),
    )
    head = head_cell(board, rules)
    return Facing(head, dy * rules.width + dx, dx * rules.width - dy, gaps)


@helper
def cell_at(facing: Facing, ahead: int, right: int) -> int:
    """The cell so far ahead of the head and to its right, or NOWHERE beyond the walls."""
    gaps = facing.gaps
    inside = (ahead <= gaps[0]) & (right <= gaps[1]) & (-ahead <= gaps[2]) & (-right <= gaps[3])
    cell = facing.head + ahead * facing.step_ahead + right * facing.step_right
    return cell if inside else NOWHERE


@helper
def offset_of(board: Board, rules: KernelRules, cell: int) -> tuple[int, int]:
    """Undo `cell_at`."""
    y = np.uint32(cell) // np.uint32(rules.width)
    across, down = cell - np.int64(y) * rules.width - board.head_x, np.int64(y) - board.head_y
    dx, dy = _DX[board.heading], _DY[board.heading]
    return across * dx + down * dy, down * dx - across * dy


@helper
def tail_cell(board: Board, entered: np.ndarray) -> int:
    tail = np.int32(0)
    for cell in range(len(entered)):  # A sum, unlike a search, is vectorised.
        tail = np.int32(tail + cell * (np.int32(frees_in(board, entered, cell)) == 1))
    return int(np.int64(tail))


@helper
def squash(amount: float, half: float) -> np.float32:
    """Bring any amount into (-1, 1), keeping small ones apart, whatever the board's size."""
    return np.float32(amount) / (abs(np.float32(amount)) + np.float32(half))
