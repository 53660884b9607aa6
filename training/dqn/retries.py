"""Lost games that go back a few foods and try again.

A good player loses seldom, and late. Starting anew would spend thousands of easy moves on getting
back to the only ones that it still has to learn.
"""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.compiling import kernel
from snake_engine.rules import Result

_CHANCE_TO_SAVE = 0.25  # At each food. So a retry goes back four foods on average.


class Retries:
    """For one batch of boards."""

    def __init__(self, boards: Boards, chance: float, rng: np.random.Generator) -> None:
        self._boards, self._saved, self._chance, self._rng = boards, boards.copy(), chance, rng
        self.is_retry = np.zeros(len(boards), bool)
        """Whose game has had a second chance, so that its score shows too much."""

    def after_move(self, count: int) -> np.ndarray:
        """Of the first `count` boards, put some lost ones back. Returns which."""
        if not self._chance:
            return np.empty(0, np.int64)
        now, saved, dice = self._boards, self._saved, self._rng.random(count)
        which = _save_or_go_back(
            now.state, now.entered, saved.state, saved.entered, dice, self._chance
        )
        self.is_retry[which] = True
        return which

    def forget(self, which: np.ndarray) -> None:
        """For boards that have begun a new game."""
        self._saved.state["score"][which], self.is_retry[which] = 0, False


@kernel
def _save_or_go_back(
    state: np.ndarray,
    entered: np.ndarray,
    saved_state: np.ndarray,
    saved_entered: np.ndarray,
    dice: np.ndarray,
    chance: float,
) -> np.ndarray:
    went_back = np.zeros(len(dice), np.bool_)
    for at in range(len(dice)):
        result, has_saved = state[at].result, saved_state[at].score > 0
        if result == Result.FOOD and not state[at].over and dice[at] < _CHANCE_TO_SAVE:
            saved_state[at] = state[at]
            for cell in range(entered.shape[1]):
                saved_entered[at, cell] = entered[at, cell]
        elif result >= Result.WALL and result != Result.WIN and has_saved and dice[at] < chance:
            state[at], went_back[at] = saved_state[at], True
            for cell in range(entered.shape[1]):
                entered[at, cell] = saved_entered[at, cell]
    return went_back.nonzero()[0]
