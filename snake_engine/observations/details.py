"""`features`, `hints` and `details`: each begins with the one before. See `docs/players.md`."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations import floods
from snake_engine.observations.facing import (
    REACH,
    WINDOW,
    Facing,
    cell_at,
    facing_of,
    offset_of,
    squash,
    tail_cell,
)
from snake_engine.observations.floods import AREA, FOOD_REGION, GATE, NOWHERE, OPENS_IN, Survey
from snake_engine.observations.observation import Observation
from snake_engine.stepping import Board, KernelRules, floor_cells, food_cell

# A name is a column. One for a turn is the first of three columns, for left, straight and right.
# Those from ROOM up to FOOD_PLACE need a flood fill.
FOOD_SIDE = 0
FATAL, ROOM, ESCAPE, SHORTEST, FEATURES_WIDTH = range(2, 17, 3)
LOSES_TAIL, NEAR_FOOD, SIZE, ODD_SIZE, WAIT = range(FEATURES_WIDTH, 29, 3)
CUTS, CUT_SIZE, CUT_WAIT, CUT_ODD, CUT_FOOD_WAIT = range(29, 44, 3)
REGIONS, ODD_REGIONS, MEAN_WAIT, FOOD_ROOM, FOOD_WAIT, GATE_PLACE = range(44, 50)
FOOD_PLACE, TAIL_PLACE, FOOD_PARITY = range(51, 57, 2)
EATS, OPEN_SIDES = 57, 60
GAPS, GAP_PARITY = 63, 67
LANE, LENGTH, FREE, CELLS, ODD_CELLS, HUNGER, CELLS_AROUND = range(71, 78)
HINTS_WIDTH = CELLS_AROUND
DETAILS_WIDTH = CELLS_AROUND + WINDOW**2

_FAR = 1 << 20


class _Scene(NamedTuple):
    """What has been worked out about one board."""

    facing: Facing
    food: int
    tail: int
    regions: int
    waves: int
    open_cells: int


@helper
def _is_open_at(found: Survey, facing: Facing, ahead: int, right: int) -> int:
    cell = cell_at(facing, ahead, right)
    return (cell != NOWHERE) & floods.is_open(found, max(cell, 0))


@helper
def look_round(found: Survey, facing: Facing, ahead: int, right: int) -> tuple[int, int]:
    """A cell's open sides, and the separate open arcs round it that they belong to."""
    ring = (
        _is_open_at(found, facing, ahead + 1, right)
        | _is_open_at(found, facing, ahead + 1, right + 1) << 1
        | _is_open_at(found, facing, ahead, right + 1) << 2
        | _is_open_at(found, facing, ahead - 1, right + 1) << 3
        | _is_open_at(found, facing, ahead - 1, right) << 4
        | _is_open_at(found, facing, ahead - 1, right - 1) << 5
        | _is_open_at(found, facing, ahead, right - 1) << 6
        | _is_open_at(found, facing, ahead + 1, right - 1) << 7
    )
    ring |= ring << 8
    sides = arcs = 0
    for side in range(0, 8, 2):
        sides += ring >> side & 1
        arcs += (ring >> side & 1) & (ring >> side & 7 != 7)
    return sides, arcs


@helper
def _write_cut(
    found: Survey, scene: _Scene, region: int, end: int, turn: int, view: np.ndarray
) -> None:
    """What a turn would cut off. The pieces are the regions after the board's own, up to `end`."""
    facts = found.facts
    largest = waiting = odd = food_delay = 0
    for piece in range(scene.regions, end):
        area, delay = facts[piece, AREA], facts[piece, OPENS_IN] - facts[region, OPENS_IN]
        largest, waiting, odd = max(largest, area), waiting + area * delay, odd + (area & 1)
        food_delay += delay * floods.in_region(found, piece, scene.food)
    left = facts[region, AREA] - 1
    view[CUTS + turn] = end - scene.regions > 1
    view[CUT_SIZE + turn] = squash(left - largest, 4)
    view[CUT_WAIT + turn] = squash(waiting / scene.open_cells, 4)
    view[CUT_ODD + turn] = (odd - (left & 1)) / 2
    view[CUT_FOOD_WAIT + turn] = squash(food_delay, 16)


@helper
def _write_turns(
    board: Board,
    entered: np.ndarray,
    rules: KernelRules,
    found: Survey,
    scene: _Scene,
    view: np.ndarray,
) -> None:
    """What lies to the left, straight on and to the right."""
    nearest = _FAR
    for turn in range(3):
        ahead, right = turn & 1, turn - 1
        cell = cell_at(scene.facing, ahead, right)
        region = floods.region_of(found, cell)
        distance = (
            floods.distance_to_food(found, scene.waves, cell) if region == FOOD_REGION else _FAR
        )
        nearest = min(nearest, distance)
        view[SHORTEST + turn] = distance  # Compared with the nearest, below.
        if region == NOWHERE:
            view[FATAL + turn] = 1
            continue
        area, opens_in = found.facts[region, AREA], found.facts[region, OPENS_IN]
        view[ROOM + turn] = area / scene.open_cells
        view[ESCAPE + turn] = floods.can_escape(found, region)
        if len(view) == FEATURES_WIDTH:
            continue
        tail_stays_apart = distance == 0 and not floods.in_region(found, region, scene.tail)
        view[LOSES_TAIL + turn] = opens_in > 2 or tail_stays_apart
        view[NEAR_FOOD + turn] = 1 - squash(distance, 8)
        view[SIZE + turn], view[ODD_SIZE + turn] = squash(area, 4), area & 1
        view[WAIT + turn], view[EATS + turn] = squash(opens_in, 16), distance == 0
        sides, arcs = look_round(found, scene.facing, ahead, right)
        view[OPEN_SIDES + turn] = sides / 3
        if arcs > 1:
            end = floods.cut(board, entered, rules, found, region, cell, scene.regions)
            _write_cut(found, scene, region, end, turn, view)
    for turn in range(3):
        view[SHORTEST + turn] = (view[SHORTEST + turn] == nearest) & (nearest < _FAR)


