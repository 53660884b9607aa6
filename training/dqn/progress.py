"""How far a run has come, and how it has done."""

from dataclasses import dataclass, field
from pathlib import Path

from models.model_file import Teacher
from models.scores import ScoreSummary

RECENT_GAMES = 100  # The span of every moving average.


@dataclass(frozen=True, kw_only=True)
class Metrics:
    """A row of `metrics.csv`."""

    steps: int
    seconds: float
    episodes: int
    recent_score: float | None
    loss: float
    epsilon: float
    learning_rate: float


@dataclass(frozen=True, kw_only=True)
class Evaluated(Metrics):
    """A row with the results of evaluation games. Only runs of format 1 have rows without."""

    eval_score: float
    eval_wins: float
    eval_steps_to_win: float | None
    eval_games: int | None = None


@dataclass(frozen=True)
class Lineage:
    """Who taught a champion before rewards did. Its fields go into the model's card."""

    teacher: Teacher
    taught_by: str
    nicknames: dict[str, str] | None


@dataclass
class Progress:
    lineage: Lineage | None = None
    earlier_steps: int = 0
    """All the moves of the DQN that it started from."""
    steps: int = 0
    seconds: float = 0.0
    scores: list[int] = field(default_factory=list)
    """Of each training game on the main board size."""
    paid: dict[str, float] = field(default_factory=dict)
    """The sum of all rewards in training, by what the move led to."""
    metrics: list[Metrics] = field(default_factory=list)
    best: Evaluated | None = None
    """The row at which the saved model was taken."""

    @property
    def evaluations(self) -> list[Evaluated]:
        return [row for row in self.metrics if isinstance(row, Evaluated)]

    @property
    def is_evaluated(self) -> bool:
        """Whether the network has been evaluated since it last learned."""
        return any(row.steps == self.steps for row in self.evaluations)


@dataclass(frozen=True)
class Outcome:
    """What a run ends with. `--json` writes it."""

    steps: int
    seconds: float
    model: Path
    run: Path
    evaluation: ScoreSummary
    paid: dict[str, float]
