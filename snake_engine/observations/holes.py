"""`far_sight_and_holes`: `far_sight`, and then the holes that may lose the game hundreds of moves
from now. See `docs/players.md`.

A hole is a region that touches neither the head nor the tail. A path takes in new cells two at a
time, so a hole with an odd number of cells cannot be filled by itself. A hole of one cell can still
be swapped for a corner of the body, if the body turns a corner round it. If not, it is sealed: on a
nearly full board, the snake cannot eat there and live.
"""

from dataclasses import replace

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations import floods
from snake_engine.observations.facing import cell_at, facing_of, squash
from snake_engine.observations.far_sight import FAR_SIGHT
from snake_engine.observations.floods import AREA, NOWHERE, OPENS_IN
from snake_engine.stepping import WALL, Board, KernelRules, frees_in, on_board

# A name is a column, counted from the end. SEALS has one for each turn.
ODD_HOLES, ODD_HOLE_WAIT, SEALED, SEALS = range(-6, -2)

_TAIL = 2  # A region that opens within this many moves is the tail's.


@helper
def _order_at(
    board: Board, entered: np.ndarray, rules: KernelRules, x: int, y: int, next_head: int
) -> int:
    """A cell's place in the body, counted from the tail."""
    if not on_board(rules, x, y):
        return WALL
    cell = y * rules.width + x
    return board.length + 1 if cell == next_head else frees_in(board, entered, cell)


@helper
def _is_sealed(
    board: Board, entered: np.ndarray, rules: KernelRules, cell: int, next_head: int
) -> bool:
    y, x = divmod(cell, rules.width)
    up = _order_at(board, entered, rules, x, y - 1, next_head)
    down = _order_at(board, entered, rules, x, y + 1, next_head)
    left = _order_at(board, entered, rules, x - 1, y, next_head)
    right = _order_at(board, entered, rules, x + 1, y, next_head)
    if min(up, down, left, right) <= _TAIL:
        return False
    for one, other in (up, left), (up, right), (down, left), (down, right):
        if abs(one - other) == 2 and max(one, other) <= board.length + 1:
            return False
    return True


@kernel
def write_holes(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Write the last numbers of each row."""
    found = floods.new_survey(rules)
    for index in range(len(state)):
        board, grid, view = state[index], entered[index], out[index]
        regions, _ = floods.survey(board, grid, rules, found)
        facing = facing_of(board, grid, rules)
        firsts = cell_at(facing, 0, -1), cell_at(facing, 1, 0), cell_at(facing, 0, 1)
        at_the_head = (
            floods.region_of(found, firsts[0]),
            floods.region_of(found, firsts[1]),
            floods.region_of(found, firsts[2]),
        )

        odd, waiting, sealed = 0, np.float32(0), 0
        for region in range(regions):
            area, opens_in = found.facts[region, AREA], found.facts[region, OPENS_IN]
            if area & 1 and opens_in > _TAIL and region not in at_the_head:
                odd, waiting = odd + 1, waiting + squash(opens_in, 128)
                cell = floods.first_cell(found, region)
                sealed += _is_sealed(board, grid, rules, cell, NOWHERE)
        view[ODD_HOLES], view[ODD_HOLE_WAIT] = squash(odd, 3), squash(float(waiting), 1)
        view[SEALED] = squash(sealed, 1)

        for turn in range(3):
            seals = False
            if at_the_head[turn] != NOWHERE:
                for ahead, right in (1, 0), (-1, 0), (0, 1), (0, -1):
                    cell = cell_at(facing, (turn & 1) + ahead, turn - 1 + right)
                    if cell != NOWHERE and floods.is_open(found, cell):
                        seals |= _is_sealed(board, grid, rules, cell, firsts[turn])
            view[SEALS + turn] = seals


def _write(state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray) -> None:
    FAR_SIGHT.write(state, entered, rules, out)
    write_holes(state, entered, rules, out)


FAR_SIGHT_AND_HOLES = replace(
    FAR_SIGHT, name="far_sight_and_holes", shape=(FAR_SIGHT.shape[0] - ODD_HOLES,), write=_write
)
