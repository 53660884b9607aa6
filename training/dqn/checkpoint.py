"""The checkpoint file: arrays, and how far the run has come."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.numpy

from plumbing.errors import InputError
from plumbing.files import write_bytes

CHECKPOINT_VERSION = 2
RECENT_GAMES = 100  # The span of every moving average.

type Arrays = dict[str, np.ndarray]


@dataclass
class Progress:
    """How far a run has come."""

    steps: int = 0
    seconds: float = 0.0
    scores: list[int] = field(default_factory=list)
    """Of each training game on the main board size."""
    metrics: list[dict[str, Any]] = field(default_factory=list)
    best: dict[str, Any] | None = None
    """The row of `metrics` at which the saved model was taken."""

    @property
    def evaluations(self) -> list[dict[str, Any]]:
        return [row for row in self.metrics if row["eval_score"] is not None]

    @property
    def evaluated(self) -> bool:
        """Whether the network has been evaluated since it last learned."""
        return any(row["steps"] == self.steps for row in self.evaluations)


def write(path: Path, progress: Progress, arrays: Arrays) -> None:
    text = json.dumps(vars(progress))
    metadata = {"version": str(CHECKPOINT_VERSION), "progress": text}
    content = safetensors.numpy.save(arrays, metadata | {"sha256": _digest(text, arrays)})
    write_bytes(path, content, or_beside=False)


def read(path: Path) -> tuple[Progress, Arrays]:
    """The checksum is optional, so whoever restores the arrays must still doubt them."""
    try:
        with safetensors.safe_open(path, "numpy") as file:
            metadata = file.metadata()
        if int(metadata["version"]) > CHECKPOINT_VERSION:
            raise InputError(f"{path} was made by a newer Copyhead: upgrade to resume it")
        text, arrays = metadata["progress"], safetensors.numpy.load_file(path)
        if metadata.get("sha256") not in (None, _digest(text, arrays)):
            raise ValueError("its checksum is wrong")
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("some of its weights are not numbers")
        if int(metadata["version"]) == 1:
            text = text.replace('"check_', '"eval_')
        return Progress(**json.loads(text)), arrays
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from error


def _digest(progress: str, arrays: Arrays) -> str:
    digest = hashlib.sha256(progress.encode())
    for name in sorted(arrays):
        digest.update(name.encode() + arrays[name].tobytes())
    return digest.hexdigest()
