"""Finds the maze that `--maze`, or the environment's `maze=`, asks for."""

from dataclasses import replace
from pathlib import Path

from snake_engine.mazes.built_in import BUILT_IN, SIDE
from snake_engine.mazes.layout import density_of, random_code
from snake_engine.mazes.text import read_maze
from snake_engine.rules import Rules

_USUAL = Rules()


def is_random(maze: str) -> bool:
    return maze.lower() == "random" or density_of(maze.lower()) > 0


def with_maze(maze: str | Path, board: Rules = _USUAL) -> Rules:
    """Random mazes lie on `board`. Any other has its own size, in place of the usual one."""
    name = str(maze).lower()
    if is_random(name):
        return replace(board, maze=random_code() if name == "random" else name)
    if name in BUILT_IN:
        rules = Rules(SIDE, SIDE, maze=BUILT_IN[name])
    elif Path(maze).is_file():
        rules = read_maze(Path(maze))
    else:
        names = ", ".join(BUILT_IN)
        raise ValueError(f"there is no maze or file {str(maze)!r}: try random, {names}")
    if board.size not in (rules.size, _USUAL.size):
        raise ValueError(f"the maze {maze} is {rules.size}, so the board cannot be {board.size}")
    return rules
