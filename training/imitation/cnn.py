"""The convolutional imitator."""

import onnx
import torch
from torch import nn
from tqdm import trange

from models.networks import BoardCnn, to_onnx
from training.imitation.examples import Examples, view_of
from training.imitation.settings import Settings

_BATCH_SIZE = 256
_EPOCHS = 8
_FEWEST_UPDATES = 500
_LEARNING_RATE = 4e-3
# Left free, the deep layers learn people's quirks, such as turning away from food by a wall, and
# the clone circles. This holds them to corrections that the games show clearly.
_DEEP_PART_COST = 0.5


class Cnn:
    """Each `fit` carries on from the last."""

    def __init__(self, settings: Settings) -> None:
        torch.manual_seed(settings.seed)
        self._network: BoardCnn | None = None
        self._shortcut = view_of(settings) in ("flooded", "detailed")
        self._restrained = view_of(settings) == "flooded"
        self._most_updates = 2500 if self._restrained else 5000
        self.losses: list[float] = []

    def fit(self, examples: Examples) -> onnx.ModelProto:
        planes, actions = (
            torch.from_numpy(examples.observations),
            torch.from_numpy(examples.actions),
        )
        regrets, shape = examples.relative_regrets(), planes.shape[1:]
        costs = None if regrets is None else torch.from_numpy(regrets).log1p()
        rate = _LEARNING_RATE / 2 if self._network else _LEARNING_RATE
        self._network = network = self._network or BoardCnn(
            shape, len(examples.action_names), shortcut=self._shortcut
        )
        updates = min(
            max(_EPOCHS * len(examples) // _BATCH_SIZE, _FEWEST_UPDATES), self._most_updates
        )
        optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, rate, updates, pct_start=0.1)
        for _ in trange(updates, desc="Training", unit="batch", leave=False, disable=None):
            batch = torch.randint(len(examples), (_BATCH_SIZE,))
            seen = planes[batch].to(torch.float32, memory_format=torch.channels_last)  # Quicker.
            logits, deep_part = network.with_deep_part(seen)
            loss = nn.functional.cross_entropy(logits, actions[batch])
            if self._restrained:
                loss = loss + _DEEP_PART_COST * deep_part.square().mean()
            if costs is not None:  # Mistakes that the teacher thinks grave cost more.
                loss = loss + 2 * (logits.softmax(dim=1) * costs[batch]).sum(dim=1).mean()
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            schedule.step()
            self.losses.append(loss.item())
        return to_onnx(nn.Sequential(network, nn.Softmax(dim=1)), shape)
