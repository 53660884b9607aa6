"""A line about each of a person's games. Only each file's ends are read, for speed."""

import csv
import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Self

from data.formats.cells import named, parse_game, whole
from data.formats.raw_games import Damage
from data.formats.step_table import COLUMNS, GAME_COLUMNS, PLAY_COLUMNS, STEP_COLUMNS
from data.formats.unpacking import is_litter
from data.games import RESCUE, Game, Identity
from data.reading import read_games, read_tolerantly
from plumbing.errors import InputError
from plumbing.home import games_folder
from snake_engine.rules import MAX_COUNT, MAX_SIDE, Direction, Result, Rules

_LONGEST_ROW = MAX_SIDE**2 + MAX_SIDE**2 // 4 + 500  # A body, a maze and the rest.
_HEADERS = [  # As each release has written it.
    [*COLUMNS],
    [*GAME_COLUMNS, *STEP_COLUMNS, *PLAY_COLUMNS],
    [*GAME_COLUMNS, *STEP_COLUMNS],
]


@dataclass(frozen=True)
class Summary:
    """A game's identity and its last move."""

    identity: Identity
    rules: Rules
    moves: int
    score: int
    result: Result
    head: tuple[int, int]
    heading: int
    action: int
    source: Path | Game
    """Where the whole game is."""

    @classmethod
    def of(cls, game: Game) -> Self:
        x, y, heading, *_, action, result = game.steps[-1].tolist()
        about = game.identity, game.rules, len(game), game.score
        return cls(*about, Result(result), (x, y), heading, action, game)

    @property
    def is_rescue(self) -> bool:
        return self.identity.source == RESCUE

    @property
    def crashed(self) -> bool:
        return self.result in (Result.WALL, Result.SELF)

    @property
    def is_finished(self) -> bool:
        return self.result >= Result.WALL

    @property
    def local_time(self) -> datetime | None:
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(self.identity.played_at).astimezone()
        return None

    def load(self) -> Game:
        if isinstance(self.source, Game):
            return self.source
        reading = read_games([self.source])
        if not reading.records:
            raise InputError("".join(reading.brief_problems[:1]))
        return reading.records[0]


@dataclass
class History:
    games: list[Summary] = field(default_factory=list)
    """Newest first."""
    rescues: list[Summary] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_history(player_id: str) -> History:
    """Any file that is not as the recorder wrote it is read in full."""
    folder, others = games_folder(player_id), []
    games: dict[str, Summary] = {}
    for path in folder.glob("*"):
        try:
            summary = _from_the_ends(path)
            games[summary.identity.game_id] = summary
        except Damage, OSError, ValueError, csv.Error:
            if not is_litter(path):
                others.append(path)
    reading = read_tolerantly(others)
    more = [Summary.of(game) for game in reading.records if game.identity.game_id not in games]
    history = History(problems=reading.brief_problems)
    for game in sorted([*games.values(), *more], key=lambda game: game.identity.played_at)[::-1]:
        (history.rescues if game.is_rescue else history.games).append(game)
    return history


def _from_the_ends(path: Path) -> Summary:
    with path.open("rb") as file:
        header, first = file.readline(_LONGEST_ROW), file.readline(_LONGEST_ROW)
        file.seek(max(len(header), file.seek(0, os.SEEK_END) - 2 * _LONGEST_ROW))
        *_, before, last, rest = first, *file.read().rsplit(b"\r\n", 3)
    columns, *rows = csv.reader(line.decode() for line in (header, first, before, last))
    if rest or columns not in _HEADERS:
        raise Damage("it was cut short, or saved by another program")
    opening, previous, row = (dict(zip(columns, cells, strict=True)) for cells in rows)
    identity, rules = parse_game([row.get(name, "") for name in GAME_COLUMNS + PLAY_COLUMNS])
    step, result = whole("step", row["step"], MAX_COUNT), Result(named("", Result, row["result"]))
    in_order = (opening["step"], previous["step"]) == ("0", str(max(0, step - 1)))
    if not (
        in_order and path.stem.endswith(identity.game_id) and opening["game_id"] == row["game_id"]
    ):
        raise Damage("its rows were sorted, or joined to others")
    x, y, score = (whole(name, row[name]) for name in ("head_x", "head_y", "score"))
    if x >= rules.width or y >= rules.height:
        raise Damage("its snake is off the board")
    heading, action = (named(name, Direction, row[name]) for name in ("heading", "action"))
    score += result in (Result.FOOD, Result.WIN)
    return Summary(identity, rules, step + 1, score, result, (x, y), heading, action, path)
