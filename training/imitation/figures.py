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


@dataclass(frozen=True)
class Coached:
    """What rescues added."""

    rescues: int
    moves: int
    """Those that people steered."""
    without: ScoreSummary
    """The same recipe from the games alone, on the same seeds."""
    gain: float
    margin: float
    """Half the width of the gain's 95% interval."""

    @property
    def verdict(self) -> str:
        change = "rise" if self.gain >= 0 else "fall"
        luck = "could be luck" if abs(self.gain) <= self.margin else "is more than luck"
        return f"That {change} of {abs(self.gain):.1f} ± {self.margin:.1f} {luck}."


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
    coached: Coached | None
    model: Path
    report: Path | None
