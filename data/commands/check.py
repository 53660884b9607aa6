"""Tests a set-up without sending a game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import tenacity

from data.sharing.destination import Destination
from data.sharing.failures import Permanent, retrying
from data.sharing.sheet import TAB, KeyedSheet
from plumbing.command_line import parse
from plumbing.flags import POSITIONAL, Flags, shown_as


class Settings(Flags):
    """Test a collector's link, or a sheet's link and a key, and say what is wrong."""

    link: Annotated[str | None, POSITIONAL, shown_as("LINK")] = None  # None: the game's setting.
    key: Path | None = None  # A service account's key. None: the game's setting.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "data check")
    destination = Destination.chosen(settings.link, settings.key)
    retry = retrying(stop=tenacity.stop_after_attempt(3))
    if destination.is_sheet:
        retry(KeyedSheet(destination.link, destination.key, writing=False).row_count)
        try:
            retry(KeyedSheet(destination.link, destination.key, writing=True).write_header)
        except Permanent as error:
            raise Permanent(f"the key can pull, but for uploading, {error}") from error
        print("Games can be pulled.")
    else:
        retry(destination.connect().send, [])
    print(f"Games can be uploaded. They go to the sheet's {TAB} tab.")
