"""What the game remembers between launches: settings.json in the per-user folder."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, replace
from datetime import date
from itertools import product
from pathlib import Path
from typing import Any

from app.services.options import OPTIONS
from app.services.person import FIRST_NAME, UNTIMED, Cloning, Person, best_key, new_player_id
from data.recorder import note_nickname, recorded_people
from data.sharing import memberships
from data.sharing.destination import Destination
from data.sharing.memberships import Membership
from plumbing import settings_file
from plumbing.errors import reason
from plumbing.files import unused_path, write_json
from plumbing.locks import locked
from plumbing.settings_file import PLAYER_ID, Stored, UnreadableSettings, read_settings

# What holds in every window at once. The other options would disturb a game in progress.
_ABOUT_DATA = "recording", "people"


class Preferences:
    """Each change is applied to the file as it then is, so that windows do not undo each other."""

    def __init__(self) -> None:
        self._path = settings_file.settings_path()
        self._unsaved: list[Callable[[Stored], object]] = []
        self.problem = ""
        """Why the last save failed, if it did."""
        self.unreadable = ""
        """Why the file cannot be read. It is then left alone, and nothing is recorded or sent."""
        self._stored: Stored = {"people": {}}
        self._playing = ""
        self._stored = self._read()
        if not self._stored["people"]:
            self._recover_people()
        people, last = self._stored["people"], str(self._stored.get("playing"))
        self._playing = last if last in people else next(iter(people))

    def _recover_people(self) -> None:
        """If the settings are lost, the games still say who played them."""
        found = {
            id_: name for id_, name in recorded_people().items() if re.fullmatch(PLAYER_ID, id_)
        }
        people = found or {new_player_id(): FIRST_NAME}
        self._stored["people"] = {id_: {"name": name} for id_, name in people.items()}
        if not self.unreadable:
            self._change(lambda stored: None)  # Every save adds the people that the file lacks.

    def refresh(self) -> None:
        """Take up what has been chosen about people and their data in another window."""
        self._adopt(self._changed(self._read()))

    def __getitem__(self, option: str) -> Any:
        values = OPTIONS[option]
        if option == "recording":  # Only a clear yes will do.
            return not self.unreadable and self._stored.get(option, True) is True
        return next((value for value in values if value == self._stored.get(option)), values[0])

    def names_in(self, name: str) -> list[str]:
        return _names(self._stored, name)

    def step(self, option: str, by: int = 1) -> None:
        values = OPTIONS[option]
        self.set(option, values[(values.index(self[option]) + by) % len(values)])

    def set(self, name: str, value: object) -> None:
        if self.unreadable and name == "recording":
            self._start_afresh()
        self._change(lambda stored: stored.update({name: value}))

    def _start_afresh(self) -> None:
        try:
            self.refresh()
            if self.unreadable:
                with suppress(FileNotFoundError):
                    self._path.replace(unused_path(self._path.with_suffix(".damaged")))
                self.unreadable = ""
                for player_id, entry in self._stored["people"].items():
                    entry.pop("sharing", None)  # The file may have withdrawn it.
                    memberships.withdraw(player_id)
        except OSError as error:
            self.problem = reason(error)

    def destinations(self) -> dict[str, Destination]:
        """By the id of each person who has a standing Yes, where their games go."""
        if self.unreadable:
            return {}
        found = {
            each.player_id: each.membership.standing_yes(each.player_id) for each in self.people
        }
        return {player_id: place for player_id, place in found.items() if place}

    def consenting(self, destination: Destination) -> dict[str, str]:
        """Nicknames by id of all who agree to this destination, both here and in the file."""
        try:
            stored = memberships.upgraded(read_settings())
        except UnreadableSettings:
            return {}
        nicknames = {}
        for player_id, place in self.destinations().items():
            here, entry = self.find(player_id), stored.get("people", {}).get(player_id, {})
            on_disk = Person.from_entry(player_id, entry)
            if here and place == destination and on_disk.membership == here.membership:
                nicknames[player_id] = here.name if self._unsaved else on_disk.name
        return nicknames

    def set_membership(self, player_id: str, membership: Membership) -> None:
        """A Yes that cannot be saved counts as a No: kept for later, it might undo a later No."""
        try:
            memberships.withdraw(player_id)
            if membership.agreed and self.find(player_id):
                memberships.note_yes(player_id, membership.link)
        except OSError:
            membership = replace(membership, agreed=False)
        # One key serves everyone here who has its sheet's link.
        alike = (each.membership for each in self.people if each.membership.link == membership.link)
        key = membership.key or next((each.key for each in alike if each.key), "")
        self._change_person(lambda _: {"sharing": asdict(replace(membership, key=key))}, player_id)

    def set_key(self, key: Path) -> None:
        self._change_person(
            lambda each: {"sharing": asdict(replace(each.membership, key=str(key)))}
        )

    def note_answered(self, player_id: str, subject: str) -> None:
        self._change_person(lambda each: {"answered": sorted({*each.answered, subject})}, player_id)

    @property
    def people(self) -> list[Person]:
        return [Person.from_entry(*entry) for entry in [*self._stored["people"].items()]]

    @property
    def person(self) -> Person:
        return Person.from_entry(self._playing, self._stored["people"][self._playing])

    def find(self, player_id: str) -> Person | None:
        """The present person for an empty id. None for one who has been deleted."""
        entry = self._stored["people"].get(player_id := player_id or self._playing)
        return None if entry is None else Person.from_entry(player_id, entry)

    @property
    def best_score(self) -> int:
        """The present person's, on the chosen board and at the chosen speed."""
        return self.person.best(self["board"], self["speed"])

    def add_person(self, name: str, *, to_play: bool = True) -> str:
        self._stored["people"][player_id := new_player_id()] = {}
        self._change_person(lambda _: {"name": name}, player_id)
        if to_play:
            self.switch_to(player_id)
        return player_id

    def forget(self, player_id: str) -> None:
        """Only their id is kept, or another window's next save would bring them back."""

        def change(stored: Stored) -> None:
            stored["deleted"] = sorted({*_names(stored, "deleted"), player_id})
            stored["people"].pop(player_id, None)

        if not (others := [each for each in self._stored["people"] if each != player_id]):
            self.add_person(FIRST_NAME)
        elif player_id == self._playing:
            self.switch_to(others[0])
        self._change(change)

    def switch_to(self, player_id: str) -> None:
        self._playing = player_id
        self.set("playing", player_id)

    def rename(self, name: str) -> None:
        note_nickname(self._playing, name)
        self._change_person(lambda _: {"name": name})

    def note_name_asked(self) -> None:
        self._change_person(lambda _: {"was_asked_name": True})

    def note_score(self, player_id: str, board: str, speed: str, score: int) -> None:
        if score:
            self._raise_score(player_id, "best_scores", best_key(board, speed), score)

    def note_daily(self, player_id: str, day: date, score: int) -> None:
        self._raise_score(player_id, "daily_scores", str(day), score)

    def _raise_score(self, player_id: str, table: str, key: str, score: int) -> None:
        def raised(person: Person) -> Stored:
            scores = getattr(person, table)
            return {table: scores | {key: max(score, scores.get(key, 0))}}

        if (person := self.find(player_id)) and score > getattr(person, table).get(key, -1):
            self._change_person(raised, player_id)

    def note_clones(self, player_id: str, made: Sequence[str], gone: Sequence[str]) -> None:
        self._change_person(
            lambda person: {"clones": sorted({*person.clones, *made} - {*gone})}, player_id
        )

    def note_model_moved(self, old: Path, new: Path | None) -> None:
        """Follow a model that was renamed, or forget one that was deleted."""
        names = {str(old): new and str(new), old.stem: new and new.stem}
        names[old.stem + UNTIMED] = new and new.stem + UNTIMED

        def change(stored: Stored) -> None:
            lists = [(stored, "ticked"), (stored, "unticked")]
            lists += product(stored["people"].values(), ("clones", "beaten"))
            for holder, key in lists:
                if listed := _names(holder, key):
                    holder[key] = [kept for name in listed if (kept := names.get(name, name))]

        self._change(change)

    def note_clonings(self, player_id: str, new: Sequence[Cloning]) -> None:
        self._change_person(lambda each: {"clonings": sorted({*each.clonings, *new})}, player_id)

    def note_victory(self, opponent: str, player_id: str = "") -> None:
        self._change_person(lambda each: {"beaten": sorted({*each.beaten, opponent})}, player_id)

    def retry(self) -> None:
        """Save the changes that are waiting. What the disk refuses is kept for the next try."""
        if not self._unsaved:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Or one window could write back a consent that another has just withdrawn.
            with locked(self._path.with_name(".settings.lock"), timeout=2):
                stored = self._changed(self._read())
                if self.unreadable:
                    return
                version = {"format_version": settings_file.FORMAT_VERSION}
                write_json(self._path, version | stored, or_beside=False)
        except OSError as error:
            self.problem = reason(error)
        else:
            self._unsaved, self.problem = [], ""
            self._adopt(stored)

    def _changed(self, stored: Stored) -> Stored:
        stored["people"] = self._stored["people"] | stored["people"]
        for change in self._unsaved:
            change(stored)
        for player_id in _names(stored, "deleted"):
            stored["people"].pop(player_id, None)
        stored["people"] = stored["people"] or {new_player_id(): {"name": FIRST_NAME}}
        return stored

    def _adopt(self, stored: Stored) -> None:
        own = {name: value for name, value in self._stored.items() if name not in _ABOUT_DATA}
        self._stored = own | {name: stored[name] for name in _ABOUT_DATA if name in stored}
        if self._playing not in stored["people"]:
            self._playing = next(iter(stored["people"]))

    def _change_person(self, changes: Callable[[Person], Stored], player_id: str = "") -> None:
        """The present person, unless another is named."""
        player_id = player_id or self._playing
        if (known := self._stored["people"].get(player_id)) is None:
            return

        def change(stored: Stored) -> None:
            entry = stored["people"].get(player_id, known)
            stored["people"][player_id] = entry | changes(Person.from_entry(player_id, entry))

        self._change(change)

    def _change(self, change: Callable[[Stored], object]) -> None:
        change(self._stored)
        self._unsaved.append(change)
        self.retry()

    def _read(self) -> Stored:
        """The file's content. With no file to go by, what is known here stands."""
        try:
            stored = read_settings(patiently=not self.unreadable)
            self.unreadable = "" if stored else self.unreadable  # Removing it answers nothing.
        except UnreadableSettings as error:
            stored, self.unreadable = {}, str(error)
        if stored and stored.get("format_version", 1) < settings_file.FORMAT_VERSION:
            memberships.carry_over_yeses(stored := memberships.upgraded(stored))
        return stored or deepcopy(self._stored)


def _names(stored: Stored, key: str) -> list[str]:
    return [*map(str, stored[key])] if isinstance(stored.get(key), list) else []
