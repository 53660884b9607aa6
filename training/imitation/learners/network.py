"""Trains any torch network to imitate. A kind of network overrides `new_network`."""

from abc import ABC, abstractmethod

import onnx
import torch
from torch import nn

from models.export import to_onnx, with_weights_of
from plumbing.progress import OnProgress
from training.imitation.examples import Examples
from training.imitation.recipes import Recipe

_UPDATES_A_REPORT = 20


class NetworkLearner(ABC):
    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.recipe, self._seed = recipe, seed
        self.losses: list[float] = []
        self._network: nn.Module | None = None
        self._graph: onnx.ModelProto | None = None

    @abstractmethod
    def new_network(self, shape: tuple[int, ...], actions: int) -> nn.Module:
        """A network from a batch of observations of this shape to a logit for each action."""

    def fit(
        self, examples: Examples, on_progress: OnProgress, *, carry_on: bool = False
    ) -> onnx.ModelProto:
        shape, learning_rate = examples.observations.shape[1:], self.recipe.learning_rate
        if carry_on and self._network is not None:
            learning_rate /= 2
        else:
            torch.manual_seed(self._seed)
            self._network, self.losses = self.new_network(shape, len(examples.action_names)), []
        self._train(self._network, examples, learning_rate, on_progress)
        to_probabilities = nn.Sequential(self._network, nn.Softmax(dim=1))
        self._graph = self._graph or to_onnx(to_probabilities, shape)
        return with_weights_of(to_probabilities, self._graph)

    def _train(
        self, network: nn.Module, examples: Examples, learning_rate: float, on_progress: OnProgress
    ) -> None:
        recipe, regrets = self.recipe, examples.relative_regrets()
        seen, actions = map(torch.from_numpy, (examples.observations, examples.actions))
        costs = None if regrets is None else torch.from_numpy(regrets).log1p()
        updates = recipe.epochs * len(examples) // recipe.batch_size
        updates = min(max(updates, recipe.fewest_updates), recipe.most_updates)
        optimizer = torch.optim.AdamW(
            network.parameters(), weight_decay=recipe.weight_decay, fused=True
        )
        rates = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, learning_rate, updates, pct_start=0.1
        )
        # Convolutions are quicker with the planes as the innermost axis.
        layout = torch.channels_last if seen.ndim == 4 else torch.contiguous_format
        for update in range(updates):
            batch = torch.randint(len(examples), (recipe.batch_size,))
            logits = network(seen[batch].to(torch.float32, memory_format=layout))
            loss = nn.functional.cross_entropy(logits, actions[batch])
            if costs is not None:  # Mistakes that the teacher thinks grave cost more.
                loss = loss + 2 * (logits.softmax(dim=1) * costs[batch]).sum(dim=1).mean()
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            rates.step()
            self.losses.append(loss.item())
            if update % _UPDATES_A_REPORT == 0:
                on_progress(update / updates)
