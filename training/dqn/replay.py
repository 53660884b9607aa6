"""The replay buffer: the last moves of every board, sampled with their lambda-returns."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np
import torch

from plumbing.errors import InputError
from snake_engine.compiling import kernel
from training.dqn.config import Replay

_MOST_BYTES = 16e9


class Batch(NamedTuple):
    observations: torch.Tensor
    actions: torch.Tensor
    returns: torch.Tensor
    """What up to n moves were worth."""
    next_observations: torch.Tensor
    """The boards after those moves. They are fetched only for a target network."""
    next_values: torch.Tensor
    """What the network said those boards were worth, when it met them."""
    discounts: torch.Tensor
    """The weight of the next board's value, which is 0 if the game is done."""

    def to(self, device: str) -> Batch:
        return Batch(*(tensor.to(device) for tensor in self))


class ReplayBuffer:
    """A ring with a row for each round. A move's next observation is in a later row."""

    def __init__(
        self, config: Replay, boards: int, shape: Sequence[int], dtype: torch.dtype
    ) -> None:
        rows = max(config.replay_size // boards, config.n_step + 2)
        if (size := rows * boards * prod(shape) * dtype.itemsize) > _MOST_BYTES:
            raise InputError(
                f"the replay buffer would take {size / 1e9:.0f} GB: lower --replay-size"
            )
        self._observations = torch.empty((rows, boards, *shape), dtype=dtype)
        self._actions = np.zeros((rows, boards), np.int64)
        self._values, self._rewards = np.zeros((2, rows, boards), np.float32)
        self._done, self._truncated = np.zeros((2, rows, boards), bool)
        self._config, self._rounds = config, 0

    def add(
        self,
        observations: torch.Tensor,
        values: np.ndarray,
        actions: np.ndarray,
        rewards: np.ndarray,
        done: np.ndarray,
        truncated: np.ndarray,
    ) -> None:
        """A game that is done has no future. One that was truncated has, but it was not played."""
        row = self._rounds % len(self._actions)
        self._observations[row], self._values[row] = observations, values
        self._actions[row] = actions
        self._rewards[row], self._done[row], self._truncated[row] = rewards, done, truncated
        self._rounds += 1

    def holds(self, transitions: int) -> bool:
        """Whether this many transitions can be drawn, or as many as there will ever be."""
        rows, boards = self._actions.shape
        return self._rounds >= rows or (self._rounds - self._config.n_step) * boards >= transitions

    def sample(self, rng: np.random.Generator, *, with_next: bool) -> Batch:
        config, (rows, boards) = self._config, self._actions.shape
        first, end = max(0, self._rounds - rows), self._rounds - config.n_step
        # Truncated moves have no next observation. Spares keep the batch's size steady, and the
        # matrix library prepares anew for each size.
        picks = rng.integers(first * boards, end * boards, 2 * config.batch_size) % (rows * boards)
        picks = picks[~self._truncated.take(picks)][: config.batch_size]
        moves = self._rewards, self._values, self._done, self._truncated
        returns, discounts, nexts = _lambda_returns(
            *moves, config.n_step, config.discount, config.trace_decay, picks
        )
        seen, tensor = self._observations.flatten(0, 1), torch.from_numpy
        return Batch(
            observations=seen.index_select(0, tensor(picks)),
            actions=tensor(self._actions.take(picks)),
            returns=tensor(returns),
            next_observations=seen.index_select(0, tensor(nexts)) if with_next else seen[:0],
            next_values=tensor(self._values.take(nexts)),
            discounts=tensor(discounts),
        )


@kernel
def _lambda_returns(
    rewards: np.ndarray,
    values: np.ndarray,
    done: np.ndarray,
    truncated: np.ndarray,
    n_step: int,
    discount: float,
    trace_decay: float,
    picks: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pick: its return, the discount that follows, and the next observation's place.

    G = r + gamma * ((1 - lambda) * V' + lambda * G'). With lambda = 1, it sums n rewards.
    """
    rows, boards = rewards.shape
    returns, discounts = np.zeros(len(picks), np.float32), np.ones(len(picks), np.float32)
    nexts = np.empty_like(picks)
    for index, pick in enumerate(picks):
        row, board = divmod(pick, boards)
        for moves in range(n_step):
            if truncated[row, board]:
                break
            if moves:
                returns[index] += discounts[index] * (1 - trace_decay) * values[row, board]
                discounts[index] *= trace_decay
            returns[index] += discounts[index] * rewards[row, board]
            if done[row, board]:
                discounts[index] = 0
                break
            discounts[index] *= discount
            row = row + 1 if row + 1 < rows else 0
        nexts[index] = row * boards + board
    return returns, discounts, nexts
