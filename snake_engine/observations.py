"""What a player can be shown of a board. Each describes the present board and nothing more."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from snake_engine import prior_views, views
from snake_engine.boards import Boards

_BOARDS_FOR_A_THREAD = 2048  # Fewer are observed before a thread has started.


@dataclass(frozen=True)
class Observation:
    """One way of turning boards into numbers. Model files refer to it by name."""

    name: str
    shape: tuple[int, ...]
    write: Callable[..., None]
    blanked: tuple[int, int] | None = None
    """A range of columns that is set to 0."""

    def __call__(self, boards: Boards, out: np.ndarray | None = None) -> np.ndarray:
        """Observe every board, into `out` if given: float32 of shape (boards, *shape)."""
        out = _output(out, (len(boards), *self.shape))
        _write_on_all_cores(self.write, boards, out)
        if self.blanked:
            out[:, slice(*self.blanked)] = 0
        return out


FEATURES = Observation("features", (views.FEATURES,), views.write_vectors)
DETAILS = Observation("details", (views.DETAILS,), views.write_vectors)
NO_FLOOD_FILL = Observation(
    "no_flood_fill", DETAILS.shape, DETAILS.write, blanked=(views.ROOM, views.FOOD_PLACE)
)
PLANES = Observation("planes", (views.PLANES, views.WINDOW, views.WINDOW), views.write_planes)
COPYCONDA = Observation("copyconda", (7,), prior_views.write_copyconda)
TUTORIAL = Observation("tutorial", (8,), prior_views.write_tutorial)

OBSERVATIONS = {
    each.name: each for each in (FEATURES, DETAILS, NO_FLOOD_FILL, PLANES, COPYCONDA, TUTORIAL)
}


def grid(boards: Boards, out: np.ndarray | None = None) -> np.ndarray:
    """(boards, 5, height, width) whole boards: body, head, tail, food, and the body's order."""
    out = _output(out, (len(boards), 5, boards.rules.height, boards.rules.width))
    _write_on_all_cores(views.write_grid, boards, out.reshape(len(boards), 5, boards.rules.cells))
    return out


def per_turn(observed: np.ndarray) -> np.ndarray:
    """Split `features` or `details` into fatal, room, escape and shortest, each (boards, 3)."""
    return observed[:, views.FATAL : views.FEATURES].reshape(-1, 4, 3).swapaxes(0, 1)


def _output(out: np.ndarray | None, shape: tuple[int, ...]) -> np.ndarray:
    if out is None:
        return np.empty(shape, np.float32)
    if out.shape != shape or out.dtype != np.float32 or not out.flags.c_contiguous:
        raise ValueError(f"out must be a contiguous float32 array of shape {shape}")
    return out


def _write_on_all_cores(write: Callable[..., None], boards: Boards, out: np.ndarray) -> None:
    state, entered, rules = boards.for_kernels
    if len(boards) < 2 * _BOARDS_FOR_A_THREAD:
        write(state, entered, rules, out)
        return
    threads = min(os.cpu_count() or 1, len(boards) // _BOARDS_FOR_A_THREAD)
    states, grids, outs = (np.array_split(array, threads) for array in (state, entered, out))
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(write, states, grids, [rules] * threads, outs))
