"""Plays a game again from its seed and actions, which is all that needs keeping while it runs."""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.compiling import kernel
from snake_engine.rules import Rules
from snake_engine.stepping import KernelRules, food_cell, frees_in, on_board, step


def replay(
    rules: Rules, seed: int, actions: np.ndarray, foods: np.ndarray | None = None
) -> tuple[str, np.ndarray]:
    """The first body, and the state at the start and after each action.

    `foods`, the (x, y) of each food in turn, takes the place of the seed. One that does not lie on
    a free cell ends the game.
    """
    game = Boards.start(rules, [seed])
    [body], states = game.bodies(), game.state.repeat(len(actions) + 1)
    given = np.ascontiguousarray(np.empty((0, 2)) if foods is None else foods, np.int32)
    _record_states(*game.for_kernels, np.asarray(actions, np.int8) & 3, given, states)
    return body, states


@kernel
def _record_states(
    state: np.ndarray,
    entered: np.ndarray,
    rules: KernelRules,
    actions: np.ndarray,
    foods: np.ndarray,
    states: np.ndarray,
) -> None:
    board = state[0]
    for move in range(len(actions) + 1):
        if board.score < len(foods):
            board.food_x, board.food_y = foods[board.score]
            inside = on_board(rules, board.food_x, board.food_y)
            board.over |= not inside or frees_in(board, entered[0], food_cell(board, rules)) > 0
        states[move] = board
        if move < len(actions):
            step(state, entered, rules, actions[move : move + 1])
