"""`habits`: what a person steers by, and how the snake has just been steered."""

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations import floods
from snake_engine.observations.board import HINTED_BOARD
from snake_engine.observations.details import look_round
from snake_engine.observations.facing import Facing, cell_at, facing_of, offset_of, squash
from snake_engine.observations.floods import AREA, FOOD_REGION, NOWHERE, OPENS_IN, Survey
from snake_engine.observations.observation import Observation, joined
from snake_engine.observations.planes import PLANES
from snake_engine.stepping import Board, KernelRules, floor_cells, food_cell, frees_in

# Each of these is three columns, for left, straight and right.
OF_A_TURN = (
    *("is fatal", "is a dead end", "is tighter", "room given up", "cells cut off", "open sides"),
    *("clear cells", "one clear cell", "cells to the wall", "hits the wall", "body in the way"),
    *("shortest way to food", "shortest way when hungry", "eats"),
    *("nears the food", "food's distance that way", "food in line", "food one cell off line"),
)
FATAL, DEAD_END, TIGHT, CRAMPED, CUT_OFF, OPEN_SIDES, CLEAR, ONE_CLEAR, GAP, WALL, BODY = range(11)
SHORTEST, HUNGRY, EATS, NEARS, ALONG, IN_LINE, OFF_LINE = range(11, 18)

# A column each, after those.
OF_THE_BOARD = (
    *("just turned", "turned a move ago", "moves since turning", "run before that turn"),
    *("just turned twice", "last turn", "last turn, if just made", "last turn, fading"),
    *("turn before", "turn before, fading", "just ate", "ate a move ago", "hunger"),
    *("length", "food's distance", "cells to the wall behind", *["heading"] * 4),
)
TURN_COLUMNS = 3 * len(OF_A_TURN)
COLUMNS = (*(name for name in OF_A_TURN for _ in range(3)), *OF_THE_BOARD)

_FAR = 1 << 20


@helper
def _write_space(
    board: Board,
    entered: np.ndarray,
    rules: KernelRules,
    found: Survey,
    regions: int,
    cell: int,
    may_cut: bool,
    turn: np.ndarray,
) -> None:
    """How well the best piece of a cell's region holds the snake, once the head is in that cell."""
    facts, region, food = found.facts, floods.region_of(found, cell), food_cell(board, rules)
    first, end = region, region + 1
    if may_cut:
        first, end = regions, floods.cut(board, entered, rules, found, region, cell, regions)
    tightness, largest = np.inf, 0
    for piece in range(first, end):
        area = facts[piece, AREA] + may_cut  # A piece lacks the cell itself.
        eating = cell == food or floods.in_region(
            found, piece, food
        )  # It holds the tail back by a move.
        tightness = min(tightness, (facts[piece, OPENS_IN] - 1 + eating) / area)
        largest = max(largest, area)
    turn[DEAD_END], turn[TIGHT] = tightness > 1, min(tightness, 1)
    turn[CRAMPED] = -largest / (floor_cells(board, rules) - board.length + 1)
    turn[CUT_OFF] = squash(facts[region, AREA] - largest, 4)


@helper
def _subtract_least(amounts: np.ndarray, fatal: np.ndarray) -> None:
    """Say how much worse than the best each turn is, since what all share decides nothing.

    A fatal turn stays at 0, or a person's crashes would read as a taste for tight places.
    """
    least = np.inf
    for turn in range(3):
        least = least if fatal[turn] else min(least, amounts[turn])
    for turn in range(3):
        amounts[turn] = 0 if fatal[turn] else amounts[turn] - least


@helper
def _write_line(
    board: Board, entered: np.ndarray, facing: Facing, ahead: int, right: int, turn: np.ndarray
) -> None:
    """How far the snake could run that way, given that its tail moves on meanwhile."""
    clear = gap = facing.gaps[right & 3]
    for moves in range(1, gap + 1):
        if frees_in(board, entered, cell_at(facing, moves * ahead, moves * right)) > moves:
            clear = moves - 1
            break
    if not turn[FATAL]:
        turn[CLEAR], turn[ONE_CLEAR] = squash(clear, 2), clear == 1
    turn[GAP], turn[WALL] = squash(gap, 3), gap == 0
    turn[BODY] = (clear < gap) * (1 - squash(clear, 4))


@helper
def _write_food(along: int, across: int, turn: np.ndarray) -> None:
    turn[NEARS], turn[ALONG] = along > 0, squash(along, 3)
    turn[IN_LINE], turn[OFF_LINE] = (along > 0) & (across == 0), (along > 0) & (abs(across) == 1)


