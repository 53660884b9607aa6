"""Lets some AIs try a maze. It is work for a `Job`."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.services.jobs import Reporter
from app.services.roster import Listed
from data.games import Game
from models.arena import play
from models.catalog import find_player
from models.player import WrongBoard
from plumbing.errors import InputError
from snake_engine.rules import Rules

GAMES, MOST_AIS = 20, 8
USUAL_AIS = ("dqn", "dqn-board", "greedy")


@dataclass(frozen=True)
class Attempt:
    ai: Listed
    game: Game
    """The first of its games."""
    wins: int


@dataclass(frozen=True)
class Attempts:
    made: list[Attempt]
    left_out: list[str]
    """Why each of the other AIs cannot play there."""


def try_maze(reporter: Reporter, rules: Rules, ais: Sequence[Listed]) -> Attempts:
    """All meet the same food. One game would be mostly luck, so each plays several."""
    seeds = np.array([secrets.randbits(64) for _ in range(GAMES)], np.uint64)
    attempts = Attempts([], [])
    for number, ai in enumerate(ais):
        reporter.say(f"{ai.title} plays {GAMES} games.")
        reporter.advance(number / len(ais))
        games: list[Game] = []
        try:
            scores = play(find_player(ai.key), rules, seeds, on_game=games.append)
            attempts.made.append(Attempt(ai, games[0], scores.endings.get("win", 0)))
        except WrongBoard as error:
            attempts.left_out.append(str(error))
    if not attempts.made:
        raise InputError(attempts.left_out[0])
    return attempts
