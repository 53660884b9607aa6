"""Deep Q-learning (Mnih et al., 2015). `DQN.train` is the loop, and reads like the paper's.

`--preset plain` learns with nothing more. The default adds a dueling head (Wang et al., 2016),
advantage learning (Bellemare et al., 2016) and others. In place of the target network it has
lambda-returns from stored values (Daley and Amato, 2019). `docs/dqn.md` gives the reasons.

`run.py` fills the replay buffer first, and stops the loop when the budget is spent. For speed,
`overlap.py` moves `act_and_sample` to a second thread, unless you pass `--no-overlap`.
"""

import copy
from collections.abc import Callable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

from training.dqn.config import Config
from training.dqn.environments import Environments
from training.dqn.network import new_network, precision_for
from training.dqn.optimizer import Optimizer
from training.dqn.replay import Batch, ReplayBuffer
from training.dqn.sample_weights import SampleWeights

type QFunction = Callable[[Tensor], Tensor]  # From (boards, ...) observations to (boards, actions).


class DQN:
    """The network, its target, and the environments and replay buffer that they learn from."""

    def __init__(self, config: Config, device: str, scores: list[int], steps: int = 0) -> None:
        """It adds each game's score to `scores`. `steps` counts the moves on all boards."""
        self.device, self.scores, self.steps = device, scores, steps
        self.share_done = 0.0
        """Of the run's budget. The learning rate and the shaped costs fall as it rises."""
        self.shape = config.observe.shape_on(config.rules)
        self.rng = np.random.default_rng([config.seed, steps])
        self.dtype = precision_for(config.network, device)
        torch.manual_seed(config.seed)
        self.network = self.new_network(config).to(device)
        self.target = copy.deepcopy(self.network).requires_grad_(False)
        self._weights = list(zip(self.network.parameters(), self.target.parameters(), strict=True))
        self.optimizer = Optimizer(self.network.parameters(), config.learning, self.dtype)
        self.begin_stage(config.for_warm_up() if steps < config.curriculum.warm_up else config)

    def train(self) -> Iterator[float]:
        """Each round makes one move on every board, and one update. It yields the loss."""
        while True:
            learning, ticks_before = self.config.learning, self.ticks
            batch, targets = self.act_and_sample()

            loss = td_loss(self.network, batch, targets, learning.advantage, self.weigh)
            self.optimizer.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            self.take_gradient_step()

            self.steps += self.config.parallel.boards
            period = learning.target_period
            if learning.has_target and self.ticks // period > ticks_before // period:
                self.update_target()
            yield loss.item()

    def act_and_sample(self) -> tuple[Batch, Tensor]:
        """Play a move, then draw a batch of earlier moves and work out their targets."""
        self.act_and_store()
        learning = self.config.learning
        batch = self.replay.sample(self.rng, with_next=learning.has_target).to(self.device)
        if learning.has_target:
            return batch, td_targets(self.network, self.target, batch, double=learning.double)
        return batch, batch.returns + batch.discounts * batch.next_values

    def act_and_store(self) -> None:
        observations = torch.from_numpy(self.environments.observe()).to(self.dtype)
        values, explorer = self.action_values(observations), self.environments.explorer
        actions = explorer.explore(explorer.draw(values.numpy(), self.share_done), self.ticks)
        rewards, done, truncated = self.environments.step(actions, self.share_done)
        self.replay.add(observations, values.amax(dim=1).numpy(), actions, rewards, done, truncated)

    @torch.no_grad()
    def action_values(self, observations: Tensor) -> Tensor:
        return self.network(observations.to(self.device)).cpu()

    def take_gradient_step(self) -> None:
        self.optimizer.step(self.learning_rate)

    @torch.no_grad()
    def update_target(self) -> None:
        """Move the target network part of the way to the network. A blend of 1 copies it."""
        for weight, target in self._weights:
            target.lerp_(weight, self.config.learning.target_blend)

    def new_network(self, config: Config) -> nn.Module:
        return new_network(config)

    def fill_replay(self, transitions: int) -> None:
        """Play without learning, until there is enough to learn from."""
        while not self.replay.holds(transitions):
            self.act_and_store()

    def begin_stage(self, config: Config) -> None:
        """Start on new boards with an empty buffer: for the warm-up, or for the rest of the run."""
        self.config = config
        self.environments = Environments(config, self.rng, self.scores)
        self.replay = ReplayBuffer(config.replay, config.parallel.boards, self.shape, self.dtype)
        self.weigh = SampleWeights(config, self.device) if config.learning.luck_power else None

    @property
    def ticks(self) -> int:
        """Rounds so far, or games with `--tick episode`. Epsilon and the target follow it."""
        if self.config.learning.tick == "episode":
            return len(self.scores)
        return self.steps // self.config.parallel.boards

    @property
    def learning_rate(self) -> float:
        learning = self.config.learning
        return learning.learning_rate * (1 - self.share_done if learning.anneal else 1)


@torch.no_grad()
def td_targets(network: QFunction, target: QFunction, batch: Batch, *, double: bool) -> Tensor:
    """y = r + gamma^n Q_target(s', a'), where r sums n moves' rewards, and y = r if the game ends.

    a' is the target's best action, or with `double` the network's (van Hasselt et al., 2016).
    """
    next_values = target(batch.next_observations)
    next_actions = (network(batch.next_observations) if double else next_values).argmax(dim=1)
    return batch.returns + batch.discounts * value_of(next_values, next_actions)


def td_loss(
    network: QFunction,
    batch: Batch,
    targets: Tensor,
    advantage: float,
    weigh: SampleWeights | None = None,
) -> Tensor:
    """Half the mean of (Q(s, a) - y)^2, with y lowered by advantage * (max Q(s, .) - Q(s, a)).

    With advantage=0 and no sample weights, it is plain squared error. The paper clips the error,
    but that would play down the rare, large error of a crash.
    """
    values = network(batch.observations)
    taken = value_of(values, batch.actions)
    # Advantage learning: one wasted move costs little beside the network's error, so the target
    # of an action that is not the best is pushed further below the best one's.
    action_gaps = (values.amax(dim=1) - taken).detach()
    errors = taken - (targets - advantage * action_gaps)
    weights = weigh(batch, errors) if weigh else 1
    return (weights * errors.square()).mean() / 2


def value_of(values: Tensor, actions: Tensor) -> Tensor:
    """For each board, the value of its action."""
    return values.gather(1, actions[:, None]).squeeze(1)
