"""The pairs of games for "Person or twin?"."""

import random
import secrets
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from app.services.jobs import Tell
from data.classes.classroom import Classroom
from data.games import Game, Identity
from models.player import Player
from plumbing.errors import InputError


class Riddle(NamedTuple):
    pupil: str
    games: Sequence[Game]
    """The left one and the right one."""
    person: int


def set_riddles(tell: Tell, classroom: Classroom) -> None:
    """Tells a `Riddle` for each pupil who has finished a game worth watching, in a random order."""
    from training.imitation.demonstrations import TooLittlePlay
    from training.tournament import contest

    pupils, told = list(classroom.pupils().items()), False
    for name, own in random.sample(pupils, len(pupils)):
        # Both games pass the same test, so that neither is known by its score alone.
        if worth := [game for game in own if game.is_finished and _is_worth_watching(game)]:
            shown = random.choice(worth)
            report = contest.clone_of(
                own, {"preset": "twin", "board": shown.rules.size, "games": 1}
            )
            if isinstance(report, TooLittlePlay):
                continue
            twin = report.trained.clone.player()
            tries = (_from_the_start_of(shown, twin) for _ in range(50))
            if twins := next(filter(_is_worth_watching, tries), None):
                person, told = random.randrange(2), True
                tell(Riddle(name, (twins, shown) if person else (shown, twins), person))
    if not told:
        raise InputError("Nobody has finished a game with a score of 2 or more yet.")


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
