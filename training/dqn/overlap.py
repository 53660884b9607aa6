"""Runs the DQN's loop on several cores. One thread plays while another finds the gradient, and
then all share out Muon's matrices.

The batch that the loop learns from is then one round old. The threads meet before any weight
changes, so the result does not depend on which of them is faster.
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
        with ThreadPoolExecutor(_HELPERS) as self._helpers:
            yield from super().train()

    @override
    def fill_replay(self, transitions: int) -> None:
        super().fill_replay(transitions)
        self._ready = super().act_and_sample()

    @override
    def act_and_sample(self) -> tuple[Batch, Tensor]:
        self._coming = self._helpers.submit(super().act_and_sample)
        return self._ready

    @override
    def take_gradient_step(self) -> None:
        pairs = zip(self.optimizer.momenta, self.optimizer.gradients(), strict=True)
        tasks = [partial(self.optimizer.direction, *pair) for pair in pairs]
        futures = [self._helpers.submit(task) for task in tasks[1:]]
        directions = [task() for task in tasks[:1]]
        for task, future in zip(tasks[1:], futures, strict=True):
            # If no helper has begun it, this thread need not wait for one.
            directions.append(task() if future.cancel() else future.result())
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
