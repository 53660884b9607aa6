"""Measures how games are steered, to set a clone beside its person."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from data.games import Game
from snake_engine.rules import Result, Rules

STRAIGHT, RIGHT, _BACKWARD, LEFT = range(4)
EARLY_SCORE = 10
"""Steering counts below this score, so that a stronger player is judged on like boards."""


class Habit(NamedTuple):
    """One count as a share of another."""

    title: str
    part: str
    whole: str
    pattern: str = ".0%"

    def spell(self, value: float | None) -> str:
        return "-" if value is None else format(value, self.pattern)


HABITS = {
    "turns": Habit("moves that turn", "turns", "moves"),
    "left": Habit("turns to the left", "lefts", "turns"),
    "doubles": Habit("turns straight after another", "doubles", "turns"),
    "edge": Habit("moves along the wall", "by a wall", "moves"),
    "moves_per_food": Habit("moves for each food", "moves", "foods", ".1f"),
    "wall": Habit("crashes that hit a wall", "wall", "crashes"),
    "starved": Habit("games that starve", "starved", "games"),
}

type Habits = dict[str, float | None]
"""A value for each of HABITS, or None where there was nothing to count."""


def turns_of(directions: np.ndarray, headings: np.ndarray) -> np.ndarray:
    """Quarter turns clockwise. Going backward goes straight on, so it counts as that."""
    quarters = (directions - headings) % 4
    return np.where(quarters == _BACKWARD, STRAIGHT, quarters)


@lru_cache(maxsize=16)
def _by_a_wall(rules: Rules) -> np.ndarray:
    """(height, width) the cells beside the edge, or beside a wall of the maze."""
    walls = np.pad(rules.walls, 1, constant_values=True)
    return np.asarray(walls[:-2, 1:-1] | walls[2:, 1:-1] | walls[1:-1, :-2] | walls[1:-1, 2:])


class Tally:
    """Takes games one at a time, since an evaluation may play more than fit in memory."""

    def __init__(self, games: Iterable[Game] = ()) -> None:
        self._counts = Counter[str]()
        for game in games:
            self.add(game)

    def add(self, game: Game) -> None:
        steps, rules = game.steps[game.steps["score"] < EARLY_SCORE], game.rules
        turns, x, y = turns_of(steps["action"], steps["heading"]), steps["head_x"], steps["head_y"]
        turned = turns != STRAIGHT
        marks = {
            "turns": turned,
            "lefts": turns == LEFT,
            "doubles": turned[1:] & turned[:-1],
            "by a wall": _by_a_wall(rules)[y, x],
            "foods": steps["result"] == Result.FOOD,
        }
        self._counts.update({name: int(np.count_nonzero(mark)) for name, mark in marks.items()})
        self._counts.update({game.ending: 1, "games": 1, "moves": len(steps)})
        if game.ending in ("wall", "self"):
            self._counts["crashes"] += 1

    @property
    def habits(self) -> Habits:
        counts = self._counts
        return {
            name: counts[habit.part] / counts[habit.whole] if counts[habit.whole] else None
            for name, habit in HABITS.items()
        }
