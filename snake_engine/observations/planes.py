"""The observations that are pictures. `docs/players.md` lists their planes."""

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations import floods
from snake_engine.observations.facing import (
    REACH,
    WINDOW,
    cell_at,
    facing_of,
    is_walled,
    offset_of,
    squash,
    tail_cell,
)
from snake_engine.observations.floods import AREA, FOOD_REGION, GATE, NOWHERE, OPENS_IN, Survey
from snake_engine.observations.observation import Observation
from snake_engine.stepping import Board, KernelRules, food_cell, frees_in, head_cell

# Each observation is the planes of the one before it, and some more.
BLOCKED, FOOD = range(2)
ESCAPE, NEARER_FOOD = range(2, 4)
WALL, STAYS, FREES_SOON, NEAR_FOOD, BY_TAIL, WAIT, SIZE, ROWS, COLUMNS, TAIL, OPENING = range(4, 15)


@helper
def _pin(board: Board, rules: KernelRules, cell: int, plane: np.ndarray) -> None:
    """Mark a cell, or the nearest place on the window's edge if it lies beyond."""
    ahead, right = offset_of(board, rules, cell)
    plane[REACH - max(-REACH, min(REACH, ahead)), REACH + max(-REACH, min(REACH, right))] = 1


@helper
def _compare_distances(plane: np.ndarray) -> None:
    """From 1 + the distance to the food, to 1 for the best cell beside the head and more if nearer.

    The slope is then the same however far away the food is.
    """
    best = np.inf
    for beside in plane[REACH, REACH - 1], plane[REACH - 1, REACH], plane[REACH, REACH + 1]:
        best = min(best, beside) if beside else best
    for row in range(WINDOW):
        for column in range(WINDOW):
            nearness = max(0.0, min(2.0, 1 + (best - plane[row, column]) / 4))
            plane[row, column] = nearness if plane[row, column] and best < np.inf else 0


@helper
def _write_details(
    board: Board, entered: np.ndarray, found: Survey, cell: int, region: int, pixel: np.ndarray
) -> None:
    if is_walled(entered, cell):
        pixel[WALL] = 1
    elif region == NOWHERE:
        wait = frees_in(board, entered, cell)
        pixel[STAYS], pixel[FREES_SOON] = wait / board.length, 1 - squash(wait, 8)
    else:
        opens_in = found.facts[region, OPENS_IN]
        pixel[BY_TAIL], pixel[WAIT] = opens_in <= 2, squash(opens_in, 16)
        pixel[SIZE] = squash(found.facts[region, AREA], 8)
        if region == FOOD_REGION:
            pixel[NEAR_FOOD] = 1 - squash(pixel[NEARER_FOOD] - 1, 8)


@kernel
def write_planes(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Pictures of the cells round the head, far row first: as many as `out` has room for."""
    found = floods.new_survey(rules)
    flooded, detailed = out.shape[1] > ESCAPE, out.shape[1] > WALL
    out.fill(0)
    for index in range(len(state)):
        board, grid, planes = state[index], entered[index], out[index]
        facing = facing_of(board, grid, rules)
        _, waves = floods.survey(board, grid, rules, found)
        for row in range(WINDOW):
            for column in range(WINDOW):
                cell = cell_at(facing, REACH - row, column - REACH)
                region = floods.region_of(found, cell)
                planes[BLOCKED, row, column] = region == NOWHERE
                if flooded and region != NOWHERE:
                    planes[ESCAPE, row, column] = floods.can_escape(found, region)
                if flooded and region == FOOD_REGION:
                    planes[NEARER_FOOD, row, column] = 1 + floods.distance_to_food(
                        found, waves, cell
                    )
                if detailed:
                    _write_details(board, grid, found, cell, region, planes[:, row, column])
                    planes[ROWS, row, column] = 2 * ((facing.edges[0] + row) & 1) - 1
                    planes[COLUMNS, row, column] = 2 * ((facing.edges[1] + column) & 1) - 1
        _pin(board, rules, food_cell(board, rules), planes[FOOD])
        if flooded:
            _compare_distances(planes[NEARER_FOOD])
        if detailed:
            _pin(board, rules, tail_cell(board, grid), planes[TAIL])
            _pin(board, rules, found.facts[FOOD_REGION, GATE], planes[OPENING])


@kernel
def write_grid(state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray) -> None:
    """The whole board, not turned: planes of the body, the head, the tail, the food and order.

    A wall is in the body's plane, with an order of 0.
    """
    out = out.reshape(len(state), 5, rules.width * rules.height)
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
            order = np.float32(np.int32(grid[cell] - tail_left))
            planes[4, cell] = max(order, np.float32(0)) * per_move
        if board.walls:
            for cell in range(len(grid)):
                planes[4, cell] = 0 if is_walled(grid, cell) else planes[4, cell]


_NAMES = (
    *(
        "blocked cells",
        "the food's cell",
        "room to wait",
        "way to the food",
        "walls",
        "body's order",
    ),
    *("frees soon", "near the food", "by the tail", "region's wait", "region's size", "rows"),
    *("columns", "tail", "opening"),
)


def _first(name: str, planes: int, bounds: tuple[int, int]) -> Observation:
    shape, names = (planes, WINDOW, WINDOW), _NAMES[:planes]
    return Observation(name, shape, write_planes, bounds, names, flooded=planes > ESCAPE)


WINDOW_ONLY = _first("window", ESCAPE, (0, 1))
PLANES = _first("planes", WALL, (0, 2))
DETAILED_PLANES = _first("detailed_planes", OPENING + 1, (-1, 2))
_OF_THE_GRID = "body", "head", "tail", "food", "body's order"
GRID = Observation("grid", (5,), write_grid, (0, 1), _OF_THE_GRID, turned=False, whole_board=True)
