"""Players that follow fixed rules, as yardsticks and as teachers."""

from functools import lru_cache

import numpy as np

from models.cycles import find_cycle
from models.player import WrongBoard
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import FEATURES, per_turn

_CHANCE_OF_EACH_WHIM = 0.1


class Greedy:
    """Takes the shortest path to the food, unless that leads into a space too small to leave."""

    name = "greedy"

    def act(self, boards: Boards) -> np.ndarray:
        whims = _whims(boards) if boards.rules.maze else 0
        return boards.directions(_greedy_turns(FEATURES(boards), whims))


def _whims(boards: Boards) -> np.ndarray:
    """(boards, turns) 1 for a turn drawn at random, now and then, once a snake is hungry.

    In a maze, the shortest way can lead round a wall and back to the same position for ever.
    """
    is_hungry = boards.state["hunger"] > boards.rules.cells // 4
    drawn = (boards.dice() / _CHANCE_OF_EACH_WHIM).astype(int)
    return np.asarray(is_hungry[:, None] & (drawn[:, None] == np.arange(len(TURNS))))


def _greedy_turns(features: np.ndarray, whims: np.ndarray | int = 0) -> np.ndarray:
    fatal, room, escape, shortest = per_turn(features)
    straight = np.array([0, 1e-5, 0])
    # Each weight outweighs all that follow it.
    merit = -16 * fatal + 8 * escape + 4 * whims + 2 * shortest + room + straight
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
        rules, xs, ys = boards.rules, boards.state["head_x"], boards.state["head_y"]
        if not rules.has_random_mazes:
            return _cycle_in(rules.walls.tobytes(), rules.width, rules.height)[ys, xs]
        cycles = (_cycle_in(walls.tobytes(), rules.width, rules.height) for walls in boards.walls())
        return np.array([ways[y, x] for ways, x, y in zip(cycles, xs, ys, strict=True)], np.int8)


class Random:
    """Turns left, goes straight or turns right, with equal chances."""

    name = "random"

    def act(self, boards: Boards) -> np.ndarray:
        return boards.directions((3 * boards.dice()).astype(int))


@lru_cache(maxsize=2048)
def _cycle_in(walls: bytes, width: int, height: int) -> np.ndarray:
    ways = find_cycle(np.frombuffer(walls, bool).reshape(height, width))
    if ways is not None:
        return ways
    if any(walls):
        raise WrongBoard("cycle cannot play in a maze that is not made of 2x2 blocks")
    raise WrongBoard(
        f"cycle cannot play on {width}x{height}: with two odd sides, it has no Hamiltonian cycle"
    )
