"""Reads and saves settings.json, which other windows may be changing too."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from threading import RLock

from app.services.settings.person import FIRST_NAME, Person, names_in, new_player_id
from data import settings_migration
from data.recorder import recorded_people
from data.sharing import memberships
from plumbing.errors import reason
from plumbing.files import unused_path, write_json
from plumbing.locks import locked
from plumbing.settings_file import (
    FORMAT_VERSION,
    PLAYER_ID,
    Stored,
    UnreadableSettings,
    last_player,
    read_settings,
    settings_path,
)

# These hold in every window at once. The other options would disturb a game in progress.
_SHARED_BY_WINDOWS = "recording", "people"


class SettingsStore:
    """Each change is applied to the file as it then is, so that windows do not undo each other."""

    def __init__(self) -> None:
        self._path = settings_path()
        self._unsaved: list[Callable[[Stored], object]] = []
        self._one_at_a_time = RLock()  # Joining and deleting change it from a thread.
        self.problem = ""
        """Why the last save failed, if it did."""
        self.unreadable = ""
        """Why the file cannot be read. It is then left alone, and nothing is recorded or sent."""
        self.content: Stored = {"people": {}}
        self.playing = ""
        """The id of the person at this window."""
        self.content = self._read()
        if not self.content["people"]:
            self._recover_people()
        self.playing = last_player(self.content)

    def _recover_people(self) -> None:
        """If the settings are lost, the games still say who played them."""
        found = {
            id_: name for id_, name in recorded_people().items() if re.fullmatch(PLAYER_ID, id_)
        }
        people = found or {new_player_id(): FIRST_NAME}
        self.content["people"] = {id_: {"name": name} for id_, name in people.items()}
        if not self.unreadable:
            self.change(lambda stored: None)  # Every save adds the people that the file lacks.

    @property
    def has_unsaved_changes(self) -> bool:
        return bool(self._unsaved)

    def refresh(self) -> None:
        """Take up what has been chosen about people and their data in another window."""
        with self._one_at_a_time:
            self._adopt(self._with_changes(self._read()))

    def change(self, edit: Callable[[Stored], object]) -> None:
        with self._one_at_a_time:
            self._unsaved.append(edit)
            edit(self.content)
            self.retry()

    def change_person(self, player_id: str, new_values: Callable[[Person], Stored]) -> None:
        if (known := self.content["people"].get(player_id)) is None:
            return

        def edit(stored: Stored) -> None:
            entry = stored["people"].get(player_id, known)
            stored["people"][player_id] = entry | new_values(Person.from_entry(player_id, entry))

        self.change(edit)

    def retry(self, *, patiently: bool = True) -> None:
        """Save the changes that are waiting. What the disk refuses is kept for the next try."""
        with self._one_at_a_time:
            if self._unsaved:
                self._save(patiently=patiently)

    def _save(self, *, patiently: bool) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Or one window could write back a consent that another has just withdrawn.
            with locked(self._path.with_name(".settings.lock"), timeout=2 if patiently else 0):
                stored = self._with_changes(self._read())
                if self.unreadable:
                    return
                write_json(self._path, {"format_version": FORMAT_VERSION} | stored, or_beside=False)
        except OSError as error:
            self.problem = reason(error)
        else:
            self._unsaved, self.problem = [], ""
            self._adopt(stored)

    def start_afresh(self, *, recording: bool) -> None:
        """Set an unreadable file aside. Nobody shares any longer, since it may have said so."""
        try:
            self.refresh()
            if self.unreadable:
                with suppress(FileNotFoundError):
                    self._path.replace(unused_path(self._path.with_suffix(".damaged")))
                self.unreadable = ""
                for player_id, entry in self.content["people"].items():
                    entry.pop("sharing", None)
                    memberships.withdraw(player_id)
        except OSError as error:
            self.problem = reason(error)
        self.change(lambda stored: stored.update(recording=recording))

    def _with_changes(self, stored: Stored) -> Stored:
        stored["people"] = self.content["people"] | stored["people"]
        for edit in self._unsaved:
            edit(stored)
        for player_id in names_in(stored, "deleted"):
            stored["people"].pop(player_id, None)
        stored["people"] = stored["people"] or {new_player_id(): {"name": FIRST_NAME}}
        return stored

    def _adopt(self, stored: Stored) -> None:
        own = {key: value for key, value in self.content.items() if key not in _SHARED_BY_WINDOWS}
        self.content = own | {key: stored[key] for key in _SHARED_BY_WINDOWS if key in stored}
        if self.playing not in stored["people"]:
            self.playing = next(iter(stored["people"]))

    def _read(self) -> Stored:
        """The file's content. With no file to go by, what is known here stands."""
        try:
            stored = read_settings(patiently=not self.unreadable)
        except UnreadableSettings as error:
            self.unreadable = str(error)
            return deepcopy(self.content)
        if not stored:  # Removing a file that could not be read answers no question about it.
            return deepcopy(self.content)
        self.unreadable = ""
        if settings_migration.is_outdated(stored):
            stored = settings_migration.upgraded(stored)
            memberships.carry_over_yeses(stored)
        return stored
