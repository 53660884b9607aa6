"""How a player did, in figures."""

from dataclasses import dataclass

NEARLY_ALWAYS = 0.9
"""Players who win this share of their games are compared by their moves to win."""


@dataclass(frozen=True, kw_only=True)
class ScoreSummary:
    """What screens show and `--json` writes of a `Scorecard`. `docs/formats.md` has its fields."""

    name: str
    games: int
    mean_score: float
    interval_95: tuple[float, float] | None
    """None after only one game."""
    best_score: int
    win_rate: float
    mean_steps: float
    mean_steps_to_win: float | None
    endings: dict[str, int]
    scores: list[int]

    @property
    def score_with_interval(self) -> str:
        if self.interval_95 is None:
            return f"{self.mean_score:.1f}"
        return f"{self.mean_score:.1f} ± {self.interval_95[1] - self.mean_score:.1f}"
