"""Games that go back a few foods and try again.

A good player loses seldom, and late. Starting anew would spend thousands of easy moves on getting
back to the only ones that it still has to learn. On a board with two odd sides, the last few moves
of a win are worth playing again too.
"""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.compiling import kernel
from snake_engine.rules import Result
from training.dqn.config import Parallel

_CHANCE_TO_SAVE = 0.25  # At each food. So a retry goes back four foods on average.
_TOO_LATE = 6  # With fewer cells free, the game may be decided already.


class Retries:
    """For one batch of boards."""

    def __init__(self, boards: Boards, config: Parallel, rng: np.random.Generator) -> None:
        self._boards, self._saved, self._rng = boards, boards.copy(), rng
        self._chances = np.zeros(len(Result))
        self._chances[[Result.WALL, Result.SELF, Result.STARVED]] = config.retry
        self._chances[Result.WIN] = config.encore
        self.is_retry = np.zeros(len(boards), bool)
        """Whose game has had a second chance, so that its score shows too much."""

    def after_move(self, count: int) -> np.ndarray:
        """Of the first `count` boards, put some that have ended back. Returns which."""
        if not self._chances.any():
            return np.empty(0, np.int64)
        now, saved, dice = self._boards, self._saved, self._rng.random(count)
        which = _save_or_go_back(
            now.state, now.entered, saved.state, saved.entered, dice, self._chances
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
    chances: np.ndarray,
) -> np.ndarray:
    went_back = np.zeros(len(dice), np.bool_)
    for at in range(len(dice)):
        result, has_saved = state[at].result, saved_state[at].score > 0
        free = entered.shape[1] - state[at].walls - state[at].length
        may_save = result == Result.FOOD and not state[at].over and free >= _TOO_LATE
        if may_save and dice[at] < _CHANCE_TO_SAVE:
            saved_state[at] = state[at]
            for cell in range(entered.shape[1]):
                saved_entered[at, cell] = entered[at, cell]
        elif has_saved and dice[at] < chances[result]:
            state[at], went_back[at] = saved_state[at], True
            for cell in range(entered.shape[1]):
                entered[at, cell] = saved_entered[at, cell]
    return went_back.nonzero()[0]
