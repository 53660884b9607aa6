"""Tests a set-up without sending a game."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from data.settings_migration import upgraded
from data.sharing.checking import check
from data.sharing.destination import Destination, baked_link
from data.sharing.memberships import Membership
from plumbing.command_line import parse
from plumbing.errors import InputError
from plumbing.flags import POSITIONAL, Flags, shown_as
from plumbing.settings_file import UnreadableSettings, last_player, read_settings


class Settings(Flags):
    """Test a collector's link, or a sheet's link and a key, and say what is wrong."""

    link: Annotated[str | None, POSITIONAL, shown_as("LINK")] = None  # None: the game's setting.
    key: Path | None = None  # A service account's key. None: the game's setting.


def chosen_destination(link: str | None, key: Path | None) -> Destination:
    """What the flags name, with the last player's settings for what they leave out."""
    try:
        stored = upgraded(read_settings())
    except UnreadableSettings:
        if not link:
            raise
        stored = {}
    own = Membership.in_entry(stored.get("people", {}).get(last_player(stored), {}))
    if not (link := link or own.link or baked_link()):
        raise InputError("give a link: the game's settings have none")
    return Destination.parse(link, key or (Path(own.key) if own.key else None))


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "data check")
    print(*check(chosen_destination(settings.link, settings.key)), sep="\n")
