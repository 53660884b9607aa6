"""The convolutional imitator."""

from torch import nn

from models.networks import BoardCnn
from plumbing.errors import InputError
from snake_engine.observations import DETAILED_PLANES
from training.imitation.examples import observation_for
from training.imitation.learners.network import NetworkLearner


class Cnn(NetworkLearner):
    def new_network(self, shape: tuple[int, ...], actions: int) -> nn.Module:
        observation = observation_for(self.recipe)
        if len(shape) != 3:
            raise InputError(f"a CNN needs planes, and {observation.name} is a row of numbers")
        return BoardCnn(shape, actions, shortcut=observation is DETAILED_PLANES)
