"""A class's set-up, and its games."""

import json
import shutil
import uuid
from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import copy
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

import msgspec

from data.games import AI, Game
from data.invitations import Invitation
from data.people import by_person, key_of
from data.reading import Reading, read_games
from data.sharing import folder as shared
from plumbing.errors import InputError
from plumbing.files import retry_while_locked, temporary_beside, write_json
from plumbing.home import classes_folder
from plumbing.locks import locked

FORMAT_VERSION = 1
FOLDER, COLLECTOR, SHEET, HAND_INS = WAYS = "folder", "collector", "sheet", "hand-ins"


class ClassDeleted(InputError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} has been deleted in another window.")


def _one_window_at_a_time() -> AbstractContextManager[None]:
    """The lock lies outside every class, since taking it would make a deleted one's folder."""
    return locked(classes_folder() / ".lock", timeout=2)


@dataclass
class Round:
    board: str
    scores: dict[str, float]
    """Of each pupil's clone, by `key_of`."""
    is_final: bool = False


@dataclass
class Classroom:
    """Everything of a class lies in one folder, so that it can be deleted whole.

    Only `create` may make that folder. Then no window can bring back what another has deleted.
    """

    home: Path
    name: str
    way: str = HAND_INS
    board: str = "16x16"
    speed: str = "Normal"
    folder: str = ""
    collector: str = ""
    sheet: str = ""
    key: str = ""
    names: dict[str, str] = field(default_factory=dict)
    left_out: list[str] = field(default_factory=list)
    guesses: list[bool] = field(default_factory=list)
    """Whether the room was right, in each round of "Person or twin?"."""
    round_board: str = ""
    """Where the clones play, if the teacher has said."""
    final_board: str = ""
    """A secret until the final."""
    rounds: list[Round] = field(default_factory=list)
    """Those that were published."""
    in_league: list[str] = field(default_factory=list)
    """Without a shared folder: the pupils whom the teacher has ticked as having agreed."""

    @classmethod
    def create(cls, name: str, **setup: str) -> Self:
        home = classes_folder() / uuid.uuid4().hex[:12]
        classroom = msgspec.convert({"home": home, "name": name, **setup}, cls)
        classroom._save(make_folder=True)
        return classroom

    @classmethod
    def load(cls, home: Path) -> Self:
        path = home / "class.json"
        try:
            stored = json.loads(path.read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise InputError(f"{path} is from a newer Copyhead")
            return msgspec.convert(stored | {"home": home}, cls)
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged") from error

    def refresh(self) -> None:
        """Take up what other windows have changed."""
        try:
            vars(self).update(vars(self.load(self.home)))
        except FileNotFoundError:
            raise ClassDeleted(self.name) from None

    def change(self, edit: Callable[[Self], object]) -> None:
        """Edit the class as its file now has it, so that windows do not undo each other."""
        with _one_window_at_a_time():
            (present := copy(self)).refresh()
            edit(present)
            present._save(make_folder=False)
        self.refresh()

    def _save(self, *, make_folder: bool) -> None:
        stored = {name: value for name, value in asdict(self).items() if name != "home"}
        content = {"format_version": FORMAT_VERSION} | stored
        write_json(self.home / "class.json", content, or_beside=False, make_folder=make_folder)

    def delete(self) -> None:
        """The shared folder and the sheet are not its to delete."""
        with _one_window_at_a_time():
            if self.home.exists():
                # Moved first, so that no window can add to it while it is being emptied.
                shutil.rmtree(retry_while_locked(self.home.rename)(temporary_beside(self.home)))

    @property
    def invitation(self) -> Invitation:
        folder = self.folder and shared.SCHEME + self.folder
        link = {FOLDER: folder, COLLECTOR: self.collector, SHEET: self.sheet}.get(self.way, "")
        if self.way != HAND_INS and not link:
            raise InputError("Finish the steps above first, so that it can say where games go.")
        return Invitation(self.name, link, self.board, self.speed)

    @property
    def league_folder(self) -> Path | None:
        """None if the league travels as a file."""
        return Path(self.folder) / shared.LEAGUE if self.way == FOLDER and self.folder else None

    @property
    def gathered(self) -> Path:
        return self.home / "games"

    def games(self) -> Reading:
        """People's games, under their own nicknames, without the pupils who are left out."""
        self.refresh()
        reading = read_games([self.gathered] if self.gathered.exists() else [])
        reading.keep(
            game
            for game in reading.records
            if game.identity.source != AI and key_of(game) not in self.left_out
        )
        if not reading.games:
            raise InputError("Nobody has handed in any games yet.")
        return reading

    def pupils(self) -> dict[str, list[Game]]:
        """Those games, by the names that the teacher gave. Such a name goes into no model."""
        return by_person(self.games().games, self.names)
