"""Each person's class, where their games would go, and whether they have agreed to that.

A Yes is kept twice: in the settings, and as a small file that holds the link. Both must be there.
Removing a file needs no free space, so a No reaches every window even on a full disk.
"""

import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Self

from data.sharing.destination import Destination, baked_link
from plumbing.errors import InputError
from plumbing.files import retry_while_locked, write_bytes, write_folder
from plumbing.home import consents_folder
from plumbing.settings_file import FORMAT_VERSION, Stored, UnreadableSettings, read_settings


@dataclass(frozen=True)
class Membership:
    class_name: str = ""
    """Empty for a link that came with no invitation."""
    link: str = ""
    """Empty if there is nowhere to send to, as in a class that takes hand-ins."""
    key: str = ""
    agreed: bool = False

    @classmethod
    def in_entry(cls, entry: Stored) -> Self:
        """From a person's settings, without whatever an edit by hand has spoiled."""
        stored = entry["sharing"] if isinstance(entry.get("sharing"), dict) else {}
        name, link, key = (stored.get(field) for field in ("class_name", "link", "key"))
        name, link, key = (text if isinstance(text, str) else "" for text in (name, link, key))
        return cls(name, link, key, stored.get("agreed") is True)

    @property
    def destination(self) -> Destination | None:
        try:
            return Destination.parse(self.link, Path(self.key) if self.key else None)
        except InputError:
            return None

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


def chosen_destination(link: str | None, key: Path | None) -> Destination:
    """What a command's flags name, with the last player's settings for what they leave out."""
    try:
        stored = upgraded(read_settings())
    except UnreadableSettings:
        if not link:
            raise
        stored = {}
    people = stored.get("people", {})
    own = Membership.in_entry(people.get(_last_player(stored), {}))
    if not (link := link or own.link or baked_link()):
        raise InputError("give a link: the game's settings have none")
    return Destination.parse(link, key or (Path(own.key) if own.key else None))


def _last_player(stored: Stored) -> str:
    people, last = stored.get("people", {}), str(stored.get("playing"))
    return last if last in people else next(iter(people), "")


def upgraded(stored: Stored) -> Stored:
    """Settings of format 1 had one link for the computer, and each person's answer for any link.

    A Yes is carried over only if it was in force, and no No to an invitation may have ended it.
    """
    if not stored or stored.get("format_version", 1) >= FORMAT_VERSION:
        return stored
    link, key = str(stored.pop("upload_link", baked_link())), stored.pop("upload_key", "") or ""
    destination = Membership(link=link).destination
    shared = Membership(link=destination.link, key=str(key)) if destination else Membership()
    for player_id, entry in stored["people"].items():
        answers = entry.pop("consents", None)
        answers = answers if isinstance(answers, dict) else {}
        own = _membership_by(answers, shared)
        if own == Membership() and player_id == _last_player(stored):
            own = shared  # The commands find it there.
        entry |= {"sharing": asdict(own), "answered": sorted(answers)}
    return stored | {"format_version": FORMAT_VERSION}


def _membership_by(answers: Stored, shared: Membership) -> Membership:
    classes = [
        (found[1], found[2], answer is True)
        for subject, answer in answers.items()
        if (found := re.fullmatch(r"class:(.*?):((?:https://|folder:).*|)", subject))
    ]
    if not shared.link or answers.get(shared.link) is not True:
        by_hand = [name for name, link, agreed in classes if agreed and not link]
        if by_hand:
            return Membership(by_hand[-1])
        return shared if shared.link in answers else Membership()
    # A shared folder may lie elsewhere here than its invitation says.
    any_folder = shared.link.startswith("folder:")
    alike = [
        (name, agreed)
        for name, link, agreed in classes
        if link == shared.link or (any_folder and link.startswith("folder:"))
    ]
    if not all(agreed for _, agreed in alike):
        return shared
    return replace(shared, class_name=alike[0][0] if len(alike) == 1 else "", agreed=True)


def carry_over_yeses(stored: Stored) -> None:
    """Make the files for settings that `upgraded` gave. Only once, or a No could be undone."""
    memberships = {id_: Membership.in_entry(entry) for id_, entry in stored["people"].items()}
    links = {id_: _as_bytes(own.link) for id_, own in memberships.items() if own.agreed}
    if links and not consents_folder().exists():
        with suppress(OSError):  # Then nothing is sent, and the next reading tries again.
            write_folder(consents_folder(), links)
