"""The board as the snake faces it, so that what is learned in one corner holds in all four."""

from typing import NamedTuple

import numpy as np

from snake_engine.compiling import helper
from snake_engine.observations.floods import NOWHERE
from snake_engine.rules import DX, DY
from snake_engine.stepping import WALL, Board, KernelRules, frees_in, head_cell

REACH = 4  # How far from the head the window of cells round it extends.
WINDOW = 2 * REACH + 1

_DX, _DY = np.array(DX), np.array(DY)  # Numba looks up an array without branching.


class Facing(NamedTuple):
    head: int
    step_ahead: int  # What going one cell ahead adds to a cell's number.
    step_right: int
    edges: tuple[int, int, int, int]  # Cells to the edge ahead, to the right, behind, to the left.
    gaps: tuple[int, int, int, int]  # The same, to the nearest wall, which may be a maze's.


@helper
def _to_edge(board: Board, rules: KernelRules, direction: int) -> int:
    dx, dy = _DX[direction & 3], _DY[direction & 3]
    far_side = (dx > 0) * (rules.width - 1) + (dy > 0) * (rules.height - 1)
    return far_side - dx * board.head_x - dy * board.head_y


@helper
def _to_wall(entered: np.ndarray, head: int, step: int, to_edge: int) -> int:
    gap = 0
    while gap < to_edge and entered[head + (gap + 1) * step] != WALL:
        gap += 1
    return gap


@helper
def facing_of(board: Board, entered: np.ndarray, rules: KernelRules) -> Facing:
    heading = board.heading
    dx, dy = _DX[heading], _DY[heading]
    head, ahead, right = head_cell(board, rules), dy * rules.width + dx, dx * rules.width - dy
    gaps = edges = (
        _to_edge(board, rules, heading),
        _to_edge(board, rules, heading + 1),
        _to_edge(board, rules, heading + 2),
        _to_edge(board, rules, heading + 3),
    )
    if board.walls:
        gaps = (
            _to_wall(entered, head, ahead, edges[0]),
            _to_wall(entered, head, right, edges[1]),
            _to_wall(entered, head, -ahead, edges[2]),
            _to_wall(entered, head, -right, edges[3]),
        )
    return Facing(head, ahead, right, edges, gaps)


@helper
def cell_at(facing: Facing, ahead: int, right: int) -> int:
    """The cell so far ahead of the head and to its right, or NOWHERE beyond the edge."""
    most = facing.edges
    inside = (ahead <= most[0]) & (right <= most[1]) & (-ahead <= most[2]) & (-right <= most[3])
    cell = facing.head + ahead * facing.step_ahead + right * facing.step_right
    return cell if inside else NOWHERE


@helper
def is_walled(entered: np.ndarray, cell: int) -> bool:
    """For a cell from `cell_at`."""
    return (cell == NOWHERE) | (entered[np.uint64(max(cell, 0))] == WALL)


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
