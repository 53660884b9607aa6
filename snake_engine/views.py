"""The kernels behind each observation. `docs/players.md` lists every number that they write.

All views are turned to face the heading, so that a lesson learned in one corner holds in all four.
"""

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.regions import (
    AREA,
    FOOD_REGION,
    GATE,
    NOWHERE,
    OPEN,
    OPENS_IN,
    Survey,
    distance_to_food,
    holds,
    new_survey,
    region_of,
    survey,
)
from snake_engine.rules import DX, DY
from snake_engine.stepping import Board, KernelRules, frees_in, on_board

REACH = 4
WINDOW = 2 * REACH + 1
PLANES = 5

# `details` extends `features`. These are the places where each part begins.
MOVES, FEATURES = 2, 14
_MOVE_DETAILS = FEATURES
_PLACE = _MOVE_DETAILS + 3 * 8
_SPACE = _PLACE + 18
_WINDOW = _SPACE + 9
DETAILS = _WINDOW + WINDOW**2

_FAR = 1 << 20


@helper
def _squash(amount: float, half: float) -> np.float32:
    """Bring any amount into (-1, 1), keeping small ones apart, whatever the board's size."""
    return np.float32(amount) / (abs(np.float32(amount)) + np.float32(half))


@helper
def offset_from_head(board: Board, x: int, y: int) -> tuple[int, int]:
    """How far a cell lies ahead of the head, and how far to its right."""
    dx, dy = x - board.head_x, y - board.head_y
    forward_x, forward_y = DX[board.heading], DY[board.heading]
    return dx * forward_x + dy * forward_y, dy * forward_x - dx * forward_y


@helper
def _cell_at(board: Board, rules: KernelRules, ahead: int, right: int) -> int:
    """Undo `offset_from_head`, giving NOWHERE beyond the walls."""
    forward_x, forward_y = DX[board.heading], DY[board.heading]
    x = board.head_x + ahead * forward_x - right * forward_y
    y = board.head_y + ahead * forward_y + right * forward_x
    return y * rules.width + x if on_board(rules, x, y) else NOWHERE


@helper
def tail_cell(board: Board, entered: np.ndarray) -> int:
    tail = 0
    for cell in range(len(entered)):  # A sum, unlike a search, is vectorised.
        tail += cell * (frees_in(board, entered, cell) == 1)
    return tail


@helper
def _can_escape(found: Survey, region: int) -> bool:
    """Whether a region has cells enough to wait in until its border opens."""
    return bool(found.facts[region, AREA] >= found.facts[region, OPENS_IN] - 1)


@helper
def _surroundings(
    board: Board, rules: KernelRules, found: Survey, ahead: int, right: int
) -> tuple[int, int]:
    """For an open cell: its open sides, and the separate open stretches that they belong to."""
    ring = 0
    for place, (more_ahead, more_right) in enumerate(
        ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
    ):
        cell = _cell_at(board, rules, ahead + more_ahead, right + more_right)
        ring |= ((cell != NOWHERE) & holds(found.sets, OPEN, max(cell, 0))) << place
    ring |= ring << 8
    sides = stretches = 0
    for side in range(0, 8, 2):
        sides += ring >> side & 1
        stretches += (ring >> side & 1) & (ring >> side & 7 != 7)
    return sides, stretches


@helper
def _write_moves(
    board: Board, rules: KernelRules, found: Survey, waves: int, view: np.ndarray, detailed: bool
) -> None:
    """What lies to the left, straight on and to the right."""
    open_cells = rules.width * rules.height - board.length + 1
    nearest = _FAR
    for turn in range(3):
        ahead, right = turn & 1, turn - 1
        cell = _cell_at(board, rules, ahead, right)
        region = NOWHERE if cell == NOWHERE else region_of(found, cell)
        distance = distance_to_food(found, waves, cell) if region == FOOD_REGION else _FAR
        nearest = min(nearest, distance)
        first = MOVES + 4 * turn
        view[first + 3] = distance  # Compared with the nearest, below.
        if region == NOWHERE:
            view[first] = 1
            continue
        area, opens_in = found.facts[region, AREA], found.facts[region, OPENS_IN]
        view[first + 1] = area / open_cells
        view[first + 2] = _can_escape(found, region)
        if detailed:
            first = _MOVE_DETAILS + 8 * turn
            sides, stretches = _surroundings(board, rules, found, ahead, right)
            view[first] = distance == 0
            view[first + 1] = 1 - _squash(distance, 8)
            view[first + 2] = _squash(area, 4)
            view[first + 3] = area & 1
            view[first + 4] = opens_in <= 2
            view[first + 5] = _squash(opens_in, 16)
            view[first + 6] = sides / 3
            view[first + 7] = stretches > 1
    for turn in range(3):
        shortest = MOVES + 4 * turn + 3
        view[shortest] = (view[shortest] == nearest) & (nearest < _FAR)


