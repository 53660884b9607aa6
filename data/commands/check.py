"""Tests a set-up without sending a game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from data.sharing.checking import check
from data.sharing.memberships import chosen_destination
from plumbing.command_line import parse
from plumbing.flags import POSITIONAL, Flags, shown_as


class Settings(Flags):
    """Test a collector's link, or a sheet's link and a key, and say what is wrong."""

    link: Annotated[str | None, POSITIONAL, shown_as("LINK")] = None  # None: the game's setting.
    key: Path | None = None  # A service account's key. None: the game's setting.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "data check")
    print(*check(chosen_destination(settings.link, settings.key)), sep="\n")
