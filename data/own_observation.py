"""Finds an observation by its name: one of ours, or `module:factory` in the user's own code."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from plumbing.flags import require_one_of
from plumbing.own_code import OWN, OwnCode, names_code
from snake_engine.boards import Boards
from snake_engine.observations import OBSERVATIONS, Observation
from snake_engine.rules import Rules


def observation_named(name: str) -> Observation:
    """Only for a name that the user gave. One from a file must never cause an import."""
    if names_code(name):
        return own_observation(name)
    require_one_of([*OBSERVATIONS, OWN], "observation", name)
    return OBSERVATIONS[name]


@dataclass(frozen=True, kw_only=True)
class _OwnObservation(Observation):
    """Its shape on each board is found by trying it."""

    shapes: Callable[[int, int], tuple[int, ...]]

    def shape_on(self, rules: Rules) -> tuple[int, ...]:
        return self.shapes(rules.width, rules.height)


@cache
def own_observation(name: str) -> Observation:
    """The factory returns a function from boards to an array with a row for each."""
    code = OwnCode(name)
    function = code.make_function("the boards")

    @cache
    def shape_on(width: int, height: int) -> tuple[int, ...]:
        return function(Boards.start(Rules(width, height), range(5))).shape[1:]

    def observe(boards: Boards) -> np.ndarray:
        seen, row = function(boards.copy()), shape_on(boards.rules.width, boards.rules.height)
        fits = seen.shape == (len(boards), *row) and seen.ndim > 1 and seen.size > 0
        return code.require_numbers(seen, fits, "rows of finite numbers, one for each board")

    shape = observe(Boards.start(Rules(), range(2))).shape[1:]
    fixed = shape != shape_on(9, 11)
    return _OwnObservation.of(
        name, shape, observe, turned=False, whole_board=fixed, shapes=shape_on
    )
