"""Mazes as people type them: rows of # for a wall and . for the floor."""

import json
import re
import unicodedata
from pathlib import Path

import numpy as np

from snake_engine.mazes.layout import code_of
from snake_engine.rules import Rules

LARGEST_FILE = 100_000  # Bytes.
_BETWEEN_CELLS = re.compile(r"""[\s,;"'\ufeff]""")  # As people and spreadsheets put there.


def read_maze(path: Path) -> Rules:
    """A ValueError names the file, and the place in it."""
    try:
        return _rules_from(_rows_in(path))
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def looks_like_a_maze(path: Path) -> bool:
    """Even one with mistakes in it."""
    try:
        marks = "".join(_rows_in(path))
    except OSError, ValueError:
        return False
    return marks.count("#") + marks.count(".") > len(marks) / 3


def _rows_in(path: Path) -> list[str]:
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError(f"a maze's file is at most {LARGEST_FILE // 1000} kB")
    content = path.read_bytes()
    text = content.decode(json.detect_encoding(content), "replace")  # UTF-8, UTF-16 or UTF-32.
    # NFKC undoes what word processors do, such as making one character of three full stops.
    lines = unicodedata.normalize("NFKC", text).splitlines()
    return [row for line in lines if (row := _BETWEEN_CELLS.sub("", line))]


def _rules_from(rows: list[str]) -> Rules:
    if not rows:
        raise ValueError("it is empty, and a maze is rows of # and .")
    if "." not in "".join(rows):
        raise ValueError("it has no floor: each cell is # or . and never blank")
    for number, row in enumerate(rows, start=1):
        if odd := re.search("[^#.]", row):
            raise ValueError(f"row {number}, column {odd.end()} is {odd[0]!r}, not # or .")
        if len(row) != len(rows[0]):
            lengths = f"row {number} has {len(row)} cells, and row 1 has {len(rows[0])}"
            raise ValueError(f"{lengths}. Each cell is # or . and never blank")
    walls = np.array([[mark == "#" for mark in row] for row in rows])
    return Rules(len(rows[0]), len(rows), maze=code_of(walls))


def maze_text(rules: Rules) -> str:
    return "".join(f"{''.join(row)}\n" for row in np.where(rules.walls, "#", "."))
