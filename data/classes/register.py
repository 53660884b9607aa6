"""Who has handed in what. Each hand-in is read once, and a line for each of its games is kept."""

import json
import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from data.classes.classroom import Classroom
from data.cleaning import MIN_SCORE, TRIM
from data.formats.unpacking import find_files, is_litter
from data.games import AI, Game
from data.people import key_of, labels_for
from data.reading import Reading, read_tolerantly
from plumbing.files import write_bytes
from plumbing.settings_file import UnreadableSettings, read_nicknames

SHEET_ROWS_FILE = "pulled.csv"
_RANDOM_ID = 20  # Letters. A shorter id, such as game1, may be the name of any file.


@dataclass(frozen=True)
class Pupil:
    key: str
    """What a new name, or leaving them out, hangs on."""
    name: str
    games: int
    usable: int
    best: int


class _Line(NamedTuple):
    game_id: str
    pupil: str
    nickname: str
    played_at: str
    moves: int
    score: int
    opening: str
    """With the id, it tells a copy of a game from another game that was given the same id."""
    is_rescue: bool = False

    @classmethod
    def of(cls, game: Game) -> Self:
        who, opening = game.identity, game.steps[:1].tobytes().hex()
        about = who.game_id, key_of(game), who.player, who.played_at
        return cls(*about, len(game), game.score, opening, game.is_rescue)


type _Stamp = list[tuple[int, float]]  # The size and the time of each file.
type _Kept = tuple[_Stamp, list[_Line], list[str]]


class Register:
    """A hand-in is a file or a folder in the class's `games`. None changes once it is there."""

    def __init__(self, classroom: Classroom) -> None:
        self._class = classroom
        self._forget_all()

    def _forget_all(self) -> None:
        self.problems: list[str] = []
        self.file_names: set[str] = set()
        """What a shared folder would call each game."""
        self._hand_ins: set[str] = set()
        self._known: set[tuple[str, int, int]] = set()
        self._games: dict[str, dict[str, _Line]] = defaultdict(dict)
        self._nicknames: dict[str, tuple[str, float, str]] = {}
        self._totals: dict[str, tuple[int, int, int]] = {}

    def has(self, game_id: str, moves: int, score: int) -> bool:
        return (game_id, moves, score) in self._known

    def update(self) -> None:
        """Take in what another window has added."""
        gathered = self._class.gathered
        names = set(os.listdir(gathered)) if gathered.exists() else set()  # noqa: PTH208 (quicker)
        if not self._hand_ins <= names:
            self._forget_all()
        for name in sorted(names - self._hand_ins):
            if not is_litter(Path(name)):
                self.add(name)

    def add(self, name: str, reading: Reading | None = None) -> None:
        """`reading` spares it the reading of a hand-in whose games are at hand."""
        files = find_files([self._class.gathered / name])
        stats = [file.stat() for file in files]
        # A sheet's row keeps the nickname that it was sent under, however late it is fetched.
        exports = (file for file in files if file.name != SHEET_ROWS_FILE)
        saved_at = max((file.stat().st_mtime for file in exports), default=0)
        lines, problems = self._lines_of(
            name, [(each.st_size, each.st_mtime) for each in stats], reading
        )
        self._hand_ins.add(name)
        self.problems += problems
        for line in lines:
            self._known.add((line.game_id, line.moves, line.score))
            if len(line.game_id) >= _RANDOM_ID:
                self.file_names.add(f"{line.game_id}.csv")
            if line.is_rescue:  # It is known now, and counts in no figure.
                continue
            own, game = self._games[line.pupil], line.game_id + line.opening
            if game not in own or line.moves > own[game].moves:
                own[game] = line
            self._totals.pop(line.pupil, None)
            # The nickname on their latest game, in its latest copy.
            nickname = line.played_at, saved_at, line.nickname
            self._nicknames[line.pupil] = max(nickname, self._nicknames.get(line.pupil, nickname))

    def _lines_of(
        self, name: str, stamp: _Stamp, reading: Reading | None
    ) -> tuple[list[_Line], list[str]]:
        path = self._class.home / "register" / f"{name}.json"
        with suppress(OSError, ValueError):
            kept_stamp, lines, problems = msgspec.json.decode(path.read_bytes(), type=_Kept)
            if kept_stamp == stamp:
                return lines, problems
        reading = reading or read_tolerantly([self._class.gathered / name])
        lines = [_Line.of(game) for game in reading.records if game.identity.source != AI]
        problems = reading.brief_problems
        if by_ai := len(reading.records) - len(lines):
            problems.append(f"Games that an AI played are left out: {by_ai:,}")
        with suppress(OSError):  # It can be read again.
            path.parent.mkdir(exist_ok=True)
            content = json.dumps([stamp, lines, problems]).encode()
            write_bytes(path, content, or_beside=False, make_folder=False)
        return lines, problems

    def pupils(self) -> list[Pupil]:
        """Under the names that the teacher gave them."""
        for key in self._games.keys() - self._totals.keys():
            games = self._games[key].values()
            usable = sum(game.score >= MIN_SCORE and game.moves > TRIM for game in games)
            self._totals[key] = len(games), usable, max(game.score for game in games)
        names = {key: nickname for key, (_, _, nickname) in self._nicknames.items()}
        with suppress(UnreadableSettings):
            names |= {key: name for key, name in read_nicknames().items() if key in names}
        names |= {key: name for key, name in self._class.names.items() if key in names}
        return [Pupil(key, label, *self._totals[key]) for key, label in labels_for(names).items()]
