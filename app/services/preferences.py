"""What the game remembers between launches: settings.json in the per-user folder."""

import re
import uuid
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from filelock import FileLock

from data.recorder import note_nickname, recorded_people
from data.sharing.destination import Destination
from plumbing import settings_file
from plumbing.errors import reason
from plumbing.files import unused_path, write_json
from plumbing.settings_file import PLAYER_ID, Stored, UnreadableSettings, nickname_in, read_settings

# The values of each option. The default is the first.
OPTIONS: dict[str, tuple[Any, ...]] = {
    "speed": ("Normal", "Fast", "Frantic", "Rising", "Slow"),
    "board": ("16x16", "20x20", "24x24", "10x10", "12x12"),
    "race_seconds": (60, 120, 30),
    "recording": (True, False),
    "sound": (True, False),
    "thoughts": (False, True),
    "fullscreen": (False, True),
}
FIRST_NAME = "Player 1"
_STEADY_SPEEDS = {"Slow": 5, "Normal": 8, "Fast": 12, "Frantic": 18}
# What holds in every window at once. The other options would disturb a game in progress.
_ABOUT_DATA = ("recording", "upload_link", "upload_key")


def moves_a_second(speed: str, score: int) -> float:
    """Rising runs over the range of CopyConda's game."""
    return min(20, 5 + score / 2) if speed == "Rising" else _STEADY_SPEEDS[speed]


@dataclass(frozen=True)
class Person:
    player_id: str
    name: str
    best_scores: dict[str, int]
    clones: list[str]
    """The names of the models that "Clone me" made."""
    beaten: list[str]
    """The opponents that this person has beaten in a race."""
    consents: dict[str, bool]
    """This person's answer for each upload link that they were asked about."""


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
        people = found or {_new_id(): FIRST_NAME}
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
        stored = self._stored.get(name)
        return [*map(str, stored)] if isinstance(stored, list) else []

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
                for entry in self._stored["people"].values():
                    entry["consents"] = {}  # The file may have withdrawn them.
        except OSError as error:
            self.problem = reason(error)

    @property
    def destination(self) -> Destination | None:
        return None if self.unreadable else Destination.from_settings(self._stored)

    def consenting(self, destination: Destination) -> dict[str, str]:
        """Nicknames by id of all who agree to this destination, both here and in the file."""
        try:
            stored = read_settings()
        except UnreadableSettings:
            return {}
        if not self.destination == Destination.from_settings(stored) == destination:
            return {}
        here = {each.player_id: each for each in self.people if each.consents.get(destination.link)}
        on_disk = [_person(*entry) for entry in stored.get("people", {}).items()]
        return {
            each.player_id: here[each.player_id].name if self._unsaved else each.name
            for each in on_disk
            if each.consents.get(destination.link) and each.player_id in here
        }

    @property
    def people(self) -> list[Person]:
        return [_person(*entry) for entry in [*self._stored["people"].items()]]

    @property
    def person(self) -> Person:
        return _person(self._playing, self._stored["people"][self._playing])

    @property
    def best_score(self) -> int:
        """The present person's best score on the chosen board."""
        return self.person.best_scores.get(self["board"], 0)

    def add_person(self, name: str) -> None:
        self._playing = _new_id()
        self._stored["people"][self._playing] = {}
        self._change_person(lambda _: {"name": name})
        self.switch_to(self._playing)

    def become(self, name: str) -> None:
        """Play as the person with this nickname: one who is here, the unnamed one, or a new one."""
        if known := [each for each in self.people if each.name.casefold() == name.casefold()]:
            self.switch_to(known[0].player_id)
        elif self.person.name == FIRST_NAME:
            self.rename(name)
        else:
            self.add_person(name)

    def switch_to(self, player_id: str) -> None:
        self._playing = player_id
        self.set("playing", player_id)

    def rename(self, name: str) -> None:
        note_nickname(self._playing, name)
        self._change_person(lambda _: {"name": name})

    def note_score(self, board: str, score: int) -> None:
        def raise_best(person: Person) -> Stored:
            best = max(score, person.best_scores.get(board, 0))
            return {"best_scores": person.best_scores | {board: best}}

        if score > self.person.best_scores.get(board, 0):
            self._change_person(raise_best)

    def note_clones(self, *, made: Sequence[str] = (), gone: Sequence[str] = ()) -> None:
        self._change_person(lambda person: {"clones": sorted({*person.clones, *made} - {*gone})})

    def note_victory(self, opponent: str) -> None:
        self._change_person(lambda person: {"beaten": sorted({*person.beaten, opponent})})

    def note_consent(self, link: str, agrees: bool) -> None:
        self._change_person(lambda person: {"consents": person.consents | {link: agrees}})

    def retry(self) -> None:
        """Save the changes that are waiting. What the disk refuses is kept for the next try."""
        if not self._unsaved:
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # Or one window could write back a consent that another has just withdrawn.
            with FileLock(self._path.with_name(".settings.lock"), timeout=2):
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
        return stored

    def _adopt(self, stored: Stored) -> None:
        own = {name: value for name, value in self._stored.items() if name not in _ABOUT_DATA}
        self._stored = own | {
            name: stored[name] for name in (*_ABOUT_DATA, "people") if name in stored
        }

    def _change_person(self, changes: Callable[[Person], Stored]) -> None:
        player_id, known = self._playing, self._stored["people"][self._playing]

        def change(stored: Stored) -> None:
            entry = stored["people"].get(player_id, known)
            stored["people"][player_id] = entry | changes(_person(player_id, entry))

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
        return stored or deepcopy(self._stored)


def _new_id() -> str:
    return f"p{uuid.uuid4().hex[:12]}"


def _person(player_id: str, entry: Stored) -> Person:
    """A person's entry, without whatever an edit by hand has spoiled."""

    def part(name: str, kind: type) -> Any:
        return entry[name] if isinstance(entry.get(name), kind) else kind()

    scores = {
        board: best for board, best in part("best_scores", dict).items() if isinstance(best, int)
    }
    clones, beaten = ([*map(str, part(name, list))] for name in ("clones", "beaten"))
    consents = {link: answer is True for link, answer in part("consents", dict).items()}
    return Person(player_id, nickname_in(entry), scores, clones, beaten, consents)
