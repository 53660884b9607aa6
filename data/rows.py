"""Turns a file, as a program or a spreadsheet saved it, into rows of named cells."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter
from pathlib import Path

import ftfy

from data.errors import InputError
from data.table import GAME_COLUMNS, OPTIONAL_COLUMNS, STEP_COLUMNS

MAX_FILE_BYTES = 1_000_000_000
_DELIMITERS = ",;\t|"
_TITLE_LINES = 50  # How far down the header may be.

Cells = tuple[str, ...]


def read_rows(path: Path) -> Iterator[tuple[int, Cells, Cells]]:
    """Yield each row's line number, its GAME_COLUMNS and its STEP_COLUMNS. Absent cells are ''."""
    try:
        lines = io.StringIO(_read_text(path), newline="")
        header_line, delimiter, header = _find_header(path, lines)
        # Each row gains an empty last cell, which stands for the columns that the table lacks.
        game_cells, step_cells = (
            itemgetter(*(header.index(name) if name in header else -1 for name in names))
            for names in (GAME_COLUMNS, STEP_COLUMNS)
        )
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        for row in reader:
            row += [""] * max(1, len(header) + 1 - len(row))
            steps = step_cells(row)
            # Joined files repeat their header, and sheets gather blank rows and notes.
            if any(steps) and steps[0].strip().lower() != "step":
                yield header_line + reader.line_num, game_cells(row), steps
    except (csv.Error, UnicodeError) as error:
        raise InputError(f"{path} is not a step table: {error}") from error


def _read_text(path: Path) -> str:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than {MAX_FILE_BYTES // 10**6:,} MB: split it")
    text, _ = ftfy.guess_bytes(path.read_bytes())
    return text.removeprefix("\ufeff")


def _column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())


def _find_header(path: Path, lines: Iterator[str]) -> tuple[int, str, list[str]]:
    """Read up to the header, and return its line number, its delimiter and its column names."""
    for number, line in enumerate(islice(lines, _TITLE_LINES), start=1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
            header = [_column_name(cell) for cell in cells]
            if "game_id" not in header:
                continue
            for name in GAME_COLUMNS + STEP_COLUMNS:
                if header.count(name) > 1:
                    raise InputError(f"{path} has two columns named {name}")
                if name not in header and name not in OPTIONAL_COLUMNS:
                    raise InputError(f"{path} is not a step table: it has no {name} column")
            return number, delimiter, header
    raise InputError(f"{path} is not a step table: it has no game_id column")
