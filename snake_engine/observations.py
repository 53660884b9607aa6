"""What a player can be shown of a board. Each describes the present board and nothing more."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from snake_engine import prior_views, views
from snake_engine.boards import Boards


@dataclass(frozen=True)
class Observation:
    """One way of turning boards into numbers. Model files refer to it by name."""

    name: str
    shape: tuple[int, ...]
    write: Callable[..., None]

    def __call__(self, boards: Boards, out: np.ndarray | None = None) -> np.ndarray:
        """Observe every board, into `out` if given: float32 of shape (boards, *shape)."""
        shape = (len(boards), *self.shape)
        if out is None:
            out = np.empty(shape, np.float32)
        elif out.shape != shape:
            raise ValueError(f"{self.name} needs an array of shape {shape}, not {out.shape}")
        self.write(*boards.for_kernels, out)
        return out


FEATURES = Observation("features", (views.FEATURES,), views.write_vectors)
DETAILS = Observation("details", (views.DETAILS,), views.write_vectors)
PLANES = Observation("planes", (views.PLANES, views.WINDOW, views.WINDOW), views.write_planes)
COPYCONDA = Observation("copyconda", (7,), prior_views.write_copyconda)
TUTORIAL = Observation("tutorial", (8,), prior_views.write_tutorial)

OBSERVATIONS = {each.name: each for each in (FEATURES, DETAILS, PLANES, COPYCONDA, TUTORIAL)}


def per_turn(observed: np.ndarray) -> np.ndarray:
    """Split `features` or `details` into fatal, room, escape and shortest, each (boards, 3)."""
    return observed[:, views.MOVES : views.FEATURES].reshape(-1, 3, 4).transpose(2, 0, 1)
