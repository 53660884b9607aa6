"""What a run leaves in the per-user folder: settings, metrics, a curve and a checkpoint."""

import csv
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors.numpy

from data.command_line import flag_name
from data.errors import InputError
from data.files import replacing, write_json
from data.home import models_folder, runs_folder
from training.dqn.settings import BUDGETS, Settings, layered

CHECKPOINT_VERSION = 1
RECENT_GAMES = 100  # The span of every moving average.
# What may differ when a run is resumed. Anything else would make it another run.
_CHANGEABLE = (*BUDGETS, "resume", "run", "out", "json", "device")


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
    def checked(self) -> bool:
        """Whether the network has been evaluated since it last learned."""
        return any(
            row["steps"] == self.steps and row["check_score"] is not None for row in self.metrics
        )


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    def create(cls, settings: Settings) -> Self:
        """Claim a name that no run and no model has."""
        numbered = (f"{settings.preset or 'dqn'}-{number}" for number in count(1))
        runs_folder().mkdir(parents=True, exist_ok=True)
        for name in [settings.run] if settings.run else numbered:
            folder = cls(runs_folder() / name)
            if not folder.default_model.exists():
                with suppress(FileExistsError):
                    folder.path.mkdir()
                    return folder
        raise InputError(f"the name {settings.run} is taken: add --resume, or choose another")

    @classmethod
    def find(cls, name: str | None, out: Path | None) -> Self:
        """The run with this name, else the latest that saves to `out`, else the latest."""
        checkpoints = runs_folder().glob(f"{name or '*'}/checkpoint.safetensors")
        for checkpoint in sorted(checkpoints, key=lambda path: -path.stat().st_mtime):
            folder = cls(checkpoint.parent)
            if name or not out or folder._read_settings().get("out") == out.resolve():
                return folder
        which = f" named {name}" if name else f" that saves to {out}" if out else ""
        raise InputError(f"there is no run{which} to resume in {runs_folder()}")

    @property
    def default_model(self) -> Path:
        return models_folder() / f"{self.path.name}.onnx"

    def write_settings(self, settings: Settings) -> None:
        out = settings.out and settings.out.resolve()
        write_json(self.path / "settings.json", asdict(settings) | {"out": out, "json": None})

    def resumed_settings(self, given: dict[str, Any]) -> Settings:
        stored = self._read_settings()
        for name, value in given.items():
            if name not in _CHANGEABLE and value != stored.get(name):
                raise InputError(f"{flag_name(name)} cannot change when {self.path.name} resumes")
        if "out" in given and given["out"].resolve() != stored["out"]:
            raise InputError(f"--out cannot change when {self.path.name} resumes")
        try:
            return layered(stored, given)
        except TypeError as error:
            raise InputError(f"{self.path / 'settings.json'} is damaged: {error}") from error

    def _read_settings(self) -> dict[str, Any]:
        path = self.path / "settings.json"
        try:
            stored = json.loads(path.read_bytes())
            stored["out"] = stored["out"] and Path(stored["out"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged: {error}") from error
        return {name: tuple(got) if isinstance(got, list) else got for name, got in stored.items()}

    def write_checkpoint(self, progress: Progress, arrays: dict[str, np.ndarray]) -> None:
        """The checkpoint, and the metrics up to it, so that a resumed run repeats no row."""
        metadata = {"version": str(CHECKPOINT_VERSION), "progress": json.dumps(vars(progress))}
        with replacing(self.path / "checkpoint.safetensors") as file:
            file.write(safetensors.numpy.save(arrays, metadata))
        if progress.metrics:
            with replacing(self.path / "metrics.csv", text=True) as file:
                writer = csv.DictWriter(file, list(progress.metrics[0]))
                writer.writeheader()
                writer.writerows(progress.metrics)

    def read_checkpoint(self) -> tuple[Progress, dict[str, np.ndarray]]:
        path = self.path / "checkpoint.safetensors"
        try:
            with safetensors.safe_open(path, "numpy") as file:
                metadata = file.metadata()
            if int(metadata["version"]) > CHECKPOINT_VERSION:
                raise InputError(f"{path} was made by a newer Copyhead: upgrade to resume it")
            return Progress(**json.loads(metadata["progress"])), safetensors.numpy.load_file(path)
        except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged: {error}") from error
