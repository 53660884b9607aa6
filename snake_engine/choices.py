"""`details` rearranged into a row for each turn, as the snake would see it after that turn.

One model can then judge all three, so a lesson about turning left holds for going straight too.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from snake_engine import views
from snake_engine.facing import REACH, WINDOW
from snake_engine.stepping import KernelRules


class _Column(NamedTuple):
    """A number of `details`, times a scale, plus a constant."""

    source: int
    scale: int = 1
    constant: int = 0


Columns = dict[str, _Column]


def _plain(turn: int) -> Columns:
    """So few that people's games cover every case, and the same on a board of any size."""
    return {
        "which turn": _Column(0, scale=0, constant=turn - 1),
        "is fatal": _Column(views.FATAL + turn),
        "room": _Column(views.ROOM + turn),
        "can escape": _Column(views.ESCAPE + turn),
        "shortest way to food": _Column(views.SHORTEST + turn),
        "cuts its region": _Column(views.CUTS + turn),
    }


_OF_THE_TURN = {
    "loses the tail": views.LOSES_TAIL,
    "near food": views.NEAR_FOOD,
    "region's size": views.SIZE,
    "region is odd": views.ODD_SIZE,
    "region's wait": views.WAIT,
    "cells cut off": views.CUT_SIZE,
    "wait added by the cut": views.CUT_WAIT,
    "odd pieces made": views.CUT_ODD,
    "food's added wait": views.CUT_FOOD_WAIT,
    "eats": views.EATS,
    "open sides": views.OPEN_SIDES,
}
_OF_THE_BOARD = {
    "regions": views.REGIONS,
    "odd regions": views.ODD_REGIONS,
    "mean wait": views.MEAN_WAIT,
    "food's room": views.FOOD_ROOM,
    "food's wait": views.FOOD_WAIT,
    "lane": views.LANE,
    "length": views.LENGTH,
    "hunger": views.HUNGER,
}
_PLACES = {"opening": views.GATE_PLACE, "tail": views.TAIL_PLACE, "food": views.FOOD_PLACE}


def _detailed(turn: int) -> Columns:
    columns = _plain(turn)
    columns |= {name: _Column(first + turn) for name, first in _OF_THE_TURN.items()}
    columns |= {name: _Column(source) for name, source in _OF_THE_BOARD.items()}
    for quarter, way in enumerate(("ahead", "right", "behind", "left")):
        side = (quarter + turn - 1) % 4
        columns[f"wall {way}"] = _Column(views.GAPS + side)
        columns[f"parity of wall {way}"] = _Column(views.GAP_PARITY + side)
        if quarter < 2:
            for name, place in _PLACES.items():
                columns[f"{name} {way}"] = _Column(place + side % 2, scale=1 if side < 2 else -1)
    window = np.rot90(np.arange(WINDOW**2).reshape(WINDOW, WINDOW), turn - 1)
    for ahead in range(-1, 4):
        for right in range(-2, 3):
            source = views.CELLS_AROUND + window[REACH - ahead, REACH + right]
            columns[f"cell {ahead} ahead, {right} right"] = _Column(int(source))
    return columns


class Table:
    """Where each number of the three rows comes from."""

    def __init__(self, columns_of: Callable[[int], Columns]) -> None:
        self.names = tuple(columns_of(0))
        rows = np.array([list(columns_of(turn).values()) for turn in range(3)])
        self.sources = rows[..., 0]
        self._scales, self._constants = rows[..., 1:].astype(np.float32).transpose(2, 0, 1).copy()

    def write(
        self, state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
    ) -> None:
        details = np.empty((len(state), views.DETAILS), np.float32)
        views.write_vectors(state, entered, rules, details)
        np.multiply(details.take(self.sources, axis=1), self._scales, out=out)
        out += self._constants


PLAIN, DETAILED = Table(_plain), Table(_detailed)
