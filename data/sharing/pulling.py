"""Brings games home from a sheet or a shared folder, into one file that only grows."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from data.formats.csv_file import open_table
from data.formats.game_rows import ALL_COLUMNS, COLUMNS, from_row, rows_of
from data.formats.raw_games import Damage
from data.formats.step_table import escape, unescape
from data.formats.unpacking import read_within_limit
from plumbing.errors import InputError
from plumbing.files import replacing


class Pulled(NamedTuple):
    new: int
    games: int
    skipped: list[str]


def add_rows(path: Path, found: Iterable[tuple[str, Sequence[str]]]) -> Pulled:
    """Replay each row, given with where it lay, and add the sound ones that the file lacks."""
    rows = pulled_before(path)
    known, had, skipped = {_key(cells) for cells in rows}, len(rows), []
    for place, cells in found:
        try:
            from_row(cells)
        except Damage as damage:
            skipped.append(f"{place}: {damage} (game {cells[0][:60]!r})")
            continue
        if _key(cells) not in known:
            known.add(_key(cells))
            rows.append([escape(unescape(cell.strip())) for cell in cells])
    if len(rows) > had:
        with replacing(path, text=True) as file:
            csv.writer(file).writerows([ALL_COLUMNS, *rows])
    return Pulled(len(rows) - had, len(rows), skipped)


def pulled_before(path: Path) -> list[Sequence[str]]:
    """They are kept even if the sheet has since lost them."""
    if not path.exists():
        return []
    table = open_table(path, read_within_limit(path))
    if tuple(table.header) not in (COLUMNS, ALL_COLUMNS):
        raise InputError(f"{path} is not a file of pulled games: write to another")
    return [cells for _, cells in rows_of(table)]


def _key(cells: Sequence[str]) -> tuple[str, str]:
    """Two sound rows with one id and one play are one game."""
    return cells[0].strip(), cells[COLUMNS.index("record")].strip().lower().rpartition(".")[2]
