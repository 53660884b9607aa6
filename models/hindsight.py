"""Looks back over a game: where it was lost, and where a model would have played otherwise."""

from typing import NamedTuple

import numpy as np

from data.games import Game, in_chunks
from models.learned import LearnedPlayer
from snake_engine.boards import Boards
from snake_engine.escape import NONE_FOUND, way_out
from snake_engine.rules import Result

FURTHEST_BACK = 300


class Mistake(NamedTuple):
    move: int
    """How many moves had been made at the last position from which the snake could survive."""
    way_out: int
    """A direction that would have saved it. If it took that one, new food then blocked it."""


def find_mistake(game: Game) -> Mistake | None:
    """For a game that ended in a crash. None if the search finds no way out that far back."""
    for move in range(len(game) - 1, max(-1, len(game) - 1 - FURTHEST_BACK), -1):
        if (way := int(way_out(game.boards(np.array([move])))[0])) != NONE_FOUND:
            return Mistake(move, way)
    return None


def crashed(game: Game) -> bool:
    return game.steps["result"][-1] in (Result.WALL, Result.SELF)


def are_safe(boards: Boards) -> np.ndarray:
    """Whether each snake has won, or is alive and has a way out."""
    safe, alive = boards.state["result"] == Result.WIN, ~boards.state["over"]
    safe[alive] = way_out(boards.select(alive)) != NONE_FOUND
    return np.asarray(safe)


def got_out(rescue: Game) -> bool:
    """Whether it left the snake safe. Food that its last move made appear is not on record."""
    boards = rescue.boards(np.array([len(rescue) - 1]))
    boards.state["hunger"] = 0  # People never starve.
    boards.step(rescue.steps["action"][-1:])
    return bool(are_safe(boards)[0])


def disagreements(game: Game, player: LearnedPlayer) -> np.ndarray:
    """The moves at which the model's highest output is not for the direction that was taken."""
    found = []
    for moves in in_chunks(np.arange(len(game))):
        boards = game.boards(moves, player.card.history)
        best = player.outputs(boards).argmax(axis=1)
        turns = best if player.card.actions == "turns" else boards.turns(best)
        found.append(moves[turns != boards.turns(game.steps["action"][moves])])
    moves = np.concatenate(found)
    return moves[moves >= game.takeover]  # Those before a rescue were a clone's.
