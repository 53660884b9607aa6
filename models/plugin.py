"""A player or an observation from the user's own code."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from models.own_code import OwnCode
from snake_engine.boards import Boards
from snake_engine.observations import Observation
from snake_engine.rules import Rules


class PluginPlayer:
    """The factory returns a function from boards to directions."""

    def __init__(self, name: str) -> None:
        self.name, self._code = name, OwnCode(name)
        self._act = self._code.make_function("the boards")

    def act(self, boards: Boards) -> np.ndarray:
        actions = self._act(boards.select(np.arange(len(boards))))  # It cannot alter a copy.
        whole = actions.shape == (len(boards),) and actions.dtype.kind in "iu"
        if not whole or np.any(actions >> 2):
            duty = f"give a direction from 0 to 3 for each of {len(boards)} boards"
            raise self._code.refusal(duty, actions)
        return actions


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
