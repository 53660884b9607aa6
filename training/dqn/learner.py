"""The network, its target, and the double-DQN update."""

import copy
import time
from typing import Any

import numpy as np
import onnx
import torch
from torch import nn

from models.learned import ACTION_COUNTS
from models.networks import QNetwork, to_onnx
from plumbing.errors import InputError
from snake_engine.observations import OBSERVATIONS
from training.dqn.config import Settings
from training.dqn.replay import Transitions


class Learner:
    """Only `apply_gradients` and `blend_target` change weights: threads can share the rest."""

    def __init__(self, settings: Settings, device: str) -> None:
        self._settings, self._device = settings, device
        self._shape = OBSERVATIONS[settings.observation].shape
        torch.manual_seed(settings.seed)
        self._network = QNetwork(
            self._shape[0],
            settings.hidden,
            ACTION_COUNTS[settings.actions],
            dueling=settings.dueling,
            layer_norm=settings.layer_norm,
        )
        if settings.initial_weights != "torch":
            draw = (
                nn.init.xavier_uniform_
                if settings.initial_weights == "xavier"
                else nn.init.kaiming_normal_
            )
            for layer in self._network.modules():
                if isinstance(layer, nn.Linear):
                    draw(layer.weight)
                    nn.init.zeros_(layer.bias)
        self._network.to(device)
        self._target = copy.deepcopy(self._network).requires_grad_(False)
        self._weights = list(self._network.parameters())
        self._target_weights = list(self._target.parameters())
        kind = torch.optim.Adam if settings.optimizer == "adam" else torch.optim.SGD
        self._optimizer = kind(self._weights, settings.learning_rate, fused=True)

    def _tensor(self, array: np.ndarray) -> torch.Tensor:
        return torch.from_numpy(array).to(self._device)

    @torch.no_grad()
    def best_actions(self, observations: np.ndarray) -> np.ndarray:
        return self._network(self._tensor(observations)).cpu().numpy().argmax(axis=1)

    def later_actions(self, batch: Transitions) -> np.ndarray | None:
        """The actions whose later values count, or None to leave the choice to the target."""
        return self.best_actions(batch.later_observations) if self._settings.double else None

    @torch.no_grad()
    def aims(self, batch: Transitions, later_actions: np.ndarray | None) -> np.ndarray:
        """The value that each transition's action should have."""
        values = self._target(self._tensor(batch.later_observations)).cpu().numpy()
        chosen = values.argmax(axis=1) if later_actions is None else later_actions
        return batch.returns + batch.later_weights * values[np.arange(len(chosen)), chosen]

    @np.errstate(over="ignore", invalid="ignore")  # The trainer reports a loss that is no number.
    def find_gradients(self, batch: Transitions, later_actions: np.ndarray | None) -> float:
        """Returns the loss: half the mean squared error.

        Not Huber's loss, which discounts large errors, and a rare crash is exactly that.
        """
        aims = self.aims(batch, later_actions)
        values = self._network(self._tensor(batch.observations))
        known = values.detach().cpu().numpy()
        taken = np.arange(len(aims)), batch.actions
        # Advantage learning (Bellemare et al., arXiv 1512.04860): one wasted move costs little
        # beside the network's error, so push each action's aim further below the best one's.
        gaps = known[taken[0], known.argmax(axis=1)] - known[taken]
        errors = known[taken] - (aims - self._settings.advantage * gaps)
        slopes = np.zeros_like(known)
        slopes[taken] = errors / len(errors)
        self._optimizer.zero_grad()
        values.backward(self._tensor(slopes))
        return float(errors @ errors) / (2 * len(errors))

    def apply_gradients(self, learning_rate: float) -> None:
        self._optimizer.param_groups[0]["lr"] = learning_rate
        self._optimizer.step()

    @torch.no_grad()
    def blend_target(self) -> None:
        for target, weight in zip(self._target_weights, self._weights, strict=True):
            target.lerp_(weight, self._settings.target_blend)

    def export(self) -> onnx.ModelProto:
        """The network, giving values in the units of the rewards."""
        network = copy.deepcopy(self._network).cpu()
        network.mix /= self._settings.reward_scale
        return to_onnx(network, self._shape)

    def is_finite(self) -> bool:
        return all(weight.isfinite().all() for weight in self._weights)

    def snapshot(self) -> dict[str, np.ndarray]:
        tensors = {f"network/{name}": value for name, value in self._network.state_dict().items()}
        tensors |= {f"target/{name}": value for name, value in self._target.state_dict().items()}
        for index, moments in self._optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in moments.items()}
        return {name: value.cpu().numpy() for name, value in tensors.items()}

    def restore(self, arrays: dict[str, np.ndarray]) -> None:
        def part(prefix: str) -> dict[str, Any]:
            named = (name for name in arrays if name.startswith(prefix))
            return {name.removeprefix(prefix): torch.tensor(arrays[name]) for name in named}

        self._network.load_state_dict(part("network/"))
        self._target.load_state_dict(part("target/"))
        moments = {index: part(f"optimizer/{index}/") for index in range(len(self._weights))}
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": moments})


def choose_device(settings: Settings) -> str:
    """The device asked for, or the fastest: a network this small can be slower on a GPU."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    if not present.get(settings.device, True):
        raise InputError(f"--device {settings.device} is not available to this PyTorch")
    if settings.device != "auto":
        return settings.device
    accelerator = next((device for device, available in present.items() if available), None)
    # A clear lead is needed, so that timing noise does not change the choice between runs.
    if accelerator and time_updates(settings, accelerator) < 0.7 * time_updates(settings, "cpu"):
        return accelerator
    return "cpu"


def time_updates(settings: Settings, device: str) -> float:
    """The median seconds that a round's network work takes."""
    learner, size = Learner(settings, device), settings.batch_size
    observations = np.ones((size, *OBSERVATIONS[settings.observation].shape), np.float32)
    zeros = np.zeros(size, np.float32)
    batch = Transitions(observations, np.zeros(size, np.int64), zeros, observations, zeros)
    moments = []
    for _ in range(20):
        learner.find_gradients(batch, learner.later_actions(batch))
        learner.apply_gradients(0.0)
        learner.best_actions(observations)
        moments.append(time.perf_counter())
    return float(np.median(np.diff(moments)))
