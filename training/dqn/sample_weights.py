"""Gives less weight to the moves whose returns are mostly luck, as in Mai et al. (2022).

A few messy boards have errors many times the usual, and would drown what the rest teach.
Clipping each error would play down the rare crash. These weights depend only on the board and
the action, so the best value for each is still its mean return.
"""

from math import prod

import torch
from torch import Tensor, nn

from models.learned import ACTION_COUNTS
from training.dqn.config import Config
from training.dqn.replay import Batch

_WIDTH = 32
_LEAST_ERROR = 0.01
_ROUNDS_A_LESSON = 3  # Rough weights will do, so it saves time by learning seldom.


class SampleWeights:
    """A small network learns the size of error to expect. That takes seconds, so none is saved."""

    def __init__(self, config: Config, device: str) -> None:
        inputs = prod(config.observe.shape_on(config.rules))
        actions = ACTION_COUNTS[config.network.actions]
        hidden, head = nn.Linear(inputs, _WIDTH), nn.Linear(_WIDTH, actions)
        nn.init.zeros_(head.weight)  # All weights begin equal.
        nn.init.constant_(head.bias, -2)
        self._network = nn.Sequential(hidden, nn.ReLU(), head, nn.Softplus()).to(device)
        self._optimizer = torch.optim.Adam(self._network.parameters(), 3e-3, fused=True)
        self._power, self._rounds = config.learning.luck_power, 0

    def __call__(self, batch: Batch, errors: Tensor) -> Tensor:
        """They average 1."""
        self._rounds += 1
        is_lesson = self._rounds % _ROUNDS_A_LESSON == 0
        with torch.set_grad_enabled(is_lesson):
            for_each_action = self._network(batch.observations.flatten(1).float())
            expected = for_each_action.gather(1, batch.actions[:, None]).squeeze(1) + _LEAST_ERROR
        if is_lesson:
            self._optimizer.zero_grad()
            # The negative log-likelihood of a Laplace distribution, least at the mean size.
            (errors.detach().abs() / expected + expected.log()).mean().backward()
            self._optimizer.step()
        weights: Tensor = expected.detach() ** -self._power
        return weights / weights.mean()
