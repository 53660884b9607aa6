"""The kernels behind `features`, `details` and `planes`. `docs/players.md` lists their numbers."""

from typing import NamedTuple

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.facing import Facing, cell_at, facing_of, offset_of, tail_cell
from snake_engine.regions import (
    AREA,
    FOOD_REGION,
    GATE,
    NOWHERE,
    OPENS_IN,
    Survey,
    cut,
    distance_to_food,
    in_region,
    is_open,
    new_survey,
    region_of,
    survey,
)
from snake_engine.stepping import Board, KernelRules, food_cell, frees_in, head_cell

REACH = 4
WINDOW = 2 * REACH + 1
PLANES = 5

# `details` begins with `features`. A name is a column; one for a turn is the first of three
# columns, for left, straight and right. Those from ROOM up to FOOD_PLACE need a flood fill.
FOOD_SIDE = 0
FATAL, ROOM, ESCAPE, SHORTEST, FEATURES = range(2, 17, 3)
LOSES_TAIL, NEAR_FOOD, SIZE, ODD_SIZE, WAIT = range(FEATURES, 29, 3)
CUTS, CUT_SIZE, CUT_WAIT, CUT_ODD, CUT_FOOD_WAIT = range(29, 44, 3)
REGIONS, ODD_REGIONS, MEAN_WAIT, FOOD_ROOM, FOOD_WAIT, GATE_PLACE = range(44, 50)
FOOD_PLACE, TAIL_PLACE, FOOD_PARITY = range(51, 57, 2)
EATS, OPEN_SIDES = 57, 60
GAPS, GAP_PARITY = 63, 67
LANE, LENGTH, FREE, CELLS, ODD_CELLS, HUNGER, CELLS_AROUND = range(71, 78)
DETAILS = CELLS_AROUND + WINDOW**2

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
def _squash(amount: float, half: float) -> np.float32:
    """Bring any amount into (-1, 1), keeping small ones apart, whatever the board's size."""
    return np.float32(amount) / (abs(np.float32(amount)) + np.float32(half))


@helper
def _can_escape(found: Survey, region: int) -> bool:
    """Whether a region has cells enough to wait in until its border opens."""
    eating = region == FOOD_REGION  # It holds the tail back by a move.
    return found.facts[region, AREA] >= found.facts[region, OPENS_IN] - 1 + eating


@helper
def _is_open_at(found: Survey, facing: Facing, ahead: int, right: int) -> int:
    cell = cell_at(facing, ahead, right)
    return (cell != NOWHERE) & is_open(found, max(cell, 0))


@helper
def _look_round(found: Survey, facing: Facing, ahead: int, right: int) -> tuple[int, int]:
    """A cell's open sides, and the separate open stretches round it that they belong to."""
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
    sides = stretches = 0
    for side in range(0, 8, 2):
        sides += ring >> side & 1
        stretches += (ring >> side & 1) & (ring >> side & 7 != 7)
    return sides, stretches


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
        food_delay += delay * in_region(found, piece, scene.food)
    left = facts[region, AREA] - 1
    view[CUTS + turn] = end - scene.regions > 1
    view[CUT_SIZE + turn] = _squash(left - largest, 4)
    view[CUT_WAIT + turn] = _squash(waiting / scene.open_cells, 4)
    view[CUT_ODD + turn] = (odd - (left & 1)) / 2
    view[CUT_FOOD_WAIT + turn] = _squash(food_delay, 16)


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
        region = region_of(found, cell)
        distance = distance_to_food(found, scene.waves, cell) if region == FOOD_REGION else _FAR
        nearest = min(nearest, distance)
        view[SHORTEST + turn] = distance  # Compared with the nearest, below.
        if region == NOWHERE:
            view[FATAL + turn] = 1
            continue
        area, opens_in = found.facts[region, AREA], found.facts[region, OPENS_IN]
        view[ROOM + turn] = area / scene.open_cells
        view[ESCAPE + turn] = _can_escape(found, region)
        if len(view) == FEATURES:
            continue
        tail_stays_apart = distance == 0 and not in_region(found, region, scene.tail)
        view[LOSES_TAIL + turn] = opens_in > 2 or tail_stays_apart
        view[NEAR_FOOD + turn] = 1 - _squash(distance, 8)
        view[SIZE + turn], view[ODD_SIZE + turn] = _squash(area, 4), area & 1
        view[WAIT + turn], view[EATS + turn] = _squash(opens_in, 16), distance == 0
        sides, stretches = _look_round(found, scene.facing, ahead, right)
        view[OPEN_SIDES + turn] = sides / 3
        if stretches > 1:
            end = cut(board, entered, rules, found, region, cell, scene.regions)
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
        view[column], view[column + 1] = _squash(ahead, 3), _squash(right, 3)
    view[FOOD_PARITY], view[FOOD_PARITY + 1] = ahead & 1, right & 1
    for side, gap in enumerate(scene.facing.gaps):
        view[GAPS + side], view[GAP_PARITY + side] = _squash(gap, 3), 2 * (gap & 1) - 1
    view[LANE] = view[GAP_PARITY] * view[GAP_PARITY + 1]


