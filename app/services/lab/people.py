"""Whose games the lab can learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from app.services.settings.person import Person
from data.classes.classroom import Classroom
from data.games import Game, most_played_board
from data.people import by_person, key_of
from data.reading import Reading, read_games, read_own_games
from models.arena import Purpose, game_seeds, play
from models.catalog import SCRIPTED
from snake_engine.rules import Rules
from training.imitation.likeness import Habits, Tally

_SCRIPT, _SCRIPTED_GAMES = "greedy", 60


@dataclass(frozen=True)
class Teacher:
    key: str
    name: str
    records: list[Game]
    """Their games and rescues."""
    is_usual: bool
    """Whether they are ticked until someone says otherwise."""

    @cached_property
    def habits(self) -> Habits:
        return Tally(game for game in self.records if not game.is_rescue).habits


@dataclass(frozen=True)
class Gathered:
    teachers: list[Teacher]
    unread: list[str]


def on_this_computer(everyone: Sequence[Person], present: str, files: Sequence[Path]) -> Gathered:
    teachers, unread = [], []
    for person in everyone:
        own, is_present = read_own_games(person.player_id, person.name), person.player_id == present
        if own.games:
            teachers.append(Teacher(person.player_id, person.name, own.records, is_present))
        if is_present:
            unread += own.brief_problems
    handed = read_games(path for path in files if path.exists())
    here = {game.identity.game_id for teacher in teachers for game in teacher.records}
    handed.keep(game for game in handed.records if game.identity.game_id not in here)
    teachers += _teachers_in(handed, {})
    return Gathered(_with_script(teachers), unread + handed.brief_problems)


def in_class(classroom: Classroom) -> Gathered:
    reading = classroom.games()
    return Gathered(_with_script(_teachers_in(reading, classroom.names)), reading.brief_problems)


def _teachers_in(reading: Reading, names: dict[str, str]) -> list[Teacher]:
    people = by_person(reading.records, names).items()
    return [Teacher(f"from files: {key_of(own[0])}", name, own, True) for name, own in people]


def _with_script(teachers: list[Teacher]) -> list[Teacher]:
    """Someone to mix with, for a pupil who is alone at a computer."""
    if games := [game for each in teachers if each.is_usual for game in each.records]:
        return [*teachers, script_on(most_played_board(games))]
    return teachers


@cache
def script_on(board: str) -> Teacher:
    games, seeds = list[Game](), game_seeds(Purpose.TRAINING, 0, _SCRIPTED_GAMES)
    play(SCRIPTED[_SCRIPT], Rules.parse(board), seeds, on_game=games.append)
    return Teacher(_SCRIPT, "Greedy (scripted)", games, False)
