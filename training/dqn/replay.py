"""The replay memory: the last moves of every board, sampled as n-step transitions."""

from typing import NamedTuple

import numpy as np

from snake_engine.compiling import kernel

# What became of a game after a move. A game cut off by a step limit has a future; one that ended
# has none.
GOES_ON, ENDED, CUT_OFF = range(3)


class Transitions(NamedTuple):
    observations: np.ndarray
    actions: np.ndarray
    returns: np.ndarray
    """The discounted rewards up to the later observation."""
    later_observations: np.ndarray
    later_weights: np.ndarray
    """The discount on the later observation's value: 0 if the game ended first."""


class Replay:
    """A ring with one row for each move of all boards, so each observation is stored once."""

    def __init__(
        self, capacity: int, boards: int, inputs: int, n_step: int, discount: float
    ) -> None:
        rows = max(capacity // boards, n_step + 2)
        self._observations = np.zeros((rows, boards, inputs), np.float32)
        self._actions = np.zeros((rows, boards), np.int64)
        self._rewards = np.zeros((rows, boards), np.float32)
        self._fates = np.zeros((rows, boards), np.int8)
        self._n_step, self._discount = n_step, discount
        self._moves = 0

    @property
    def current(self) -> np.ndarray:
        """(boards, inputs) the observations on which the next move is made."""
        return self._observations[self._moves % len(self._observations)]

    @property
    def following(self) -> np.ndarray:
        """Where the observations after that move are to be written."""
        return self._observations[(self._moves + 1) % len(self._observations)]

    def add(self, actions: np.ndarray, rewards: np.ndarray, fates: np.ndarray) -> None:
        """Store the move made on the `current` observations."""
        row = self._moves % len(self._observations)
        self._actions[row], self._rewards[row], self._fates[row] = actions, rewards, fates
        self._moves += 1

    def holds(self, transitions: int) -> bool:
        """Whether this many transitions can be drawn, or as many as there will ever be."""
        rows, boards = self._actions.shape
        return self._moves >= rows or (self._moves - self._n_step) * boards >= transitions

    def sample(self, size: int, rng: np.random.Generator) -> Transitions:
        rows, boards = self._actions.shape
        oldest, newest = max(0, self._moves - rows + 1), self._moves - self._n_step
        picks = rng.integers(oldest * boards, (newest + 1) * boards, size) % (rows * boards)
        picks = picks[self._fates.ravel()[picks] != CUT_OFF]  # What followed was not kept.
        returns, weights = np.empty((2, len(picks)), np.float32)
        later = np.empty_like(picks)
        _look_ahead(
            self._rewards, self._fates, self._n_step, self._discount, picks, returns, weights, later
        )
        observations = self._observations.reshape(rows * boards, -1)
        return Transitions(
            observations.take(picks, axis=0),
            self._actions.take(picks),
            returns,
            observations.take(later, axis=0),
            weights,
        )


@kernel
def _look_ahead(
    rewards: np.ndarray,
    fates: np.ndarray,
    n_step: int,
    discount: float,
    picks: np.ndarray,
    returns: np.ndarray,
    weights: np.ndarray,
    later: np.ndarray,
) -> None:
    rows, boards = rewards.shape
    for index, pick in enumerate(picks):
        row, board = divmod(pick, boards)
        total, weight = 0.0, 1.0
        for _ in range(n_step):
            if fates[row, board] == CUT_OFF:
                break
            total += weight * rewards[row, board]
            if fates[row, board] == ENDED:
                weight = 0.0
                break
            weight *= discount
            row = row + 1 if row + 1 < rows else 0
        returns[index], weights[index], later[index] = total, weight, row * boards + board
