"""A teacher's class: its set-up, the games that it has gathered, and who played them."""

import hashlib
import json
import shutil
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from data.cleaning import MIN_SCORE, TRIM, clean
from data.formats.csv_file import open_table
from data.formats.unpacking import find_files, may_hold_games, read_within_limit, unpack
from data.games import AI, Game
from data.invitations import Invitation
from data.people import by_person
from data.reading import Reading, read_games
from data.sharing import folder as shared
from data.sharing.pulling import add_rows, pulled_before
from plumbing.errors import InputError, describe
from plumbing.files import replacing, write_bytes, write_json
from plumbing.home import classes_folder

FORMAT_VERSION = 1
FOLDER, COLLECTOR, SHEET, HAND_INS = WAYS = "folder", "collector", "sheet", "hand-ins"


@dataclass
class Pupil:
    key: str
    """What a new name, or leaving them out, hangs on."""
    name: str
    games: int
    usable: int
    best: int


@dataclass
class Register:
    """Who has handed in, and what is wrong with the rest."""

    stamp: str = ""
    pupils: list[Pupil] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def key_of(game: Game) -> str:
    return game.identity.player_id or f"called {game.identity.player}"


@dataclass
class Classroom:
    """Everything of a class lies in one folder, so that it can be deleted whole."""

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

    @classmethod
    def create(cls, name: str, **settings: Any) -> Self:
        (classroom := cls(classes_folder() / uuid.uuid4().hex[:12], name, **settings)).save()
        return classroom

    @classmethod
    def load(cls, home: Path) -> Self:
        path, blank = home / "class.json", cls(home, "")
        try:
            stored = json.loads(path.read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise InputError(f"{path} is from a newer Copyhead")
            kept = {each.name: stored[each.name] for each in fields(cls)[1:]}
            if any(type(got) is not type(getattr(blank, name)) for name, got in kept.items()):
                raise TypeError
            kept["names"] = {key: str(name) for key, name in kept["names"].items()}
            kept["left_out"], kept["guesses"] = (
                [*map(str, kept["left_out"])],
                [*map(bool, kept["guesses"])],
            )
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged") from error
        return cls(home, **kept)

    def save(self) -> None:
        stored = {name: value for name, value in asdict(self).items() if name != "home"}
        write_json(self.home / "class.json", {"format_version": FORMAT_VERSION} | stored)

    def delete(self) -> None:
        """The shared folder and the sheet are not its to delete."""
        shutil.rmtree(self.home)

    @property
    def invitation(self) -> Invitation:
        folder = self.folder and shared.SCHEME + self.folder
        link = {FOLDER: folder, COLLECTOR: self.collector, SHEET: self.sheet}.get(self.way, "")
        if self.way != HAND_INS and not link:
            raise InputError("Finish the steps above first, so that it can say where games go.")
        return Invitation(self.name, link, self.board, self.speed)

    @property
    def gathered(self) -> Path:
        return self.home / "games"

    @property
    def pulled(self) -> Path:
        return self.gathered / "pulled.csv"

    def take(self, paths: Sequence[Path]) -> list[str]:
        """Keep copies of hand-ins. Returns why any were not kept."""
        problems = []
        for path in find_files(paths):
            try:
                _require_table(path)
                content = read_within_limit(path)
                # Many are called games.csv, and one that is handed in twice is kept once.
                if not (copy := self.gathered / _digest(content) / path.name).exists():
                    write_bytes(copy, content, or_beside=False)
            except (InputError, OSError) as error:
                problems.append(describe(error).replace(str(path), path.name))
        return problems

    def collect(self) -> list[str]:
        """Copy what is new in the shared folder. Returns what is wrong there."""
        if self.way != FOLDER or not self.folder:
            return []
        try:
            known = {cells[0] for cells in pulled_before(self.pulled)}
            rows, exports = shared.look_in(Path(self.folder), known)
            return add_rows(self.pulled, rows).skipped + self.take(exports)
        except OSError:
            return ["The shared folder cannot be reached. The games gathered so far are safe."]

    def everyones_games(self) -> Reading:
        """People's games, under the names that the teacher gave them."""
        reading = read_games([self.gathered] if self.gathered.exists() else [])
        if by_ai := sum(game.identity.source == AI for game in reading.games):
            reading.notes.append(f"Games that an AI played are left out: {by_ai:,}")
        reading.games = [game for game in reading.games if game.identity.source != AI]
        for at, game in enumerate(reading.games):
            if name := self.names.get(key := key_of(game)):
                # The id keeps apart those who had none, whatever they are now called.
                identity = replace(game.identity, player=name, player_id=key)
                reading.games[at] = replace(game, identity=identity)
        return reading

    def games(self) -> Reading:
        """Without the pupils who are left out."""
        reading = self.everyones_games()
        reading.games = [game for game in reading.games if key_of(game) not in self.left_out]
        if not reading.games:
            raise InputError("Nobody has handed in any games yet.")
        return reading

    @property
    def stamp(self) -> str:
        """It changes with the games, and with the pupils' names."""
        files = sorted((str(path), path.stat().st_size) for path in self.gathered.rglob("*.*"))
        return _digest(json.dumps([files, self.names]).encode())

    def register(self) -> Register:
        """It is kept, so that a large class opens at once."""
        stamp, path = self.stamp, self.home / "register.json"
        with suppress(OSError, ValueError, KeyError, TypeError):
            if (kept := json.loads(path.read_bytes()))["stamp"] == stamp:
                return Register(stamp, [Pupil(**each) for each in kept["pupils"]], kept["problems"])
        reading = self.everyones_games()
        register = Register(stamp, problems=reading.brief_problems)
        for name, own in by_person(reading.games).items():
            usable = len(clean(own, min_score=MIN_SCORE, trim=TRIM).games)
            best = max(game.score for game in own)
            register.pupils.append(Pupil(key_of(own[0]), name, len(own), usable, best))
        with (
            suppress(OSError),
            replacing(path, text=True, or_beside=False, make_folder=False) as file,
        ):
            json.dump(asdict(register), file)
        return register


def _require_table(path: Path) -> None:
    """Whatever else lay in a folder that was handed in is nobody's business to keep."""
    if not may_hold_games(path):
        raise InputError(f"{path} is not a table, a workbook or a zip of games")
    refusal = InputError(f"{path} holds no games")
    for inner, text, _ in unpack(path, named=True):
        try:
            if isinstance(text, InputError):
                raise text
            open_table(inner, text)
            return
        except InputError as error:
            refusal = error
    raise refusal


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