@helper
def _write_places(
    board: Board, rules: KernelRules, found: Survey, scene: _Scene, view: np.ndarray
) -> None:
    """Where the food, the tail, the opening of the food's region and the walls are."""
    gate = found.facts[FOOD_REGION, GATE]
    for column, cell in (GATE_PLACE, gate), (TAIL_PLACE, scene.tail), (FOOD_PLACE, scene.food):
        ahead, right = offset_of(board, rules, cell)
        view[column], view[column + 1] = squash(ahead, 3), squash(right, 3)
    view[FOOD_PARITY], view[FOOD_PARITY + 1] = ahead & 1, right & 1
    for side, gap in enumerate(scene.facing.gaps):
        view[GAPS + side], view[GAP_PARITY + side] = squash(gap, 3), 2 * (gap & 1) - 1
    view[LANE] = view[GAP_PARITY] * view[GAP_PARITY + 1]


@helper
def _write_space(
    board: Board, rules: KernelRules, found: Survey, scene: _Scene, view: np.ndarray
) -> None:
    """How full the board is, and how broken up the rest."""
    cells, facts = floor_cells(board, rules), found.facts
    odd = waiting = 0
    for region in range(scene.regions):
        odd += facts[region, AREA] & 1
        waiting += facts[region, AREA] * facts[region, OPENS_IN]
    view[REGIONS], view[ODD_REGIONS] = squash(scene.regions - 1, 3), squash(odd, 3)
    view[MEAN_WAIT] = squash(waiting / scene.open_cells, 16)
    view[FOOD_ROOM] = facts[FOOD_REGION, AREA] / scene.open_cells
    view[FOOD_WAIT] = squash(facts[FOOD_REGION, OPENS_IN], 32)
    view[LENGTH], view[FREE] = board.length / cells, squash(cells - board.length, 8)
    view[CELLS], view[ODD_CELLS] = squash(cells, 128), cells & 1
    view[HUNGER] = min(1.0, board.hunger / (2 * rules.width * rules.height))


@helper
def _write_window(board: Board, entered: np.ndarray, facing: Facing, view: np.ndarray) -> None:
    """The cells round the head, far row first: 0 if free, else the higher the longer it stays."""
    window = view[CELLS_AROUND:]
    tail_left, length = board.steps - board.length, np.float32(board.length)
    # Gathering and scaling are separate loops, so that the second can be vectorised.
    for row in range(WINDOW):
        for column in range(WINDOW):
            cell = cell_at(facing, REACH - row, column - REACH)
            wait = entered[np.uint64(max(cell, 0))] - tail_left
            window[row * WINDOW + column] = _FAR if cell == NOWHERE else wait
    for index in range(WINDOW * WINDOW):
        stays = np.float32(0.5) + np.float32(0.5) * min(window[index], length) / length
        window[index] = stays if window[index] > 0 else np.float32(0)


@kernel
def write_vectors(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Write `features`, `hints` or `details`, by the length of the rows of `out`."""
    found = floods.new_survey(rules)
    for index in range(len(state)):
        board, grid, view = state[index], entered[index], out[index]
        view[:HINTS_WIDTH] = 0
        regions, waves = floods.survey(board, grid, rules, found)
        food, open_cells = food_cell(board, rules), floor_cells(board, rules) - board.length + 1
        scene = _Scene(
            facing_of(board, grid, rules), food, tail_cell(board, grid), regions, waves, open_cells
        )
        ahead, right = offset_of(board, rules, food)
        view[FOOD_SIDE], view[FOOD_SIDE + 1] = np.sign(ahead), np.sign(right)
        _write_turns(board, grid, rules, found, scene, view)
        if len(view) >= HINTS_WIDTH:
            _write_places(board, rules, found, scene, view)
            _write_space(board, rules, found, scene, view)
        if len(view) == DETAILS_WIDTH:
            _write_window(board, grid, scene.facing, view)


def _write_without_flood_fills(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    write_vectors(state, entered, rules, out)
    out[:, ROOM:FOOD_PLACE] = 0


FEATURES = Observation("features", (FEATURES_WIDTH,), write_vectors, (-1, 1), flooded=True)
HINTS = replace(FEATURES, name="hints", shape=(HINTS_WIDTH,))
DETAILS = replace(FEATURES, name="details", shape=(DETAILS_WIDTH,), picture=(1, WINDOW, WINDOW))
NO_FLOOD_FILL = replace(
    DETAILS, name="no_flood_fill", write=_write_without_flood_fills, flooded=False
)


def per_turn(observed: np.ndarray) -> np.ndarray:
    """Split `features` or `details` into fatal, room, escape and shortest, each (boards, 3)."""
    return observed[:, FATAL:FEATURES_WIDTH].reshape(-1, 4, 3).swapaxes(0, 1)
