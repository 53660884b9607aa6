"""Cloning, and training a DQN."""

import shutil
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from copyhead.inline import text_and_chart
from copyhead.keywords import as_flags, part
from data.games import Game
from data.reading import Reading
from models.catalog import model_paths_like
from models.learned import LearnedPlayer
from plumbing.errors import InputError
from plumbing.files import write_new
from plumbing.outputs import check_outputs
from training.dqn.config import Config, Network, Start
from training.dqn.defaults import defaults_for, refuse_unnamed_code
from training.dqn.progress import Outcome
from training.flags import MazeFlag
from training.imitation.figures import KeptFigures
from training.imitation.settings import Settings, with_preset
from training.needs import require_torch
from training.tables import score_table

if TYPE_CHECKING:
    from training.imitation.report import Report


@dataclass(frozen=True)
class Clone:
    name: str
    report: Report

    @cached_property
    def player(self) -> LearnedPlayer:
        player = self.report.trained.clone.player()
        player.name = self.name
        return player

    @property
    def mean_score(self) -> float:
        return self.report.clone.scores.mean_score

    @property
    def figures(self) -> KeptFigures:
        return self.report.kept_figures()

    def save(self, path: str | Path | None = None) -> Path:
        """Without a path, it goes into the game's menu."""
        from training.imitation.run import save

        if path is None:
            return write_new(model_paths_like(self.name), partial(save, self.report))
        check_outputs(model=Path(path))
        save(self.report, Path(path))
        return Path(path)

    def __repr__(self) -> str:
        return "\n".join(self.report.lines()).strip()

    def _repr_html_(self) -> str:
        from training.imitation.picture import save_picture  # Slow to import.

        return text_and_chart(repr(self), partial(save_picture, self.report))


def clone(played: Iterable[Game] | None = None, /, name: str = "clone", **flags: Any) -> Clone:
    """Learn from these games, or else from a `teacher`. Nothing is saved until `save`."""
    from training.imitation.run import learn  # Slow to import.

    if outputs := {"out", "json", "report"} & flags.keys():
        raise InputError(f"clone saves nothing: in place of {outputs.pop()}, use its result's save")
    settings = with_preset(as_flags(Settings, flags))
    reading = None if played is None else Reading([*played], [*getattr(played, "rescues", ())])
    return Clone(name, learn(settings, reading).named(name))


@dataclass(frozen=True)
class TrainedDqn:
    player: LearnedPlayer
    outcome: Outcome

    def __repr__(self) -> str:
        moves = f"{self.outcome.steps:,} moves in {self.outcome.seconds:.0f} s"
        return (
            f"{moves}. The best network, on new seeds:\n\n{score_table([self.outcome.evaluation])}"
        )

    def _repr_html_(self) -> str:
        return text_and_chart(repr(self), partial(shutil.copy, self.outcome.run / "curve.png"))


def train_dqn(**flags: Any) -> TrainedDqn:
    """It keeps its run and its model in the user's folder, as the command does."""
    flags = as_flags(Config, flags)
    defaults = defaults_for(part(Start, flags), part(MazeFlag, flags), part(Network, flags))
    config = defaults.changed(**flags)
    refuse_unnamed_code(config, flags.values())
    if config.seeds > 1:
        raise InputError("train_dqn makes one run: call it once for each seed")
    require_torch("training a DQN")
    from training.dqn import command

    [outcome] = command.train_dqn(config, say=lambda line: None, warn=warnings.warn)
    return TrainedDqn(
        LearnedPlayer.load(outcome.model, outcome.model.stem, config.observe), outcome
    )
