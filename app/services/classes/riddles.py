"""The pairs of games for "Person or twin?"."""

import random
import secrets
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from app.services.jobs import Job, Reporter
from data.classes.classroom import Classroom
from data.games import Game, Identity
from models.player import Player
from plumbing.errors import InputError
from training.imitation.settings import preset


class Riddle(NamedTuple):
    pupil: str
    games: Sequence[Game]
    """The left one and the right one."""
    person: int
    """Which of them is the pupil's."""


class Riddles:
    """Later rounds' twins are trained while the room looks at this one."""

    def __init__(self, classroom: Classroom) -> None:
        self._class, self._waiting = classroom, deque[Riddle]()
        self.job = Job(_make_riddles, classroom)

    def update(self) -> None:
        self._waiting += self.job.poll()

    def next_riddle(self) -> Riddle | None:
        """None while there is none ready. After the last pupil it begins again."""
        if self._waiting:
            return self._waiting.popleft()
        if self.job.has_result:
            self.job = Job(_make_riddles, self._class)
        return None


def _make_riddles(reporter: Reporter[Riddle], classroom: Classroom) -> None:
    """One for each pupil who has finished a game worth watching, in a random order."""
    pupils, has_any = list(classroom.pupils().items()), False
    for name, own in random.sample(pupils, len(pupils)):
        if riddle := _riddle_for(name, own):
            reporter.send(riddle)
            has_any = True
    if not has_any:
        raise InputError("Nobody has finished a game with a score of 2 or more yet.")


def _riddle_for(name: str, own: list[Game]) -> Riddle | None:
    from training.imitation.demonstrations import TooLittlePlay
    from training.tournament.contest import clone_of

    # Both games pass the same test, so that neither is known by its score alone.
    candidates = [game for game in own if game.is_finished and _is_worth_watching(game)]
    if not candidates:
        return None
    real = random.choice(candidates)
    report = clone_of(own, replace(preset("twin"), board=real.rules.board, games=1))
    if isinstance(report, TooLittlePlay):
        return None
    twin = report.trained.clone.player()
    tries = (_from_the_start_of(real, twin) for _ in range(50))
    if not (imitated := next(filter(_is_worth_watching, tries), None)):
        return None
    return random.choice([Riddle(name, (real, imitated), 0), Riddle(name, (imitated, real), 1)])


def _is_worth_watching(game: Game) -> bool:
    return game.score >= 2 and game.ending != "starved"


def _from_the_start_of(game: Game, player: Player) -> Game:
    """Games from other programs begin elsewhere, which would give the twin away."""
    boards = game.boards(np.array([0]))
    boards.state["seed"] = secrets.randbits(64)
    [body], states = boards.bodies(), [boards.state.copy()]
    while not boards.state["over"][0] and len(states) < 2 * game.rules.cells**2:
        boards.step(player.act(boards))
        states.append(boards.state.copy())
    return Game.from_states(Identity(), game.rules, body, np.concatenate(states))