@helper
def _write_board(board: Board, facing: Facing, food_distance: int, out: np.ndarray) -> None:
    """The columns of OF_THE_BOARD, in its order."""
    run, before, hunger = int(np.int64(board.run)), int(np.int64(board.run_before)), board.hunger
    out[0], out[1], out[2], out[3] = run == 0, run == 1, squash(run, 4), squash(before, 4)
    out[4], out[5], out[6] = run + before == 0, board.last_turn, board.last_turn * (run == 0)
    out[7] = board.last_turn * (1 - squash(run, 3))
    out[8], out[9] = board.turn_before, board.turn_before * (1 - squash(run + before, 4))
    out[10], out[11], out[12] = hunger == 0, hunger == 1, squash(hunger, 8)
    out[13], out[14] = squash(board.length, 16), squash(food_distance, 6)
    out[15], out[16 + board.heading] = squash(facing.gaps[2], 3), 1


@kernel
def write_habits(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    found = floods.new_survey(rules)
    out.fill(0)
    for index in range(len(state)):
        board, grid = state[index], entered[index]
        turns = out[index, :TURN_COLUMNS].reshape(-1, 3)
        regions, waves = floods.survey(board, grid, rules, found)
        facing, nearest = facing_of(board, grid, rules), _FAR
        food_ahead, food_right = offset_of(board, rules, food_cell(board, rules))
        for number in range(3):
            ahead, right, turn = number & 1, number - 1, turns[:, number]
            cell = cell_at(facing, ahead, right)
            region = floods.region_of(found, cell)
            distance = (
                floods.distance_to_food(found, waves, cell) if region == FOOD_REGION else _FAR
            )
            nearest = min(nearest, distance)
            turn[SHORTEST], turn[EATS] = distance, distance == 0  # Compared with `nearest` below.
            if region == NOWHERE:
                turn[FATAL] = 1
            else:
                sides, arcs = look_round(found, facing, ahead, right)
                turn[OPEN_SIDES] = sides / 3
                _write_space(board, grid, rules, found, regions, cell, arcs > 1, turn)
            _write_line(board, grid, facing, ahead, right, turn)
            along = food_ahead * ahead + food_right * right
            _write_food(along, food_ahead * right + food_right * ahead, turn)
        for row in DEAD_END, TIGHT, CRAMPED:
            _subtract_least(turns[row], turns[FATAL])
        starving = min(1.0, board.hunger / (2 * rules.width * rules.height)) ** 2
        for number in range(3):
            shortest = (turns[SHORTEST, number] == nearest) & (nearest < _FAR)
            turns[SHORTEST, number], turns[HUNGRY, number] = shortest, shortest * starving
        _write_board(board, facing, abs(food_ahead) + abs(food_right), out[index, TURN_COLUMNS:])


def columns_of(number: int) -> np.ndarray:
    """Where one of OF_A_TURN lies in an observation, for left, straight and right."""
    return 3 * number + np.arange(3)


HABITS = Observation("habits", (len(COLUMNS),), write_habits, (-1, 1), COLUMNS, flooded=True)
HABITS_AND_PLANES = joined("habits_and_planes", HABITS, PLANES)  # Stored CNNs see it.
HINTS_AND_HABITS = joined("hints_and_habits", HINTED_BOARD, HABITS)


def _write_by_turn(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """A row for each turn, so that one model judges all three by what it learned from any."""
    write_habits(state, entered, rules, habits := np.empty((len(state), len(COLUMNS)), np.float32))
    of_each_turn = habits[:, :TURN_COLUMNS].reshape(-1, len(OF_A_TURN), 3).transpose(0, 2, 1)
    own, straight_on, rest = np.split(out, [len(OF_A_TURN), 2 * len(OF_A_TURN)], axis=2)
    own[:] = of_each_turn
    straight_on[:] = of_each_turn[:, 1:2]
    rest[..., :-2] = habits[:, None, TURN_COLUMNS:]
    rest[..., -2] = -1, 0, 1
    rest[..., -1] = 1, 0, 1


AHEAD = "ahead: "
"""It begins the names of straight on's numbers, which every row repeats."""
_OF_A_ROW = (
    *OF_A_TURN,
    *(AHEAD + name for name in OF_A_TURN),
    *OF_THE_BOARD,
    *("left or right", "is a turn"),
)
HABITS_BY_TURN = Observation(
    "habits_by_turn", (3, len(_OF_A_ROW)), _write_by_turn, (-1, 1), _OF_A_ROW, flooded=True
)
