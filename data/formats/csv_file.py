"""Turns a file, as a program or a spreadsheet saved it, into columns of text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import charset_normalizer

from plumbing.errors import InputError

_DELIMITERS = ",;\t|"
_TITLE_LINES = 50  # How far down the header may be.
_END_BYTES = 120_000  # Enough for two of the longest rows.
_ROWS_AT_ONCE = 300  # So few stay in the processor's cache.
# What spreadsheets save in. A tiny sample leaves the choice to which of them decodes it all.
_DETECTION: dict[str, Any] = {"cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252"]}
_DETECTION |= {"steps": 1, "chunk_size": 8, "threshold": 9, "preemptive_behaviour": False}

type Columns = list[Sequence[str]]


class StrayQuote(InputError):
    """It hides the rest of a table, until someone mends it."""


@dataclass(frozen=True)
class Table:
    """A file that has been read up to its header."""

    path: Path
    header: list[str]
    is_cut_short: bool
    _header_line: int
    _delimiter: str
    _rest: Iterator[str]

    def chunks(
        self, names: Sequence[str], optional: Sequence[str] = ()
    ) -> Iterator[tuple[list[int], Columns]]:
        """Yield some rows at a time: their line numbers, and these columns. Absent cells are ''."""
        for name in names:
            if self.header.count(name) > 1:
                raise InputError(f"{self.path} has two columns named {name}")
            if name not in self.header and name not in optional:
                raise InputError(f"{self.path} is not a table of games: it has no {name} column")
        reader = csv.reader(
            self._rest, delimiter=self._delimiter, skipinitialspace=True, strict=True
        )
        try:
            last_line = 0
            while numbered := [(row, reader.line_num) for row in islice(reader, _ROWS_AT_ONCE)]:
                rows, ends = zip(*numbered, strict=True)
                # A quoted cell may span lines, and a row is known by its first.
                lines = [self._header_line + end + 1 for end in (last_line, *ends[:-1])]
                found = dict(zip(self.header, zip_longest(*rows, fillvalue=""), strict=False))
                yield lines, [found.get(name, ("",) * len(rows)) for name in names]
                last_line = ends[-1]
        except csv.Error as error:  # Reading on would swallow the rows after an open quote.
            place = f"{self.path}, line {self._header_line + reader.line_num} or above"
            raise StrayQuote(f"{place}: a quotation mark is out of place ({error})") from error


def open_table(path: Path, content: bytes) -> Table:
    match = charset_normalizer.from_bytes(content, **_DETECTION).best()
    encoding = match.encoding if match else "cp1252"
    try:
        lines = io.TextIOWrapper(io.BytesIO(content), encoding, "replace", newline="")
        for number, line in enumerate(islice(lines, _TITLE_LINES), start=1):
            for delimiter in _DELIMITERS:
                cells = csv.reader(
                    [line.lstrip("\ufeff")], delimiter=delimiter, skipinitialspace=True
                )
                if "game_id" in (header := list(map(column_name, next(cells)))):
                    end = content[-_END_BYTES:].decode(encoding, "replace")
                    cut = _ends_in_a_row(end, delimiter, len(header))
                    return Table(path, header, cut, number, delimiter, lines)
    except csv.Error as error:
        raise InputError(f"{path} is not a table of games: {error}") from error
    raise InputError(f"{path} is not a table of games: it has no game_id column")


def _ends_in_a_row(text: str, delimiter: str, columns: int) -> bool:
    """Whether the last line is open, short, and begins as the one before it, unlike a total.

    A whole row may lack its last two cells, which are often empty.
    """
    before, last = ["", *text.split("\n")][-2:]
    return "" != last[:1] == before[:1] != delimiter and last.count(delimiter) < columns - 3


def column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())
