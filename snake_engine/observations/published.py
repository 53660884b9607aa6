"""The observations of the published players that the trainers' presets repeat."""

import numpy as np

from snake_engine.compiling import helper, kernel
from snake_engine.observations.facing import offset_of, tail_cell
from snake_engine.observations.observation import Observation
from snake_engine.rules import DX, DY, MAX_COUNT
from snake_engine.stepping import (
    Board,
    KernelRules,
    blocks,
    floor_cells,
    food_cell,
    frees_in,
    is_wall,
    on_board,
)

_RAW_SIDE = 16
_OBSTACLE, _HEAD, _FOOD = 1, 2, 3


@helper
def _is_fatal(board: Board, entered: np.ndarray, rules: KernelRules, direction: int) -> bool:
    x, y = board.head_x + DX[direction & 3], board.head_y + DY[direction & 3]
    return not on_board(rules, x, y) or blocks(board, entered, rules, y * rules.width + x)


@kernel
def write_copyconda(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Where the food is, danger in four directions, and length. Not turned with the snake."""
    for index in range(len(state)):
        board, view = state[index], out[index]
        view[0] = (board.food_x - board.head_x) / rules.width
        view[1] = (board.food_y - board.head_y) / rules.height
        for direction in range(4):
            view[2 + direction] = _is_fatal(board, entered[index], rules, direction)
        view[6] = board.length / floor_cells(board, rules)


@kernel
def write_tutorial(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    """Danger after each turn, the food's side, length, hunger and the distance to the tail."""
    outer_width, outer_height = rules.width + 2, rules.height + 2  # It counts its walls as cells.
    for index in range(len(state)):
        board, grid, view = state[index], entered[index], out[index]
        for turn in range(3):
            view[turn] = _is_fatal(board, grid, rules, board.heading + turn - 1)
        ahead, right = offset_of(board, rules, food_cell(board, rules))
        view[3], view[4] = np.sign(ahead), np.sign(right)
        view[5] = board.length / 50
        view[6] = board.hunger / (outer_width * outer_height)
        ahead, right = offset_of(board, rules, tail_cell(board, grid))
        view[7] = (abs(ahead) + abs(right)) / (outer_width + outer_height)


@kernel
def write_raw(state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray) -> None:
    """A number for each cell. A smaller board is walled in, and a larger one cropped."""
    for index in range(len(state)):
        board, picture = state[index], out[index, 0]
        left = max(0, min(board.head_x - _RAW_SIDE // 2, rules.width - _RAW_SIDE))
        top = max(0, min(board.head_y - _RAW_SIDE // 2, rules.height - _RAW_SIDE))
        for y in range(top, top + _RAW_SIDE):
            for x in range(left, left + _RAW_SIDE):
                cell, content = y * rules.width + x, 0
                if not on_board(rules, x, y) or frees_in(board, entered[index], cell) > 0:
                    content = _HEAD if (x, y) == (board.head_x, board.head_y) else _OBSTACLE
                elif cell == food_cell(board, rules):
                    content = _FOOD
                picture[y - top, x - left] = content


def _names(*ways: str) -> tuple[str, ...]:
    obstacles = (f"{obstacle} {way}" for obstacle in ("wall", "body") for way in ways)
    return f"food {ways[0]}", f"food {ways[1]}", *obstacles


@helper
def _write_obstacles(
    board: Board, entered: np.ndarray, rules: KernelRules, first: int, view: np.ndarray
) -> None:
    """The food's side, and walls and body beside the head, clockwise from the `first` direction."""
    for way in range(4):
        direction = (first + way) & 3
        dx, dy = DX[direction], DY[direction]
        if way < 2:
            along = (board.food_x - board.head_x) * dx + (board.food_y - board.head_y) * dy
            view[way] = np.sign(along)
        view[2 + way] = is_wall(entered, rules, board.head_x + dx, board.head_y + dy)
        view[6 + way] = _is_fatal(board, entered, rules, direction) - view[2 + way]


@kernel
def write_obstacles(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    for index in range(len(state)):
        _write_obstacles(state[index], entered[index], rules, 0, out[index])


@kernel
def write_faced_obstacles(
    state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
) -> None:
    for index in range(len(state)):
        _write_obstacles(state[index], entered[index], rules, state[index].heading, out[index])


COPYCONDA = Observation("copyconda", (7,), write_copyconda, (-1, 1), turned=False)
TUTORIAL = Observation("tutorial", (8,), write_tutorial, (-1, MAX_COUNT))
RAW_BOARD = Observation(
    "raw_board", (1, _RAW_SIDE, _RAW_SIDE), write_raw, (0, _FOOD), ("the board",), turned=False
)
_FIXED, _FACED = _names("up", "right", "down", "left"), _names("ahead", "right", "behind", "left")
OBSTACLES = Observation("obstacles", (10,), write_obstacles, (-1, 1), _FIXED, turned=False)
FACED_OBSTACLES = Observation("faced_obstacles", (10,), write_faced_obstacles, (-1, 1), _FACED)
