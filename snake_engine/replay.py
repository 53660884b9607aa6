"""Plays a game again from its seed and actions, which is all that needs keeping while it runs."""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.compiling import kernel
from snake_engine.rules import Rules
from snake_engine.stepping import KernelRules, step


def replay(rules: Rules, seed: int, actions: np.ndarray) -> tuple[str, np.ndarray]:
    """The first body, and the state at the start and after each action."""
    game = Boards.start(rules, [seed])
    [body], states = game.bodies(), game.state.repeat(len(actions) + 1)
    _film(*game.for_kernels, np.asarray(actions, np.int8) & 3, states)
    return body, states


@kernel
def _film(
    state: np.ndarray,
    entered: np.ndarray,
    rules: KernelRules,
    actions: np.ndarray,
    states: np.ndarray,
) -> None:
    for move in range(len(actions)):
        step(state, entered, rules, actions[move : move + 1])
        states[move + 1] = state[0]
