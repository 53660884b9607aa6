"""Players that follow fixed rules, as yardsticks and as teachers."""

from functools import cache

import numpy as np

from plumbing.errors import InputError
from snake_engine.boards import Boards
from snake_engine.observations import FEATURES, per_turn
from snake_engine.rules import Direction


class Greedy:
    """Takes the shortest path to the food, unless that leads into a space too small to leave."""

    name = "greedy"

    def act(self, boards: Boards) -> np.ndarray:
        return boards.directions(_greedy_turns(FEATURES(boards)))


def _greedy_turns(features: np.ndarray) -> np.ndarray:
    fatal, room, escape, shortest = per_turn(features)
    straight = np.array([0, 1e-5, 0])
    # Each weight outweighs all that follow it.
    merit = -8 * fatal + 4 * escape + 2 * shortest + room + straight
    return merit.argmax(axis=1)


class Daydreamer:
    """Plays like greedy while it pays attention. Otherwise it goes straight on, if that is safe."""

    def __init__(self, name: str, attention: float) -> None:
        self.name, self._attention = name, attention

    def act(self, boards: Boards) -> np.ndarray:
        features = FEATURES(boards)
        _, _, escape, _ = per_turn(features)
        dreaming = (escape[:, 1] > 0) & (boards.dice() >= self._attention)
        attentive = boards.directions(_greedy_turns(features))
        return np.where(dreaming, boards.state["heading"], attentive)


class Cycle:
    """Follows one closed path through every cell. It always wins, slowly."""

    name = "cycle"

    def act(self, boards: Boards) -> np.ndarray:
        ways = _hamiltonian_cycle(boards.rules.width, boards.rules.height)
        return ways[boards.state["head_y"], boards.state["head_x"]]


class Random:
    """Turns left, goes straight or turns right, with equal chances."""

    name = "random"

    def act(self, boards: Boards) -> np.ndarray:
        return boards.directions((3 * boards.dice()).astype(int))


class NoCycleError(InputError):
    """The cycle player was given a board that has no cycle."""


@cache
def _hamiltonian_cycle(width: int, height: int) -> np.ndarray:
    """The direction to take from each cell, chosen so that a new snake can join in safely."""
    up, right, down, left = Direction
    if height % 2 == 0:
        ways = _comb(width, height, along=right, back=left, onward=down, home=up)
        if ways[height // 2, width // 2] == right:
            return ways
        return _comb(width, height, along=right, back=left, onward=up, home=down)[::-1]
    if width % 2 == 0:
        return _comb(height, width, along=down, back=up, onward=right, home=left).T
    raise NoCycleError(
        f"cycle cannot play on {width}x{height}: with two odd sides, it has no Hamiltonian cycle"
    )


def _comb(length: int, lanes: int, *, along: int, back: int, onward: int, home: int) -> np.ndarray:
    """To and fro along an even number of lanes, then home by their first cells."""
    ways = np.empty((lanes, length), np.int8)
    ways[0::2], ways[0::2, -1] = along, onward
    ways[1::2], ways[1:-1:2, 1] = back, onward
    ways[1:, 0] = home
    return ways
