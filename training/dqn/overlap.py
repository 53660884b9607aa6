"""Runs the DQN's loop on several cores. While one thread finds the gradient, others play, and
work out Muon's directions from the gradient before.

So the batch that the loop learns from is one round old, and so is each direction. The threads meet
before any weight changes, so the result does not depend on which of them is faster.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import override

import torch
from torch import Tensor

from training.dqn.champion import ChampionDQN
from training.dqn.config import Config
from training.dqn.dqn import DQN
from training.dqn.replay import Batch

_CORES = os.process_cpu_count() or 1
_HELPERS = max(1, min(3, _CORES - 1))


def prepare_threads() -> None:
    torch.set_flush_denormal(True)  # Adam's moments for idle units decay into slow numbers.
    # Our own threads come first: matrices this small gain less from being shared out.
    torch.set_num_threads(max(1, min(4, _CORES // (1 + _HELPERS))))


class OverlappedDQN(DQN):
    @override
    def train(self) -> Iterator[float]:
        self._gradients = [*map(torch.zeros_like, self.optimizer.matrices)]
        with ThreadPoolExecutor(_HELPERS) as self._helpers:
            yield from super().train()

    @override
    def fill_replay(self, transitions: int) -> None:
        super().fill_replay(transitions)
        self._ready = super().act_and_sample()

    @override
    def act_and_sample(self) -> tuple[Batch, Tensor]:
        self._coming = self._helpers.submit(super().act_and_sample)
        pairs = zip(self.optimizer.momenta, self._gradients, strict=True)
        tasks = [partial(self.optimizer.direction, *pair) for pair in pairs]
        self._directions = [(task, self._helpers.submit(task)) for task in tasks]
        return self._ready

    @override
    def take_gradient_step(self) -> None:
        # This thread is free now, so it takes over the tasks that no helper has begun.
        taken = {future: task() for task, future in reversed(self._directions) if future.cancel()}
        directions = [
            taken[future] if future in taken else future.result() for _, future in self._directions
        ]
        self._ready, self._gradients = self._coming.result(), self.optimizer.gradients()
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
