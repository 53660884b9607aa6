"""The convolutional imitator."""

import torch
from torch import nn

from models.networks import BoardCnn, HabitCnn
from plumbing.errors import InputError
from snake_engine.observations import DETAILED_PLANES, HABITS_AND_PLANES, PLANES
from training.imitation.examples import observation_for
from training.imitation.learners.network import NetworkLearner, Schedule

# Left free on `planes`, the deep layers learn quirks, such as turning away from food by a wall,
# and with no sense of hunger the clone circles. The cost holds them to what the games show clearly.
_DEEP_PART_COST = 0.5


class Cnn(NetworkLearner):
    def new_network(self, shape: tuple[int, ...], actions: int) -> nn.Module:
        observation = observation_for(self.settings)
        if observation is HABITS_AND_PLANES:
            self.schedule = Schedule(128, 20, 100, 2500, learning_rate=8e-3, weight_decay=0.1)
            return HabitCnn(self.settings.history)
        if len(shape) != 3:
            raise InputError(f"a CNN needs planes, and {observation.name} is a row of numbers")
        self.schedule = Schedule(most_updates=2500) if observation is PLANES else Schedule()
        return BoardCnn(shape, actions, shortcut=observation in (PLANES, DETAILED_PLANES))

    def logits_and_penalty(
        self, network: nn.Module, seen: torch.Tensor
    ) -> tuple[torch.Tensor, torch.Tensor]:
        if not isinstance(network, BoardCnn):
            return super().logits_and_penalty(network, seen)
        planes = seen.to(torch.float32, memory_format=torch.channels_last)  # Quicker.
        logits, deep_part = network.with_deep_part(planes)
        cost = _DEEP_PART_COST * (observation_for(self.settings) is PLANES)
        return logits, cost * deep_part.square().mean()
