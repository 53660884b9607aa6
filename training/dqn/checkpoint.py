"""The checkpoint file: arrays, and how far the run has come."""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import safetensors.numpy

from plumbing.errors import InputError
from plumbing.files import write_bytes
from plumbing.settings_file import Stored
from training.dqn.migrations import Arrays, upgrade_checkpoint
from training.dqn.progress import Evaluated, Metrics, Progress

CHECKPOINT_VERSION = 3


def write(path: Path, progress: Progress, arrays: Arrays) -> None:
    arrays = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    text = msgspec.json.encode(progress).decode()
    metadata = {"version": str(CHECKPOINT_VERSION), "progress": text}
    content = safetensors.numpy.save(arrays, metadata | {"sha256": _digest(text, arrays)})
    write_bytes(path, content, or_beside=False)


def read(path: Path) -> tuple[Progress, Arrays]:
    """The checksum is optional, so whoever restores the arrays must still doubt them."""
    try:
        with safetensors.safe_open(path, "numpy") as file:
            metadata = file.metadata()
        if (version := int(metadata["version"])) > CHECKPOINT_VERSION:
            raise InputError(f"{path} was made by a newer Copyhead: upgrade to resume it")
        text, arrays = metadata["progress"], safetensors.numpy.load_file(path)
        if metadata.get("sha256") not in (None, _digest(text, arrays)):
            raise ValueError("its checksum is wrong")
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("some of its weights are not numbers")
        stored, arrays = upgrade_checkpoint(version, json.loads(text), arrays)
        rows = [_row_of(row) for row in stored.pop("metrics")]
        return replace(msgspec.convert(stored, Progress), metrics=rows), arrays
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from error


def _row_of(stored: Stored) -> Metrics:
    return msgspec.convert(stored, Metrics if stored.get("eval_score") is None else Evaluated)


def _digest(progress: str, arrays: Arrays) -> str:
    digest = hashlib.sha256(progress.encode())
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()
