"""`far_sight`: `nearby`, and then what lies further off. See `docs/players.md`.

On a large board, the side from which to come at the food must be chosen long before the food is
among the cells round the head.
"""

from dataclasses import replace

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations import floods
from snake_engine.observations.board import (
    NEARBY,
    NEARBY_WIDTH,
    NEVER_FREES,
    numbers_of_cell,
    write_nearby,
)
from snake_engine.observations.details import FATAL, ROOM
from snake_engine.observations.facing import Facing, cell_at, facing_of, offset_of, squash
from snake_engine.observations.floods import NOWHERE, Survey
from snake_engine.stepping import Board, KernelRules, floor_cells, food_cell, frees_in


def _cells_within(steps: int, aheads: range, rights: range) -> np.ndarray:
    cells = ((ahead, right) for ahead in aheads for right in rights)
    return np.array([cell for cell in cells if 0 < abs(cell[0]) + abs(cell[1]) <= steps])


# Each is so many cells ahead, and so many to the right.
ROUND_THE_HEAD = _cells_within(4, range(-2, 5), range(-4, 5))
ROUND_THE_FOOD = _cells_within(3, range(-2, 3), range(-2, 3))
RAYS_FROM_THE_FOOD = _cells_within(2, range(-1, 2), range(-1, 2))
RAYS_FROM_THE_HEAD = np.array(
    [
        *((1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)),
        *((2, 1), (2, -1), (1, 2), (1, -2), (-1, 2), (-1, -2)),
    ]
)

# A name is a first column. The first three have a column for each turn.
SOONEST, DELAY, SOON, DEAD_ENDS = range(NEARBY_WIDTH, NEARBY_WIDTH + 12, 3)
OUTLINE, WAITS = DEAD_ENDS + 1, DEAD_ENDS + 2
HEAD_RAYS = WAITS + len(ROUND_THE_HEAD)
FOOD_RAYS = HEAD_RAYS + 4 * len(RAYS_FROM_THE_HEAD)
FOOD_CELLS = FOOD_RAYS + 4 * len(RAYS_FROM_THE_FOOD)
WIDTH = FOOD_CELLS + 3 * len(ROUND_THE_FOOD)

_FAINTER = 0.7  # What lies round the food matters less than what lies round the head.


@helper
def _wait_at(
    board: Board, entered: np.ndarray, facing: Facing, ahead: int, right: int
) -> np.float32:
    cell = cell_at(facing, ahead, right)
    wait = min(frees_in(board, entered, max(cell, 0)), NEVER_FREES)
    return np.float32(NEVER_FREES if cell == NOWHERE else wait)


@helper
def _numbers_at(
    board: Board, entered: np.ndarray, facing: Facing, ahead: int, right: int, fading: float
) -> tuple[np.float32, np.float32, np.float32]:
    beside = (
        _wait_at(board, entered, facing, ahead + 1, right),
        _wait_at(board, entered, facing, ahead - 1, right),
        _wait_at(board, entered, facing, ahead, right + 1),
        _wait_at(board, entered, facing, ahead, right - 1),
    )
    here = _wait_at(board, entered, facing, ahead, right)
    return numbers_of_cell(here, beside, np.float32(fading), np.float32(board.length))


@helper
def _write_rays(
    board: Board,
    entered: np.ndarray,
    facing: Facing,
    start: tuple[int, int],
    rays: np.ndarray,
    fading: float,
    view: np.ndarray,
) -> None:
    """For each: the free cells along it, and the three numbers of the cell that stops it."""
    for ray in range(len(rays)):
        to_ahead, to_right = rays[ray, 0], rays[ray, 1]
        stride, steps = 1 / max(abs(to_ahead), abs(to_right)), 0
        while True:
            steps += 1
            ahead = start[0] + int(steps * to_ahead * stride)
            right = start[1] + int(steps * to_right * stride)
            if _wait_at(board, entered, facing, ahead, right) > 0:
                break
        at, numbers = 4 * ray, _numbers_at(board, entered, facing, ahead, right, fading)
        view[at] = fading * squash(steps - 1, 5)
        view[at + 1], view[at + 2], view[at + 3] = numbers


@helper
def _write_arrivals(
    board: Board,
    rules: KernelRules,
    facing: Facing,
    found: Survey,
    openings: np.ndarray,
    view: np.ndarray,
) -> None:
    """How soon each turn could reach the food, given that the tail moves on meanwhile."""
    too_late = soonest = len(openings)
    for turn in range(3):
        moves, first = too_late, cell_at(facing, turn & 1, turn - 1)
        if not view[FATAL + turn]:
            food = food_cell(board, rules)
            moves = floods.moves_to_reach(found, rules.width, openings, first, food)
        view[SOON + turn], soonest = moves, min(soonest, moves)
    for turn in range(3):
        moves = view[SOON + turn]
        arrives = moves < too_late
        view[SOONEST + turn] = arrives & (moves == soonest)
        view[DELAY + turn] = arrives * (1 - squash(moves - soonest, 4))
        view[SOON + turn] = arrives * (1 - squash(moves, 12))


@helper
def _write_waits(
    board: Board, entered: np.ndarray, facing: Facing, room: float, view: np.ndarray
) -> None:
    """The body round the head: the higher, the sooner it frees beside the room to wait in."""
    for at in range(len(ROUND_THE_HEAD)):
        ahead, right = ROUND_THE_HEAD[at, 0], ROUND_THE_HEAD[at, 1]
        wait, fading = _wait_at(board, entered, facing, ahead, right), abs(ahead) + abs(right)
        is_body = (wait > 0) & (wait < NEVER_FREES)
        view[WAITS + at] = is_body * 3 / fading * (1 - squash(float(wait), room + 2))


@kernel
def write_far_sight(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Write what follows `nearby` in each row."""
    found, openings = floods.new_survey(rules), np.empty(rules.width + rules.height + 2, np.int64)
    for index in range(len(state)):
        board, grid, view = state[index], entered[index], out[index]
        facing = facing_of(board, grid, rules)
        floods.find_open(board, grid, rules, found)
        floods.list_openings(board, grid, rules, found, openings)
        _write_arrivals(board, rules, facing, found, openings, view)

        open_cells = floor_cells(board, rules) - board.length + 1
        dead_ends, outline = floods.outline_of_open(found, rules.width)
        view[DEAD_ENDS], view[OUTLINE] = squash(dead_ends, 4), outline / (2 * open_cells)
        room = open_cells * max(view[ROOM], view[ROOM + 1], view[ROOM + 2])
        _write_waits(board, grid, facing, room, view)

        food = offset_of(board, rules, food_cell(board, rules))
        _write_rays(board, grid, facing, (0, 0), RAYS_FROM_THE_HEAD, 1.0, view[HEAD_RAYS:])
        _write_rays(board, grid, facing, food, RAYS_FROM_THE_FOOD, _FAINTER, view[FOOD_RAYS:])
        for cell in range(len(ROUND_THE_FOOD)):
            ahead, right = ROUND_THE_FOOD[cell, 0], ROUND_THE_FOOD[cell, 1]
            at, fading = FOOD_CELLS + 3 * cell, _FAINTER / (abs(ahead) + abs(right))
            numbers = _numbers_at(board, grid, facing, food[0] + ahead, food[1] + right, fading)
            view[at], view[at + 1], view[at + 2] = numbers


def _write(state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray) -> None:
    write_nearby(state, entered, rules, out)
    write_far_sight(state, entered, rules, out)


FAR_SIGHT = replace(NEARBY, name="far_sight", shape=(WIDTH,), write=_write, bounds=(-1.5, 3))
