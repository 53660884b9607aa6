"""Trains any torch network to imitate. A kind of network overrides `new_network`."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import onnx
import torch
from torch import nn
from tqdm import trange

from models.export import to_onnx, with_weights_of
from training.imitation.examples import Examples
from training.imitation.settings import Settings


class Schedule(NamedTuple):
    batch_size: int = 256
    epochs: int = 8
    fewest_updates: int = 500
    most_updates: int = 5000
    learning_rate: float = 4e-3
    weight_decay: float = 0.05


class NetworkLearner(ABC):
    """Each `fit` carries on from the last."""

    schedule = Schedule()

    def __init__(self, settings: Settings) -> None:
        torch.manual_seed(settings.seed)
        self.settings = settings
        self.losses: list[float] = []
        self._network: nn.Module | None = None
        self._graph: onnx.ModelProto | None = None

    @abstractmethod
    def new_network(self, shape: tuple[int, ...], actions: int) -> nn.Module:
        """A network from a batch of observations of this shape to a logit for each action."""

    def logits_and_penalty(
        self, network: nn.Module, seen: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        return network(seen.float()), torch.zeros(())

    def fit(self, examples: Examples) -> onnx.ModelProto:
        regrets = examples.relative_regrets()
        seen, actions = map(torch.from_numpy, (examples.observations, examples.actions))
        costs = None if regrets is None else torch.from_numpy(regrets).log1p()
        share = 0.5 if self._network else 1
        shape, choices = examples.observations.shape[1:], len(examples.action_names)
        self._network = network = self._network or self.new_network(shape, choices)
        plan, rate = self.schedule, share * self.schedule.learning_rate
        updates = plan.epochs * len(examples) // plan.batch_size
        updates = min(max(updates, plan.fewest_updates), plan.most_updates)
        optimizer = torch.optim.AdamW(
            network.parameters(), weight_decay=plan.weight_decay, fused=True
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, updates, pct_start=0.1)
        network.train()
        for _ in trange(updates, desc="Training", unit="batch", leave=False, disable=None):
            batch = torch.randint(len(examples), (plan.batch_size,))
            logits, loss = self.logits_and_penalty(network, seen[batch])
            loss = loss + nn.functional.cross_entropy(logits, actions[batch])
            if costs is not None:  # Mistakes that the teacher thinks grave cost more.
                loss = loss + 2 * (logits.softmax(dim=1) * costs[batch]).sum(dim=1).mean()
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
            self.losses.append(loss.item())
        to_probabilities = nn.Sequential(network, nn.Softmax(dim=1))
        self._graph = self._graph or to_onnx(to_probabilities, shape)
        return with_weights_of(to_probabilities, self._graph)
