"""The convolutional imitator."""

from typing import NamedTuple

import onnx
import torch
from torch import nn
from tqdm import trange

from models.networks import BoardCnn, HabitCnn, to_onnx
from training.imitation.examples import Examples
from training.imitation.settings import Settings


class _Schedule(NamedTuple):
    batch_size: int = 256
    epochs: int = 8
    fewest_updates: int = 500
    most_updates: int = 5000
    learning_rate: float = 4e-3
    weight_decay: float = 0.05
    deep_part_cost: float = 0


_SCHEDULES = {
    # Left free, the deep layers learn quirks, such as turning away from food by a wall, and with
    # no sense of hunger the clone circles. The cost holds them to what the games show clearly.
    "flooded": _Schedule(most_updates=2500, deep_part_cost=0.5),
    "habits": _Schedule(128, 20, 100, 2500, learning_rate=8e-3, weight_decay=0.1),
}


class Cnn:
    """Each `fit` carries on from the last."""

    def __init__(self, settings: Settings) -> None:
        torch.manual_seed(settings.seed)
        self._settings, self._schedule = settings, _SCHEDULES.get(settings.view, _Schedule())
        self._network: nn.Module | None = None
        self.losses: list[float] = []

    def fit(self, examples: Examples) -> onnx.ModelProto:
        plan, regrets = self._schedule, examples.relative_regrets()
        seen, actions = map(torch.from_numpy, (examples.observations, examples.actions))
        costs = None if regrets is None else torch.from_numpy(regrets).log1p()
        rate = plan.learning_rate / 2 if self._network else plan.learning_rate
        self._network = network = self._network or self._new_network(examples)
        updates = plan.epochs * len(examples) // plan.batch_size
        updates = min(max(updates, plan.fewest_updates), plan.most_updates)
        optimizer = torch.optim.AdamW(
            network.parameters(), weight_decay=plan.weight_decay, fused=True
        )
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, updates, pct_start=0.1)
        network.train()
        for _ in trange(updates, desc="Training", unit="batch", leave=False, disable=None):
            batch = torch.randint(len(examples), (plan.batch_size,))
            logits, loss = self._logits_and_penalty(network, seen[batch])
            loss = loss + nn.functional.cross_entropy(logits, actions[batch])
            if costs is not None:  # Mistakes that the teacher thinks grave cost more.
                loss = loss + 2 * (logits.softmax(dim=1) * costs[batch]).sum(dim=1).mean()
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
            self.losses.append(loss.item())
        return to_onnx(nn.Sequential(network, nn.Softmax(dim=1)).eval(), seen.shape[1:])

    def _new_network(self, examples: Examples) -> nn.Module:
        view, shape = self._settings.view, examples.observations.shape[1:]
        if view == "habits":
            return HabitCnn(self._settings.history)
        return BoardCnn(shape, len(examples.action_names), shortcut=view in ("flooded", "detailed"))

    def _logits_and_penalty(
        self, network: nn.Module, seen: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        if not isinstance(network, BoardCnn):
            return network(seen.float()), torch.zeros(())
        planes = seen.to(torch.float32, memory_format=torch.channels_last)  # Quicker.
        logits, deep_part = network.with_deep_part(planes)
        return logits, self._schedule.deep_part_cost * deep_part.square().mean()
