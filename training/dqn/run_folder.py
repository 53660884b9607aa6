"""What a run leaves in the per-user folder: settings, metrics, a curve and a checkpoint."""

import csv
import json
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, fields
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from typing import Self

from models.catalog import is_built_in
from plumbing.errors import InputError
from plumbing.files import replacing, sweep, write_json
from plumbing.flags import flag_name
from plumbing.home import models_folder, runs_folder
from plumbing.locks import locked
from plumbing.settings_file import Stored
from training.dqn.config import BUDGETS, Config
from training.dqn.migrations import RETIRED_SETTINGS, upgrade_settings
from training.dqn.progress import Evaluated, Metrics

# What may differ when a run is resumed. Anything else would make it another run.
_CHANGEABLE = (*BUDGETS, "resume", "run", "json", "device", "overlap")


class _Running(InputError):
    """Another process has the run."""


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    @contextmanager
    def create(cls, config: Config) -> Iterator[Self]:
        """Hold a name that no run and no model has. A run that never saved anything has none."""
        if config.run and is_built_in(config.run):
            raise InputError(f"{config.run} is a built-in player's name: choose another --run")
        kind = "champion" if config.is_champion else config.preset or "dqn"
        numbered = (f"{kind}-{number}" for number in count(1))
        for name in [config.run] if config.run else numbered:
            folder = cls(runs_folder() / name)
            with ExitStack() as held:
                try:
                    if folder._is_free:
                        held.enter_context(folder.held())
                except _Running:
                    if config.run:
                        raise
                    continue
                if folder._is_free:  # Again, since another process may have had it until now.
                    yield folder
                    return
        advice = (
            "add --resume, or choose another" if folder.checkpoint.exists() else "choose another"
        )
        raise InputError(f"the name {name} is taken: {advice}")

    @property
    def _is_free(self) -> bool:
        return not (self.checkpoint.exists() or self.default_model.exists())

    @contextmanager
    def held(self) -> Iterator[Self]:
        """Keep other processes out. The system lets go if this one is killed."""
        self.path.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            try:
                stack.enter_context(locked(self.path / ".lock", timeout=0, briefly=False))
            except TimeoutError:
                raise _Running(f"{self.path.name} is still running: stop it first") from None
            sweep(self.path)
            yield self

    @classmethod
    def newest_first(cls, pattern: str = "*") -> list[Self]:
        found = runs_folder().glob(f"{pattern}/checkpoint.safetensors")
        return [cls(path.parent) for path in sorted(found, key=lambda path: -path.stat().st_mtime)]

    @classmethod
    def find(cls, name: str | None, out: Path | None) -> Self:
        """The run with this name, else the latest that saves to `out`, else the latest."""
        for folder in cls.newest_first(name or "*"):
            if name or not out or folder._read_settings().get("out") == out.resolve():
                return folder
        which = f" named {name}" if name else f" that saves to {out}" if out else ""
        advice = (
            ": for runs made by --seeds, give that flag too" if name and cls._sweep(name) else ""
        )
        raise InputError(f"there is no run{which} to resume in {runs_folder()}{advice}")

    @classmethod
    def first_of_sweep(cls, name: str | None) -> Self:
        """Of the runs that `--run NAME --seeds N` began, the one with the lowest seed."""
        if not name:
            raise InputError("--resume with --seeds needs the --run NAME that those runs share")
        if not (runs := cls._sweep(name)):
            raise InputError(f"there are no runs named {name}-0, {name}-1... in {runs_folder()}")
        return runs[min(runs)]

    @classmethod
    def _sweep(cls, name: str) -> dict[int, Self]:
        runs = {
            run.path.name.removeprefix(f"{name}-"): run for run in cls.newest_first(f"{name}-*")
        }
        return {int(seed): run for seed, run in runs.items() if seed.isdecimal()}

    @classmethod
    def named(cls, run: str) -> Self | None:
        """By its name, or the path of its folder or its checkpoint."""
        for path in runs_folder() / run, Path(run):
            folder = cls(path.parent if path.suffix == ".safetensors" else path)
            if folder.checkpoint.is_file():
                return folder
        return None

    @property
    def default_model(self) -> Path:
        return models_folder() / f"{self.path.name}.onnx"

    @property
    def checkpoint(self) -> Path:
        return self.path / "checkpoint.safetensors"

    @property
    def ages(self) -> Path:
        """A folder of the network as it was, each named by its moves of training."""
        return self.path / "ages"

    def write_config(self, config: Config) -> None:
        paths = {"out": config.out and config.out.resolve(), "json": None}
        write_json(self.path / "settings.json", config.flat() | paths, or_beside=False)

    def read_config(self) -> Config:
        stored = upgrade_settings(self._read_settings())
        return Config().with_stored(stored, self.path / "settings.json")

    def refuse_changes(self, config: Config) -> None:
        stored = self.read_config().flat()
        for name, value in (config.flat() | {"out": config.out and config.out.resolve()}).items():
            if name not in _CHANGEABLE and value != stored[name]:
                flag = "--maze or --board" if name == "board" else flag_name(name)
                raise InputError(f"{flag} cannot change when {self.path.name} resumes")

    def retired_settings(self) -> list[str]:
        """The flags that this run changed, and that can no longer be changed."""
        stored = self._read_settings()
        changed = (
            name for name, usual in RETIRED_SETTINGS.items() if stored.get(name, usual) != usual
        )
        return [flag_name(name) for name in changed]

    def _read_settings(self) -> Stored:
        path = self.path / "settings.json"
        try:
            stored: Stored = json.loads(path.read_bytes())
            stored["out"] = stored["out"] and Path(stored["out"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is damaged: {error}") from error
        return stored

    def write_events(self, row: Metrics) -> None:
        """Add a row of the metrics for TensorBoard, if that is installed."""
        if find_spec("tensorboard"):
            from torch.utils.tensorboard import SummaryWriter

            # The purge hides what a killed run logged after its last checkpoint.
            with SummaryWriter(self.path / "events", purge_step=row.steps) as events:
                for name, value in asdict(row).items():
                    if value is not None and name != "steps":
                        events.add_scalar(name, value, row.steps)

    def write_metrics(self, rows: list[Metrics]) -> None:
        with replacing(self.path / "metrics.csv", text=True, or_beside=False) as file:
            writer = csv.DictWriter(file, [field.name for field in fields(Evaluated)])
            writer.writeheader()
            writer.writerows(map(asdict, rows))