@helper
def _write_place(
    board: Board, entered: np.ndarray, rules: KernelRules, found: Survey, view: np.ndarray
) -> None:
    """Where the food, the tail, the opening of the food's region and the walls are."""
    food, gate = board.food_y * rules.width + board.food_x, found.facts[FOOD_REGION, GATE]
    for number, cell in enumerate((food, tail_cell(board, entered), gate)):
        ahead, right = offset_from_head(board, cell % rules.width, cell // rules.width)
        view[_PLACE + 2 * number] = _squash(ahead, 3)
        view[_PLACE + 2 * number + 1] = _squash(right, 3)
    ahead, right = offset_from_head(board, board.food_x, board.food_y)
    view[_PLACE + 6], view[_PLACE + 7] = ahead & 1, right & 1
    x, y = np.int64(board.head_x), np.int64(board.head_y)
    gaps = y, rules.width - 1 - x, rules.height - 1 - y, x
    for side in range(4):
        gap = gaps[(board.heading + side) & 3]
        view[_PLACE + 8 + side] = _squash(gap, 3)
        view[_PLACE + 12 + side] = 2 * (gap & 1) - 1
    view[_PLACE + 16] = view[_PLACE + 12] * view[_PLACE + 13]
    view[_PLACE + 17] = rules.width * rules.height & 1


@helper
def _write_space(
    board: Board, rules: KernelRules, found: Survey, regions: int, view: np.ndarray
) -> None:
    """How full the board is, and how broken up the rest."""
    cells = rules.width * rules.height
    odd = waiting = 0
    for region in range(regions):
        odd += found.facts[region, AREA] & 1
        waiting += found.facts[region, AREA] * found.facts[region, OPENS_IN]
    free = cells - board.length
    view[_SPACE] = board.length / cells
    view[_SPACE + 1] = _squash(free, 8)
    view[_SPACE + 2] = _squash(cells, 128)
    view[_SPACE + 3] = min(1.0, board.hunger / (2 * cells))
    view[_SPACE + 4] = _squash(regions - 1, 3)
    view[_SPACE + 5] = _squash(odd, 3)
    view[_SPACE + 6] = _squash(waiting / (free + 1), 16)
    view[_SPACE + 7] = found.facts[FOOD_REGION, AREA] / (free + 1)
    view[_SPACE + 8] = _squash(found.facts[FOOD_REGION, OPENS_IN], 32)


@helper
def _write_window(board: Board, entered: np.ndarray, rules: KernelRules, view: np.ndarray) -> None:
    """The cells round the head, far row first: 0 if free, else the higher the longer it stays."""
    per_move = np.float32(0.5 / board.length)
    for row in range(WINDOW):
        for column in range(WINDOW):
            cell = _cell_at(board, rules, REACH - row, column - REACH)
            wait = frees_in(board, entered, max(cell, 0))
            stays = np.float32(0.5) + np.float32(wait) * per_move if wait > 0 else np.float32(0)
            view[_WINDOW + row * WINDOW + column] = np.float32(1) if cell == NOWHERE else stays


@kernel
def write_vectors(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Write `features`, and the rest of `details` too if the rows of `out` are that long."""
    found, detailed = new_survey(rules), out.shape[1] == DETAILS
    for index in range(len(state)):
        board, grid, view = state[index], entered[index], out[index]
        view.fill(0)
        regions, waves = survey(board, grid, rules, found)
        ahead, right = offset_from_head(board, board.food_x, board.food_y)
        view[0], view[1] = np.sign(ahead), np.sign(right)
        _write_moves(board, rules, found, waves, view, detailed)
        if detailed:
            _write_place(board, grid, rules, found, view)
            _write_space(board, rules, found, regions, view)
            _write_window(board, grid, rules, view)


@kernel
def write_planes(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Pictures of the cells round the head, far row first."""
    found = new_survey(rules)
    for index in range(len(state)):
        board, grid, planes = state[index], entered[index], out[index]
        planes.fill(0)
        _, waves = survey(board, grid, rules, found)
        for row in range(WINDOW):
            for column in range(WINDOW):
                cell = _cell_at(board, rules, REACH - row, column - REACH)
                region = NOWHERE if cell == NOWHERE else region_of(found, cell)
                if region == NOWHERE:
                    planes[0, row, column] = 1
                    if cell != NOWHERE:
                        planes[1, row, column] = frees_in(board, grid, cell) / board.length
                    continue
                planes[2, row, column] = _can_escape(found, region)
                if region == FOOD_REGION:
                    planes[3, row, column] = 1 - _squash(distance_to_food(found, waves, cell), 8)
        # Food beyond the window is pinned to its edge.
        ahead, right = offset_from_head(board, board.food_x, board.food_y)
        ahead, right = max(-REACH, min(REACH, ahead)), max(-REACH, min(REACH, right))
        planes[4, REACH - ahead, REACH + right] = 1
