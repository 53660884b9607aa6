"""Deep Q-learning (Mnih et al., 2015): act, store, sample, `td_loss`, step, update the target.

Four additions can each be turned off: the double target (van Hasselt et al., 2016), a dueling head
(Wang et al., 2016), n-step returns, and advantage learning (Bellemare et al., 2016).
"""

import copy
from collections.abc import Callable
from concurrent.futures import Executor

import numpy as np
import torch
from torch import Tensor, nn

from models.learned import ACTION_COUNTS
from models.networks import QNetwork
from snake_engine.observations import OBSERVATIONS
from training.dqn.config import Config
from training.dqn.environments import Environments
from training.dqn.replay import Batch, ReplayBuffer

QFunction = Callable[[Tensor], Tensor]  # From (boards, ...) observations to (boards, actions).


def value_of(values: Tensor, actions: Tensor) -> Tensor:
    return values.gather(1, actions[:, None]).squeeze(1)


@torch.no_grad()
def td_targets(network: QFunction, target: QFunction, batch: Batch, *, double: bool) -> Tensor:
    """y = r + discount * Q_target(s', a'), where a' is the best action in the next state."""
    next_values = target(batch.next_observations)
    next_actions = (network(batch.next_observations) if double else next_values).argmax(dim=1)
    return batch.returns + batch.discounts * value_of(next_values, next_actions)


def td_loss(network: QFunction, batch: Batch, targets: Tensor, *, advantage: float) -> Tensor:
    """Half the mean of (Q(s, a) - y) squared.

    Not Huber's loss, which plays down large errors, and a rare crash is exactly that.
    """
    values = network(batch.observations)
    taken = value_of(values, batch.actions)
    # Advantage learning: one wasted move costs little beside the network's error, so the target
    # of an action that is not the best is pushed further below the best one's.
    action_gaps = (values.amax(dim=1) - taken).detach()
    return nn.functional.mse_loss(taken, targets - advantage * action_gaps) / 2


class DQN:
    """The network, its target, and the environments and replay buffer that they learn from."""

    def __init__(self, config: Config, device: str, scores: list[int], steps: int = 0) -> None:
        """`scores` and `steps` are those of the games and moves so far, and are added to."""
        self.device, self.scores, self.steps = device, scores, steps
        self.shape = OBSERVATIONS[config.observation].shape_on(config.rules)
        self._rng = np.random.default_rng([config.seed, steps])
        torch.manual_seed(config.seed)
        layers, learning = config.network, config.learning
        self.network = QNetwork(
            self.shape,
            layers.hidden,
            ACTION_COUNTS[layers.actions],
            dueling=layers.dueling,
            layer_norm=layers.layer_norm,
            initial_weights=layers.initial_weights,
        ).to(device)
        self.target = copy.deepcopy(self.network).requires_grad_(False)
        self._weights = list(zip(self.network.parameters(), self.target.parameters(), strict=True))
        kind = torch.optim.Adam if learning.optimizer == "adam" else torch.optim.SGD
        self.optimizer = kind(self.network.parameters(), learning.learning_rate, fused=True)
        self.begin_stage(config.for_warm_up() if steps < config.curriculum.warm_up else config)

    def begin_stage(self, config: Config) -> None:
        """Start on new boards with an empty buffer: for the warm-up, or for the rest of the run."""
        self.config = config
        self.environments = Environments(config, self._rng, self.scores)
        self.replay = ReplayBuffer(config.replay, config.parallel.boards, self.shape)

    @property
    def ticks(self) -> int:
        """The clock of epsilon's decay and of the target's updates."""
        if self.config.learning.tick == "episode":
            return len(self.scores)
        return self.steps // self.config.parallel.boards

    @torch.no_grad()
    def best_actions(self, observations: np.ndarray) -> np.ndarray:
        values = self.network(torch.from_numpy(observations).to(self.device))
        return values.cpu().numpy().argmax(axis=1)

    def act_and_store(self) -> None:
        observations = self.environments.observe()
        actions = self.environments.explorer.vary(self.best_actions(observations), self.ticks)
        rewards, done, truncated = self.environments.step(actions)
        self.replay.add(observations, actions, rewards, done, truncated)

    def _act_and_sample(self) -> tuple[Batch, Tensor]:
        """Play a round, then draw a batch and work out its targets."""
        self.act_and_store()
        batch, double = self.replay.sample(self._rng).to(self.device), self.config.learning.double
        return batch, td_targets(self.network, self.target, batch, double=double)

    def fill_replay(self, transitions: int) -> None:
        """Play without learning, until there is enough to learn from."""
        while not self.replay.holds(transitions):
            self.act_and_store()
        self._sample = self._act_and_sample()

    def train_round(self, actor: Executor, share_done: float) -> float:
        """One move on every board and one update, which returns its loss.

        The `actor` thread plays and draws the next batch while this one finds the gradient. They
        meet before any weight changes, so the result does not depend on which is faster.
        """
        learning, ticks_before = self.config.learning, self.ticks
        next_sample = actor.submit(self._act_and_sample)

        batch, targets = self._sample
        loss = td_loss(self.network, batch, targets, advantage=learning.advantage)
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)

        self._sample = next_sample.result()
        self.steps += self.config.parallel.boards
        self.optimizer.param_groups[0]["lr"] = self.learning_rate(share_done)
        self.optimizer.step()
        if self.ticks // learning.target_period > ticks_before // learning.target_period:
            self.update_target()
        return loss.item()

    def learning_rate(self, share_done: float) -> float:
        learning = self.config.learning
        return learning.learning_rate * (1 - share_done if learning.anneal else 1)

    @torch.no_grad()
    def update_target(self) -> None:
        for weight, target in self._weights:
            target.lerp_(weight, self.config.learning.target_blend)
