"""Brings a sheet's games home."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

import tenacity
from tqdm import trange

from data.commands import check
from data.formats.csv_file import column_name, open_table
from data.formats.game_rows import ALL_COLUMNS, COLUMNS, from_row, is_game, rows_of
from data.formats.raw_games import Damage
from data.formats.step_table import escape, unescape
from data.formats.unpacking import read_within_limit
from data.sharing import failures
from data.sharing.destination import Destination
from data.sharing.sheet import TAB, KeyedSheet
from plumbing.command_line import parse
from plumbing.errors import InputError
from plumbing.files import replacing, write_json
from plumbing.home import pulled_folder
from plumbing.outputs import check_outputs
from plumbing.words import count, first_few

PAGE_ROWS = 1000
_PATIENCE_SECONDS = 180  # A quota lasts a minute.


class Settings(check.Settings):
    """Fetch a sheet's games, replay each one, and add the new ones to a file."""

    out: Path | None = None  # The file to add them to. None: one in your folder.
    json: Path | None = None  # Also write the figures to this file.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "data pull")
    destination = Destination.chosen(settings.link, settings.key)
    if not destination.is_sheet or not destination.key:
        raise InputError(
            "pulling needs the sheet's own link and --key FILE. With no key, choose "
            "File > Download > CSV in the sheet, and give that file as --data"
        )
    path = settings.out or pulled_folder() / f"{destination.name}.csv"
    check_outputs([destination.key], table=path, json=settings.json)
    rows = _pulled_before(path)
    known, had, skipped = {_key(cells) for cells in rows}, len(rows), []
    for number, cells in sheet_rows(KeyedSheet(destination.link, destination.key, writing=False)):
        try:
            from_row(cells)
        except Damage as damage:
            skipped.append(f"row {number}: {damage} (game {cells[0][:60]!r})")
            continue
        if _key(cells) not in known:
            known.add(_key(cells))
            rows.append([escape(unescape(cell.strip())) for cell in cells])
    if len(rows) > had:
        with replacing(path, text=True) as file:
            csv.writer(file).writerows([ALL_COLUMNS, *rows])

    print(f"Pulled {count(len(rows) - had, 'new game')}.")
    if skipped:
        print(f"Skipped {count(len(skipped), 'row')}.", *first_few(skipped), sep="\n")
    if rows:
        print(f"{path} now holds {count(len(rows), 'game')}. Give it as --data to train on them.")
    if settings.json:
        write_json(
            settings.json,
            {"new": len(rows) - had, "games": len(rows), "skipped": skipped, "file": path},
        )


def sheet_rows(sheet: KeyedSheet) -> Iterator[tuple[int, list[str]]]:
    """Each game's row number and ALL_COLUMNS."""
    retry = failures.retrying(stop=tenacity.stop_after_delay(_PATIENCE_SECONDS))
    total = retry(sheet.row_count)
    if not total:
        raise InputError(f"the sheet has no {TAB} tab: no game was sent yet, or it was renamed")
    header: list[str] = []
    for first in trange(
        1, total + 1, PAGE_ROWS, desc="Pulling", unit="page", leave=False, disable=None
    ):
        page = retry(sheet.read, f"{first}:{min(total, first + PAGE_ROWS - 1)}")
        for number, row in enumerate(page, start=first):
            if not header:
                header = list(map(column_name, row))
                if row and not set(COLUMNS) <= set(header):
                    raise failures.Permanent(failures.WRONG_HEADER)
            named = dict(zip(header, row, strict=False))
            if is_game(cells := [named.get(name, "") for name in ALL_COLUMNS]):
                yield number, cells


def _pulled_before(path: Path) -> list[Sequence[str]]:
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
