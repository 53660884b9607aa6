"""Chooses between the CPU and a GPU."""

import time
from itertools import islice

import numpy as np
import torch

from plumbing.errors import InputError
from training.dqn.config import Config
from training.dqn.overlap import new_dqn, prepare_threads


def choose_device(config: Config) -> str:
    """The device asked for, or the fastest: a network this small can be slower on a GPU."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available()}
    wanted = config.network.device
    if not present.get(wanted, True):
        raise InputError(f"--device {wanted} is not available to this PyTorch")
    if wanted != "auto":
        return wanted
    accelerator = next((device for device, available in present.items() if available), None)
    # A clear lead is needed, so that timing noise does not change the choice between runs.
    if accelerator and time_rounds(config, accelerator) < 0.7 * time_rounds(config, "cpu"):
        return accelerator
    return "cpu"


def time_rounds(config: Config, device: str) -> float:
    """The median seconds that a round takes."""
    prepare_threads()
    dqn = new_dqn(config, device, [])
    dqn.fill_replay(1)
    moments = [time.perf_counter() for _ in islice(dqn.train(), 20)]
    return float(np.median(np.diff(moments)))