@helper
def _write_space(
    board: Board, rules: KernelRules, found: Survey, scene: _Scene, view: np.ndarray
) -> None:
    """How full the board is, and how broken up the rest."""
    cells, facts = rules.width * rules.height, found.facts
    odd = waiting = 0
    for region in range(scene.regions):
        odd += facts[region, AREA] & 1
        waiting += facts[region, AREA] * facts[region, OPENS_IN]
    view[REGIONS], view[ODD_REGIONS] = _squash(scene.regions - 1, 3), _squash(odd, 3)
    view[MEAN_WAIT] = _squash(waiting / scene.open_cells, 16)
    view[FOOD_ROOM] = facts[FOOD_REGION, AREA] / scene.open_cells
    view[FOOD_WAIT] = _squash(facts[FOOD_REGION, OPENS_IN], 32)
    view[LENGTH], view[FREE] = board.length / cells, _squash(cells - board.length, 8)
    view[CELLS], view[ODD_CELLS] = _squash(cells, 128), cells & 1
    view[HUNGER] = min(1.0, board.hunger / (2 * cells))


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
    """Write `features`, and the rest of `details` too if the rows of `out` are that long."""
    found = new_survey(rules)
    out.fill(0)
    for index in range(len(state)):
        board, grid, view = state[index], entered[index], out[index]
        regions, waves = survey(board, grid, rules, found)
        food, open_cells = food_cell(board, rules), rules.width * rules.height - board.length + 1
        scene = _Scene(
            facing_of(board, rules), food, tail_cell(board, grid), regions, waves, open_cells
        )
        ahead, right = offset_of(board, rules, food)
        view[FOOD_SIDE], view[FOOD_SIDE + 1] = np.sign(ahead), np.sign(right)
        _write_turns(board, grid, rules, found, scene, view)
        if len(view) == DETAILS:
            _write_places(board, rules, found, scene, view)
            _write_space(board, rules, found, scene, view)
            _write_window(board, grid, scene.facing, view)


@kernel
def write_planes(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Pictures of the cells round the head, far row first."""
    found = new_survey(rules)
    out.fill(0)
    for index in range(len(state)):
        board, grid, planes = state[index], entered[index], out[index]
        facing = facing_of(board, rules)
        _, waves = survey(board, grid, rules, found)
        for row in range(WINDOW):
            for column in range(WINDOW):
                cell = cell_at(facing, REACH - row, column - REACH)
                region = region_of(found, cell)
                if region == NOWHERE:
                    planes[0, row, column] = 1
                    if cell != NOWHERE:
                        planes[1, row, column] = frees_in(board, grid, cell) / board.length
                    continue
                planes[2, row, column] = _can_escape(found, region)
                if region == FOOD_REGION:
                    planes[3, row, column] = 1 - _squash(distance_to_food(found, waves, cell), 8)
        # Food beyond the window is pinned to its edge.
        ahead, right = offset_of(board, rules, food_cell(board, rules))
        ahead, right = max(-REACH, min(REACH, ahead)), max(-REACH, min(REACH, right))
        planes[4, REACH - ahead, REACH + right] = 1


@kernel
def write_grid(state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray) -> None:
    """The whole board, not turned: planes of the body, the head, the tail, the food and order."""
    for index in range(len(state)):
        board, grid, planes = state[index], entered[index], out[index]
        tail_left, per_move = board.steps - board.length, np.float32(1 / board.length)
        for cell in range(len(grid)):
            planes[0, cell] = grid[cell] > np.int32(tail_left)
        for plane in range(1, 4):
            planes[plane].fill(0)
        planes[1, head_cell(board, rules)] = 1
        planes[2, tail_cell(board, grid)] = planes[3, food_cell(board, rules)] = 1
        for cell in range(len(grid)):
            planes[4, cell] = (
                max(np.float32(np.int32(grid[cell] - tail_left)), np.float32(0)) * per_move
            )
