"""What an observation is, and how a batch of boards is observed."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import inf, prod
from typing import Any, Self

import numpy as np

from snake_engine.boards import Boards
from snake_engine.rules import Rules
from snake_engine.stepping import KernelRules

_BOARDS_FOR_A_THREAD = 2048  # Fewer are observed before a thread has started.


@dataclass(frozen=True)
class Observation:
    """One way of turning boards into numbers. Model files refer to it by name."""

    name: str
    shape: tuple[int, ...]
    write: Callable[[np.ndarray, np.ndarray, KernelRules, np.ndarray], None]
    """Fills `out`, given `(boards.state, boards.entered, rules, out)`. All of it."""
    bounds: tuple[float, float] = (-inf, inf)
    columns: tuple[str, ...] = ()
    """What the planes, or else the numbers along the last axis, mean. Names repeat."""
    turned: bool = True
    """Whether it faces the heading, so that the moves to choose from are turns."""
    whole_board: bool = False
    """Whether the board's height and width follow `shape`, so that a model fits only one size."""
    flooded: bool = False
    """Whether flood fills tell it of the regions that the turns lead into."""
    picture: tuple[int, ...] = ()
    """Where a flat row ends in planes that a network can convolve: (planes, rows, columns)."""

    @classmethod
    def of(
        cls, name: str, shape: tuple[int, ...], observe: Callable[[Boards], Any], **options: Any
    ) -> Self:
        """From a plain function that returns a row for each board."""

        def write(
            state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray
        ) -> None:
            whole = Rules(*rules[:3], bool(rules.tail_kills), rules.hunger_limit, rules.max_steps)
            if np.shape(seen := observe(Boards(whole, state, entered))) != out.shape:
                raise ValueError(f"{name} gave the shape {np.shape(seen)}, not {out.shape}")
            out[:] = seen

        return cls(name, shape, write, **options)

    def shape_on(self, rules: Rules) -> tuple[int, ...]:
        return (*self.shape, rules.height, rules.width) if self.whole_board else self.shape

    def __call__(self, boards: Boards, out: np.ndarray | None = None) -> np.ndarray:
        """Observe every board, into `out` if given: float32 of shape (boards, *shape)."""
        shape = len(boards), *self.shape_on(boards.rules)
        if out is None:
            out = np.empty(shape, np.float32)
        elif out.shape != shape or out.dtype != np.float32 or not out.flags.c_contiguous:
            raise ValueError(f"out must be a contiguous float32 array of shape {shape}")
        state, entered, rules = boards.for_kernels
        if len(boards) < 2 * _BOARDS_FOR_A_THREAD:
            self.write(state, entered, rules, out)
            return out
        threads = min(os.cpu_count() or 1, len(boards) // _BOARDS_FOR_A_THREAD)
        states, grids, outs = (np.array_split(array, threads) for array in (state, entered, out))
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(self.write, states, grids, [rules] * threads, outs))
        return out

    def with_history(self, boards: Boards, positions: int) -> np.ndarray:
        """The observations of the last few positions, newest first, joined along axis 1."""
        if positions == 1:
            return self(boards)
        return np.concatenate([self(each) for each in boards.recent(positions)], axis=1)


def joined(name: str, *parts: Observation) -> Observation:
    """One flat row that holds each part in turn."""

    def write(state: np.ndarray, entered: np.ndarray, rules: KernelRules, out: np.ndarray) -> None:
        first = 0
        for part in parts:
            part.write(state, entered, rules, own := np.empty((len(out), *part.shape), np.float32))
            width = prod(part.shape)
            out[:, first : (first := first + width)] = own.reshape(len(out), width)

    least, most = zip(*(part.bounds for part in parts), strict=True)
    shape, turned = (sum(prod(part.shape) for part in parts),), all(part.turned for part in parts)
    picture = parts[-1].shape if len(parts[-1].shape) == 3 else parts[-1].picture
    columns = tuple(name for part in parts for name in _name_each_number(part))
    flooded, bounds = any(part.flooded for part in parts), (min(least), max(most))
    return Observation(name, shape, write, bounds, columns, turned, False, flooded, picture)


def _name_each_number(part: Observation) -> list[str]:
    if len(part.shape) == 3 and part.columns:
        return np.repeat(part.columns, prod(part.shape[1:])).tolist()
    return np.resize(part.columns or [part.name], prod(part.shape)).tolist()
