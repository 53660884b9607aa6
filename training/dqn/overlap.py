"""Runs the DQN's loop on two cores: one thread plays while the other finds the gradient.

The batch that the loop learns from is then one round old. The threads meet before any weight
changes, so the result does not depend on which of them is faster.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import override

from torch import Tensor

from training.dqn.champion import ChampionDQN
from training.dqn.config import Config
from training.dqn.dqn import DQN
from training.dqn.replay import Batch


class OverlappedDQN(DQN):
    @override
    def train(self) -> Iterator[float]:
        with ThreadPoolExecutor(1) as self._actor:
            yield from super().train()

    @override
    def fill_replay(self, transitions: int) -> None:
        super().fill_replay(transitions)
        self._ready = super().act_and_sample()

    @override
    def act_and_sample(self) -> tuple[Batch, Tensor]:
        self._coming = self._actor.submit(super().act_and_sample)
        return self._ready

    @override
    def take_gradient_step(self) -> None:
        directions = self.optimizer.find_directions()  # The slow part. It changes no weight.
        self._ready = self._coming.result()
        self.optimizer.move(directions, self.learning_rate)


class OverlappedChampion(OverlappedDQN, ChampionDQN):
    pass


def new_dqn(config: Config, device: str, scores: list[int], steps: int = 0) -> DQN:
    kind: type[DQN]
    if config.is_champion:
        kind = OverlappedChampion if config.parallel.overlap else ChampionDQN
    else:
        kind = OverlappedDQN if config.parallel.overlap else DQN
    return kind(config, device, scores, steps)
