"""The groups of features that a person's clone sees. `--without` takes some away."""

from collections.abc import Collection
from typing import Literal

import numpy as np

from snake_engine.observations import HABITS, HABITS_BY_TURN, PICTURES, Observation
from snake_engine.observations.habits import AHEAD

Sense = Literal["danger", "food", "walls", "room", "turns"]

OBSERVATIONS_WITH_SENSES = HABITS, HABITS_BY_TURN, PICTURES
COLUMNS: dict[Sense, tuple[str, ...]] = {
    "danger": (
        *("is fatal", "clear cells", "one clear cell", "body in the way", "open sides"),
        "blocked cells",
    ),
    "food": (
        *("shortest way to food", "shortest way when hungry", "eats", "nears the food"),
        *("food's distance that way", "food in line", "food one cell off line", "food's distance"),
        *("just ate", "ate a move ago", "hunger", "food's glow", "food's row and column"),
    ),
    "walls": ("cells to the wall", "hits the wall", "cells to the wall behind", "walls"),
    "room": ("is a dead end", "is tighter", "room given up", "cells cut off", "length"),
    "turns": (
        *("just turned", "turned a move ago", "moves since turning", "run before that turn"),
        *("just turned twice", "last turn", "last turn, if just made", "last turn, fading"),
        *("turn before", "turn before, fading", "heading", "recent path"),
    ),
}


def mask_for(observe: Observation, without: Collection[Sense], history: int) -> np.ndarray:
    """Of an observation's shape: 0 for each number that is taken away, and 1 for the rest."""
    hidden = {name for sense in without for name in COLUMNS[sense]}
    kept = np.array(
        [name.removeprefix(AHEAD) not in hidden for name in observe.columns], np.float32
    )
    are_planes = len(observe.shape) == 3
    mask = np.broadcast_to(kept[:, None, None] if are_planes else kept, observe.shape)
    return np.concatenate([mask] * history)
