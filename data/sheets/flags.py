"""The flags that `pull` and `check` share."""

from dataclasses import dataclass
from pathlib import Path

from data.command_line import Flags, flag
from data.errors import InputError
from data.settings_file import read_settings
from data.sheets.destination import Destination


@dataclass(frozen=True, kw_only=True)
class SheetFlags(Flags):
    link: str | None = flag(
        None,
        "the link (default: the one in the game's settings)",
        positional=True,
        optional=True,
        metavar="LINK",
    )
    key: Path | None = flag(
        None, "a service account's key (default: the one in the game's settings)"
    )

    @property
    def destination(self) -> Destination:
        try:
            stored = read_settings()
        except ValueError:
            stored = {}
        given = {"upload_link": self.link, "upload_key": self.key}
        if self.link:
            Destination.parse(self.link)
        destination = Destination.from_settings(
            stored | {name: value for name, value in given.items() if value}
        )
        if destination is None:
            raise InputError("give a link: the game's settings have none")
        return destination
