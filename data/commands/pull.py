"""Brings a sheet's games home."""

from collections.abc import Sequence
from pathlib import Path

from data.commands import check
from data.sharing.pulling import add_rows
from data.sharing.sheet import KeyedSheet, sheet_rows
from plumbing.command_line import parse
from plumbing.errors import InputError
from plumbing.files import write_json
from plumbing.home import pulled_folder
from plumbing.outputs import check_outputs
from plumbing.words import count, first_few


class Settings(check.Settings):
    """Fetch a sheet's games, replay each one, and add the new ones to a file."""

    out: Path | None = None  # The file to add them to. None: one in your folder.
    json: Path | None = None  # Also write the figures to this file.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "data pull")
    destination = check.chosen_destination(settings.link, settings.key)
    if not destination.is_sheet or not destination.key:
        raise InputError(
            "pulling needs the sheet's own link and --key FILE. With no key, choose "
            "File > Download > CSV in the sheet, and give that file as --data"
        )
    path = settings.out or pulled_folder() / f"{destination.name}.csv"
    check_outputs([destination.key], table=path, json=settings.json)
    sheet = KeyedSheet(destination.link, destination.key, writing=False)
    new, games, skipped = pulled = add_rows(path, sheet_rows(sheet))
    print(f"Pulled {count(new, 'new game')}.")
    if skipped:
        print(f"Skipped {count(len(skipped), 'row')}.", *first_few(skipped), sep="\n")
    if games:
        print(f"{path} now holds {count(games, 'game')}. Give it as --data to train on them.")
    if settings.json:
        write_json(settings.json, pulled._asdict() | {"file": path})
