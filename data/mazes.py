"""The mazes that people have saved, and what any board is called."""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count
from pathlib import Path
from typing import Any

from plumbing.errors import InputError
from plumbing.files import is_plain_name, write_bytes
from plumbing.home import mazes_folder
from snake_engine.mazes.built_in import BUILT_IN, SIDE
from snake_engine.mazes.choosing import is_random, with_maze
from snake_engine.mazes.layout import USUAL_DENSITY, density_of
from snake_engine.mazes.text import maze_text, read_maze
from snake_engine.rules import Rules

LONGEST_NAME = 24
BUILT_IN_BOARDS = {name.title(): f"{SIDE}x{SIDE}:{code}" for name, code in BUILT_IN.items()}


def saved_mazes() -> dict[str, str]:
    """Each one's board, by its name. A file that is no maze is passed over."""
    boards = {}
    for path in sorted(mazes_folder().glob("*.txt")):
        with suppress(OSError):
            stat = path.stat()
            boards[path.stem] = _board_in(path, stat.st_mtime_ns, stat.st_size)
    return {name: board for name, board in boards.items() if board}


@lru_cache(maxsize=4096)
def _board_in(path: Path, _modified: int, _size: int) -> str:
    try:
        return read_maze(path).board
    except ValueError:
        return ""


def path_of(name: str) -> Path:
    return mazes_folder() / f"{name}.txt"


def write_maze(path: Path, rules: Rules) -> None:
    write_bytes(path, maze_text(rules).encode())


def save_maze(rules: Rules, name: str, replacing: str = "") -> None:
    """Only the maze named by `replacing` may be overwritten. If unchanged, it is renamed."""
    if not is_plain_name(name):
        raise InputError("Use letters, digits, spaces and hyphens.")
    is_same_name = name.casefold() == replacing.casefold()
    if not is_same_name and _is_taken(name):
        raise InputError("Another maze has that name.")
    if (earlier := saved_mazes().get(replacing)) and (is_same_name or earlier == rules.board):
        path_of(replacing).rename(path_of(name))
    write_maze(path_of(name), rules)


def keep_maze(rules: Rules, wish: str = "") -> str:
    """Save it, unless it has a name already. Returns its name."""
    if known := _name_of(rules.board):
        return known
    wish = wish[:LONGEST_NAME].strip()
    stem, first = (wish, wish) if is_plain_name(wish) else ("Maze", "Maze 1")
    names = chain([first], (f"{stem} {number}" for number in count(2)))
    name = next(name for name in names if not _is_taken(name))
    save_maze(rules, name)
    return name


def _is_taken(name: str) -> bool:
    taken = [*BUILT_IN, *(path.stem for path in mazes_folder().glob("*.txt"))]
    is_a_size = re.fullmatch(r"\d+x\d+", name.lower())
    return bool(is_a_size) or is_random(name) or name.casefold() in map(str.casefold, taken)


def parse_board(board: str, **variant: Any) -> Rules:
    try:
        return replace(Rules.parse(board), **variant)
    except ValueError as error:
        raise InputError(str(error)) from error


def has_maze(board: str) -> bool:
    """Of a board's key, which need not be a sound one."""
    return ":" in board


def find_maze(maze: str, board: Rules) -> Rules:
    """As `--maze` names one. The name of a saved maze will do too."""
    is_saved = maze in saved_mazes() and not Path(maze).is_file()
    try:
        return with_maze(path_of(maze) if is_saved else maze, board)
    except ValueError as error:
        raise InputError(str(error)) from error


def title_of(board: str) -> str:
    """What people call a board's key, as in 'on 16x16' or 'on Pillars'."""
    size, _, maze = board.partition(":")
    if not maze:
        return size
    if density := density_of(maze):
        mazes = f"random {size} mazes"
        return mazes if density == USUAL_DENSITY else f"{mazes} with {density}% walls"
    digest = hashlib.sha256(board.encode(errors="replace")).hexdigest()
    return _name_of(board) or f"maze {digest[:5]}"


def _name_of(board: str) -> str:
    named = (BUILT_IN_BOARDS | saved_mazes()).items()
    return next((name for name, own in named if own == board), "")
