"""Each person's class, where their games would go, and whether they have agreed to that.

A Yes is kept twice: in the settings, and as a small file that holds the link. Both must be there.
Removing a file needs no free space, so a No reaches every window even on a full disk.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import msgspec

from data.sharing.destination import Destination
from plumbing.errors import InputError
from plumbing.files import retry_while_locked, write_bytes, write_folder
from plumbing.home import consents_folder
from plumbing.settings_file import Stored


@dataclass(frozen=True)
class Membership:
    class_name: str = ""
    """Empty for a link that came with no invitation."""
    link: str = ""
    """Empty if there is nowhere to send to, as in a class that takes hand-ins."""
    key: str = ""
    agreed: bool = False
    mark: str = ""
    """By which a shared folder shows that it is this class's."""
    in_league: bool = False
    """Whether they were told of the league when they joined. It counts only with `agreed`."""

    @classmethod
    def in_entry(cls, entry: Stored) -> Self:
        """From a person's settings. One that an edit by hand has spoiled agrees to nothing."""
        try:
            return msgspec.convert(entry.get("sharing", {}), cls)
        except msgspec.ValidationError:
            return cls()

    @property
    def destination(self) -> Destination | None:
        try:
            destination = Destination.parse(self.link, Path(self.key) if self.key else None)
        except InputError:
            return None
        return replace(destination, mark=self.mark)

    def standing_yes(self, player_id: str) -> Destination | None:
        """Where this person's games may be sent now, if anywhere."""
        with suppress(OSError):
            if self.agreed and (consents_folder() / player_id).read_bytes() == _as_bytes(self.link):
                return self.destination
        return None


def note_yes(player_id: str, link: str) -> None:
    write_bytes(consents_folder() / player_id, _as_bytes(link), or_beside=False)


def withdraw(player_id: str) -> None:
    retry_while_locked((consents_folder() / player_id).unlink)(missing_ok=True)


def _as_bytes(link: str) -> bytes:
    return link.encode(errors="backslashreplace")


def carry_over_yeses(stored: Stored) -> None:
    """Make the files for settings that were just upgraded. It tries once, or it might undo a No."""
    memberships = {id_: Membership.in_entry(entry) for id_, entry in stored["people"].items()}
    links = {id_: _as_bytes(own.link) for id_, own in memberships.items() if own.agreed}
    tried = consents_folder().with_name(".consents-upgraded")  # Empty, so it fits on a full disk.
    if links and not tried.exists():
        try:
            tried.touch()
            write_folder(consents_folder(), links)
        except OSError:
            for player_id in links:
                stored["people"][player_id]["sharing_lapsed"] = True
