"""`details` rearranged into a row for each turn, as the snake would see it after that turn.

One model can then judge all three, so what it learns of left turns holds for going straight too.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from snake_engine.observations import details
from snake_engine.observations.facing import REACH, WINDOW
from snake_engine.observations.observation import Observation
from snake_engine.stepping import KernelRules


class _Column(NamedTuple):
    """A number of `details`, times a scale, plus a constant."""

    source: int
    scale: int = 1
    constant: int = 0


type Columns = dict[str, _Column]


def _plain(turn: int) -> Columns:
    """So few that people's games cover every case, and the same on a board of any size."""
    return {
        "which turn": _Column(0, scale=0, constant=turn - 1),
        "is fatal": _Column(details.FATAL + turn),
        "room": _Column(details.ROOM + turn),
        "can escape": _Column(details.ESCAPE + turn),
        "shortest way to food": _Column(details.SHORTEST + turn),
        "cuts its region": _Column(details.CUTS + turn),
    }


_OF_THE_TURN = {
    "loses the tail": details.LOSES_TAIL,
    "near food": details.NEAR_FOOD,
    "region's size": details.SIZE,
    "region is odd": details.ODD_SIZE,
    "region's wait": details.WAIT,
    "cells cut off": details.CUT_SIZE,
    "wait added by the cut": details.CUT_WAIT,
    "odd pieces made": details.CUT_ODD,
    "food's added wait": details.CUT_FOOD_WAIT,
    "eats": details.EATS,
    "open sides": details.OPEN_SIDES,
}
_OF_THE_BOARD = {
    "regions": details.REGIONS,
    "odd regions": details.ODD_REGIONS,
    "mean wait": details.MEAN_WAIT,
    "food's room": details.FOOD_ROOM,
    "food's wait": details.FOOD_WAIT,
    "lane": details.LANE,
    "length": details.LENGTH,
    "hunger": details.HUNGER,
}
_PLACES = {"opening": details.GATE_PLACE, "tail": details.TAIL_PLACE, "food": details.FOOD_PLACE}


def _detailed(turn: int) -> Columns:
    columns = _plain(turn)
    columns |= {name: _Column(first + turn) for name, first in _OF_THE_TURN.items()}
    columns |= {name: _Column(source) for name, source in _OF_THE_BOARD.items()}
    for quarter, way in enumerate(("ahead", "right", "behind", "left")):
        side = (quarter + turn - 1) % 4
        columns[f"wall {way}"] = _Column(details.GAPS + side)
        columns[f"parity of wall {way}"] = _Column(details.GAP_PARITY + side)
        if quarter < 2:
            for name, place in _PLACES.items():
                columns[f"{name} {way}"] = _Column(place + side % 2, scale=1 if side < 2 else -1)
    window = np.rot90(np.arange(WINDOW**2).reshape(WINDOW, WINDOW), turn - 1)
    for ahead in range(-1, 4):
        for right in range(-2, 3):
            source = details.CELLS_AROUND + window[REACH - ahead, REACH + right]
            columns[f"cell {ahead} ahead, {right} right"] = _Column(int(source))
    return columns


def _rearranged(name: str, columns_of: Callable[[int], Columns]) -> Observation:
    rows = np.array([list(columns_of(turn).values()) for turn in range(3)])
    sources = rows[..., 0]
    scales, constants = rows[..., 1:].astype(np.float32).transpose(2, 0, 1).copy()

    def write(state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray) -> None:
        whole = np.empty((len(state), details.DETAILS_WIDTH), np.float32)
        details.write_vectors(state, entered, rules, whole)
        np.multiply(whole.take(sources, axis=1), scales, out=out)
        out += constants

    return Observation(name, sources.shape, write, (-1, 1), tuple(columns_of(0)), flooded=True)


CHOICES = _rearranged("choices", _plain)
DETAILED_CHOICES = _rearranged("detailed_choices", _detailed)
