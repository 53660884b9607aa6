"""The figures of an imitation run, as screens show them and `--json` writes them."""

from dataclasses import dataclass
from pathlib import Path

from models.scores import ScoreSummary
from training.imitation.likeness import Habits


@dataclass(frozen=True, kw_only=True)
class Accuracies:
    """All but the first are of held-out games. Each is None if there was nothing to judge."""

    training_accuracy: float | None
    always_straight_accuracy: float | None
    accuracy: float | None
    accuracy_as_played: float | None
    accuracy_on_turns: float | None
    accuracy_on_turns_as_played: float | None
    log_loss: float | None
    blind_log_loss: float | None
    """The best that can be done without looking at the board."""


@dataclass(frozen=True)
class HabitsOfEach:
    clone: Habits
    teachers: Habits
    greedy: Habits


@dataclass(frozen=True, kw_only=True)
class KeptFigures(Accuracies):
    """Those that a model's file keeps. They name no person and no path."""

    games_read: int
    games_kept: int
    games_dropped: dict[str, int]
    pairs: int
    pairs_learned: int
    teachers_mean_score: float
    temperature: float
    straight_weight: float
    crash_weight: float
    wall_weight: float
    habits: HabitsOfEach


@dataclass(frozen=True, kw_only=True)
class Figures(KeptFigures):
    preset: str | None
    damaged: list[str]
    notes: list[str]
    taught_by: str
    assisted: bool
    score_was_fitted: bool
    board: str
    other_boards: str
    evaluation: ScoreSummary
    teachers: ScoreSummary
    greedy: ScoreSummary
    model: Path
    report: Path | None
