"""Picks the games out of a file that was handed in. The rest is nobody's business to keep."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from data.formats.csv_file import StrayQuote, Table, open_table
from data.formats.game_rows import rows_of
from data.formats.unpacking import Unpacked, unpack
from data.reading import LAYOUTS, SHEET_ROWS, layout_of
from data.sharing.folder import is_half_synced
from plumbing.errors import InputError
from plumbing.words import slug

type Placed = tuple[str, Sequence[str]]  # Where a sheet row lay, and its cells.

_CUT_SHORT = "is cut short, or is still arriving"


class TidyTable(NamedTuple):
    name: str
    content: bytes
    saved_at: float


@dataclass
class HandIn:
    rows: list[Placed] = field(default_factory=list)
    """Those of sheets, each of which is a whole game."""
    tables: list[TidyTable] = field(default_factory=list)
    """Those with a row for each move."""
    problems: list[str] = field(default_factory=list)
    broken: list[TidyTable] = field(default_factory=list)
    """Tables of games that cannot be read through, as they came."""


def open_hand_in(path: Path) -> HandIn:
    hand_in = HandIn()
    try:
        for part in unpack(path, named=False):
            name = f"{slug(str(part.path.relative_to(path.parent).with_suffix(''))) or 'games'}.csv"
            try:
                _add(part, name, hand_in)
            except InputError as error:
                hand_in.problems.append(str(error))
                if isinstance(error, StrayQuote) and isinstance(part.text, bytes):
                    hand_in.broken.append(TidyTable(name, part.text, part.saved_at))
    except InputError as error:
        return HandIn(problems=[str(error)])
    return hand_in


def _add(part: Unpacked, name: str, hand_in: HandIn) -> None:
    if isinstance(part.text, InputError):
        raise part.text
    table = open_table(part.path, part.text)
    if layout_of(table) is SHEET_ROWS:
        rows = [(f"{part.path}, line {line}", cells) for line, cells in rows_of(table)]
        if not rows:
            raise InputError(f"{part.path} holds no game")
        if is_half_synced(part.path, part.text, game_id=rows[0][1][0]):
            raise InputError(f"{part.path} {_CUT_SHORT}")
        hand_in.rows += rows
    else:
        hand_in.tables.append(TidyTable(name, _without_other_columns(table), part.saved_at))
    if table.is_cut_short:
        hand_in.problems.append(f"{part.path} {_CUT_SHORT}")


def is_tidy(path: Path) -> bool:
    """Whether it is a plain table with no columns but those of games."""
    with path.open("rb") as file:
        header = file.readline(1000).decode(errors="replace").strip().split(",")
    return any(set(header) <= set(layout.columns) for layout in LAYOUTS.values())


def _without_other_columns(table: Table) -> bytes:
    """Each row stays on its line, so that a message about it points to the right one."""
    layout = layout_of(table)
    absent = set(layout.optional) - set(table.header)
    columns = [name for name in layout.columns if name not in absent]
    writer, written, held_back = csv.writer(text := io.StringIO()), 1, columns
    for lines, cells in table.chunks(columns):
        for line, *row in zip(lines, *cells, strict=True):
            if any(row):
                writer.writerows([held_back, *[()] * (line - written - 1)])
                written, held_back = line, row
    if held_back is columns:
        raise InputError(f"{table.path} holds no game")
    if not table.is_cut_short:
        writer.writerow(held_back)
    return text.getvalue().encode()


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode()
