"""The Q-networks: ours, or one from the user's own code."""

from itertools import pairwise
from math import prod

import torch
from torch import Tensor, nn

from models.learned import ACTION_COUNTS
from models.networks import convolutions
from plumbing.errors import InputError
from plumbing.own_code import OwnCode
from training.dqn.config import NETWORKS, Config, Network

_CHANNELS = 16
_DRAWS = {"xavier": nn.init.xavier_uniform_, "he": nn.init.kaiming_normal_}


class QNetwork(nn.Module):
    """Estimates the future reward of each action. Its body computes in its input's precision."""

    def __init__(self, config: Network, inputs: int, picture: tuple[int, ...] = ()) -> None:
        """A `picture`, the shape of the last of the inputs, goes through two convolutions."""
        super().__init__()
        actions, self._picture = ACTION_COUNTS[config.actions], picture
        if picture:
            self.convolutions = nn.Sequential(*convolutions(picture[0], _CHANNELS, _CHANNELS))
            inputs += _CHANNELS * (picture[1] - 4) * (picture[2] - 4) - prod(picture)
        layers: list[nn.Module] = []
        for width_in, width_out in pairwise([inputs, *config.hidden]):
            layers.append(nn.Linear(width_in, width_out))
            if config.layer_norm and len(layers) == 1:
                # Bounding the first layer keeps values from running away as they bootstrap.
                layers.append(nn.LayerNorm(width_out))
            layers.append(nn.ReLU(inplace=True))
        self.body = nn.Sequential(*layers)
        self.head = nn.Linear(config.hidden[-1], actions + 1 if config.dueling else actions)
        # A dueling head gives advantages and then a value. Multiplying by `mix` turns those into
        # value + advantages - mean(advantages), in one quick step.
        mix = torch.eye(actions)
        if config.dueling:
            mix = torch.cat([mix - 1 / actions, torch.ones(1, actions)])
        self.mix: Tensor
        self.register_buffer("mix", mix, persistent=False)
        for layer in self.modules():
            if isinstance(layer, nn.Linear) and config.initial_weights in _DRAWS:
                _DRAWS[config.initial_weights](layer.weight)  # type: ignore[operator]
                nn.init.zeros_(layer.bias)

    def forward(self, observations: Tensor) -> Tensor:
        inputs, in_bfloat16 = observations.flatten(1), observations.dtype == torch.bfloat16
        with torch.autocast(observations.device.type, torch.bfloat16, enabled=in_bfloat16):
            if self._picture:
                numbers, planes = inputs.tensor_split([-prod(self._picture)], dim=1)
                planes = planes.reshape(-1, *self._picture)
                seen = self.convolutions(planes.contiguous(memory_format=torch.channels_last))
                inputs = torch.cat([numbers, seen], dim=1)
            features = self.body(inputs)
        # The head stays in float32, since actions differ by less than bfloat16 can tell.
        values: Tensor = self.head(features.float()) @ self.mix
        return values


def new_network(config: Config) -> nn.Module:
    name, observation = config.network.network, config.observe
    shape = observation.shape_on(config.rules)
    if name not in NETWORKS:
        return _own_network(OwnCode(name), shape, ACTION_COUNTS[config.network.actions])
    picture = observation.picture or (shape if len(shape) == 3 else ())
    if name == "conv" and min(picture[1:], default=0) < 5:
        raise InputError(f"--network conv needs planes of the board: {observation.name} has none")
    return QNetwork(config.network, prod(shape), picture if name == "conv" else ())


def _own_network(code: OwnCode, shape: tuple[int, ...], actions: int) -> nn.Module:
    network = code.make(shape, actions)
    if not isinstance(network, nn.Module):
        raise code.refusal("return a torch.nn.Module", network)
    with code.blamed("failed"):
        values = network.eval()(torch.zeros(2, *shape))  # Two threads share it, so no dropout.
    if getattr(values, "shape", None) != (2, actions) or not values.requires_grad:
        raise code.refusal(f"learn {actions} values for each board", values)
    return network


def precision_for(config: Network, device: str) -> torch.dtype:
    """bfloat16 is several times quicker on a processor that has it, and far slower on others."""
    features = torch.cpu.get_capabilities()
    native = device == "cpu" and (features.get("avx512_bf16") or features.get("amx_bf16"))
    automatic = config.precision == "auto" and native and config.network in NETWORKS
    return torch.bfloat16 if automatic else torch.float32
