"""Plays a game again from its seed and actions, which is all that needs keeping while it runs."""

from collections.abc import Iterator

import numpy as np

from snake_engine.boards import Boards
from snake_engine.compiling import kernel
from snake_engine.rules import Rules
from snake_engine.stepping import KernelRules, step

_STRETCH = 1024


def replay(rules: Rules, seed: int, actions: np.ndarray) -> Iterator[tuple[Boards, np.ndarray]]:
    """Yield a stretch of moves at a time: the boards before them, and the states after them."""
    actions = np.asarray(actions, np.int8) & 3
    game = Boards.start(rules, [seed])
    for first in range(0, len(actions), _STRETCH):
        stretch = actions[first : first + _STRETCH]
        before = game.select(np.zeros(len(stretch), int))
        _film(*game.for_kernels, stretch, before.state, before.entered)
        yield before, np.concatenate([before.state[1:], game.state])


@kernel
def _film(
    state: np.ndarray,
    entered: np.ndarray,
    rules: KernelRules,
    actions: np.ndarray,
    states_seen: np.ndarray,
    entered_seen: np.ndarray,
) -> None:
    for move in range(len(actions)):
        states_seen[move] = state[0]
        for cell in range(entered.shape[1]):
            entered_seen[move, cell] = entered[0, cell]
        step(state, entered, rules, actions[move : move + 1])
