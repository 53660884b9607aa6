"""A DQN's state as the named arrays of a checkpoint."""

from functools import partial
from pathlib import Path

import torch

from plumbing.errors import InputError
from training.dqn.dqn import DQN
from training.dqn.migrations import Arrays


def snapshot(dqn: DQN) -> Arrays:
    """All but the replay buffer, which is too large to keep, and soon refilled."""
    parts = {"network": dqn.network.state_dict(), "target": dqn.target.state_dict()}
    moments = dqn.optimizer.plain.state_dict()["state"]
    parts |= {f"optimizer/{at}": own for at, own in moments.items()}
    parts["muon"] = {str(at): momentum for at, momentum in enumerate(dqn.optimizer.momenta)}
    return dqn.environments.snapshot() | {
        f"{part}/{name}": tensor.cpu().numpy()
        for part, tensors in parts.items()
        for name, tensor in tensors.items()
    }


def part_of(arrays: Arrays, prefix: str) -> dict[str, torch.Tensor]:
    named = (name for name in arrays if name.startswith(prefix))
    return {name.removeprefix(prefix): torch.tensor(arrays[name]) for name in named}


def restore(dqn: DQN, arrays: Arrays, path: Path) -> None:
    part = partial(part_of, arrays)
    try:
        dqn.network.load_state_dict(part("network/"))
        dqn.target.load_state_dict(part("target/"))
        plain = dqn.optimizer.plain
        moments = {
            at: part(f"optimizer/{at}/") for at in range(len(plain.param_groups[0]["params"]))
        }
        plain.load_state_dict(plain.state_dict() | {"state": moments})
        for at, momentum in enumerate(dqn.optimizer.momenta):
            momentum.copy_(torch.tensor(arrays[f"muon/{at}"]))
        dqn.environments.restore(arrays)
    except (RuntimeError, ValueError, KeyError) as error:
        cause = error if isinstance(error, ValueError) else "its network or boards differ"
        raise InputError(
            f"{path} is damaged, or settings.json beside it was edited: {cause}"
        ) from error
