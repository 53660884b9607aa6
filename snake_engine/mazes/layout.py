"""A maze's code, and what every maze must be like.

The code holds the whole maze, so whatever names one needs no file: it is a bit for each cell, row
after row, in hexadecimal. The empty board's is empty. `random-15` stands for another maze in each
game, with 15% walls.
"""

import re
from functools import lru_cache

import numpy as np

USUAL_DENSITY, MOST_DENSITY = 15, 50  # Percent.

type Cell = tuple[int, int]


def code_of(walls: np.ndarray) -> str:
    """From (height, width) booleans."""
    return np.packbits(walls).tobytes().hex() if walls.any() else ""


def walls_in(code: str, width: int, height: int) -> np.ndarray:
    """Undo `code_of`."""
    if not code:
        return np.zeros((height, width), bool)
    packed = np.frombuffer(bytes.fromhex(code), np.uint8)
    return np.unpackbits(packed, count=width * height).reshape(height, width) > 0


def walls_of_blocks(blocks: np.ndarray) -> np.ndarray:
    """Each block is 2x2 cells."""
    return blocks.repeat(2, axis=0).repeat(2, axis=1)


def is_made_of_blocks(walls: np.ndarray) -> bool:
    """Never with an odd side."""
    return np.array_equal(walls, walls_of_blocks(walls[::2, ::2]))


def random_code(density: int = USUAL_DENSITY) -> str:
    return f"random-{density}"


def density_of(code: str) -> int:
    """For random mazes. 0 for any other."""
    found = re.fullmatch(r"random-([1-9]\d{0,8})", code, re.ASCII)
    return int(found[1]) if found else 0


def start_of(width: int, height: int, length: int) -> list[Cell]:
    """A new snake's cells, head first."""
    return [(width // 2 - back, height // 2) for back in range(length)]


def beside(cell: Cell) -> list[Cell]:
    x, y = cell
    return [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)]


def floor_of(walls: np.ndarray) -> set[Cell]:
    return {(x, y) for y, x in np.argwhere(~walls).tolist()}


def cut_off(floor: set[Cell], start: Cell) -> set[Cell]:
    """The cells that cannot be reached from the start."""
    unreached, queue = floor - {start}, [start]
    for cell in queue:
        queue += (found := unreached.intersection(beside(cell)))
        unreached -= found
    return unreached


@lru_cache(maxsize=256)
def check(code: str, width: int, height: int, start_length: int) -> None:
    """Raise a ValueError that names the place, unless a game can be played in this maze."""
    if density := density_of(code):
        if density > MOST_DENSITY:
            raise ValueError(f"a random maze has at most {MOST_DENSITY}% walls, not {density}%")
        if width % 2 or height % 2:
            raise ValueError(f"random mazes need a board with even sides, not {width}x{height}")
        return
    is_hex = re.fullmatch("([0-9a-f]{2})+", code)
    if not is_hex or code_of(walls := walls_in(code, width, height)) != code:
        raise ValueError(f"{code[:20]!r} is not the code of a maze on {width}x{height}")
    floor, snake = floor_of(walls), start_of(width, height, start_length)
    if covered := set(snake) - floor:
        raise ValueError(f"the snake starts in {_place(covered)}, so that cannot be a wall")
    if not floor.intersection(beside(snake[0])) - set(snake):
        raise ValueError(f"the snake has no way out from its start in {_place({snake[0]})}")
    if unreachable := cut_off(floor, snake[0]):
        raise ValueError(f"the snake cannot reach {_place(unreachable)}")


def _place(cells: set[Cell]) -> str:
    """The first of them, counted from 1 as in a text editor."""
    row, column = min((y + 1, x + 1) for x, y in cells)
    return f"row {row}, column {column}"
