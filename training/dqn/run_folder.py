"""What a run leaves in the per-user folder: settings, metrics, a curve and a checkpoint."""

import csv
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any, Self

import filelock

from models.catalog import is_built_in
from plumbing.command_line import flag_name
from plumbing.errors import InputError
from plumbing.files import replacing, sweep, write_json
from plumbing.home import models_folder, runs_folder
from training.dqn.checkpoint import Progress
from training.dqn.config import BUDGETS, Settings, layered

# What may differ when a run is resumed. Anything else would make it another run.
_CHANGEABLE = (*BUDGETS, "resume", "run", "out", "json", "device")


class _Running(InputError):
    """Another process has the run."""


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    @contextmanager
    def create(cls, settings: Settings) -> Iterator[Self]:
        """Hold a name that no run and no model has. A run that never saved anything has none."""
        if settings.run and is_built_in(settings.run):
            raise InputError(f"{settings.run} is a built-in player's name: choose another --run")
        numbered = (f"{settings.preset or 'dqn'}-{number}" for number in count(1))
        for name in [settings.run] if settings.run else numbered:
            folder = cls(runs_folder() / name)
            if folder._is_free:
                with suppress(*[_Running] * (not settings.run)), folder.held():
                    if folder._is_free:
                        yield folder
                        return
        resumable = folder.checkpoint.exists()
        raise InputError(
            f"the name {name} is taken: {'add --resume, or ' * resumable}choose another"
        )

    @property
    def _is_free(self) -> bool:
        return not (self.checkpoint.exists() or self.default_model.exists())

    @contextmanager
    def held(self) -> Iterator[Self]:
        """Keep other processes out. The system lets go if this one is killed."""
        self.path.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(self.path / ".lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise _Running(f"{self.path.name} is still running: stop it first") from None
        try:
            sweep(self.path)
            yield self
        finally:
            lock.release()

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

    @property
    def checkpoint(self) -> Path:
        return self.path / "checkpoint.safetensors"

    def write_settings(self, settings: Settings) -> None:
        out = settings.out and settings.out.resolve()
        write_json(
            self.path / "settings.json",
            asdict(settings) | {"out": out, "json": None},
            or_beside=False,
        )

    def resumed_settings(self, given: dict[str, Any]) -> Settings:
        stored = self._read_settings()
        for name, value in given.items():
            if name not in _CHANGEABLE and value != stored.get(name):
                raise InputError(f"{flag_name(name)} cannot change when {self.path.name} resumes")
        if "out" in given and given["out"].resolve() != stored["out"]:
            raise InputError(f"--out cannot change when {self.path.name} resumes")
        try:
            return layered(stored, given)
        except (TypeError, InputError) as error:
            raise InputError(f"{self.path / 'settings.json'} cannot be used: {error}") from error

    def _read_settings(self) -> dict[str, Any]:
        path = self.path / "settings.json"
        try:
            stored = json.loads(path.read_bytes())
            stored["out"] = stored["out"] and Path(stored["out"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged: {error}") from error
        return {name: tuple(got) if isinstance(got, list) else got for name, got in stored.items()}

    def write_metrics(self, progress: Progress) -> None:
        columns = dict.fromkeys(name for row in progress.metrics for name in row)
        with replacing(self.path / "metrics.csv", text=True, or_beside=False) as file:
            writer = csv.DictWriter(file, list(columns))
            writer.writeheader()
            writer.writerows(progress.metrics)
