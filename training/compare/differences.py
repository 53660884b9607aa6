"""Tells whether two players really differ, from games on the same seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from models.arena import Scorecard, margin_of_mean


@dataclass(frozen=True)
class Difference:
    """The mean of the differences seed by seed, in which the luck of the food cancels out."""

    better: str
    worse: str
    mean: float
    margin: float
    neighbours: bool
    """Whether no other player ranks between the two."""

    @property
    def is_real(self) -> bool:
        return self.mean > self.margin

    def __str__(self) -> str:
        verdict = "a real difference" if self.is_real else "these games cannot tell them apart"
        return f"{self.better} over {self.worse}: {self.mean:.1f} ± {self.margin:.1f}, {verdict}"

    def as_json(self) -> dict[str, object]:
        return {
            "better": self.better,
            "worse": self.worse,
            "mean": self.mean,
            "interval_95": [self.mean - self.margin, self.mean + self.margin],
            "real": self.is_real,
        }


def paired_differences(cards: Sequence[Scorecard]) -> list[Difference]:
    """Every pair, from the best player down. One game each says nothing."""
    ranking = enumerate(sorted(cards, key=lambda card: -card.mean_score))
    differences = []
    for (rank, better), (lower, worse) in combinations(ranking, 2):
        gaps = better.final["score"] - worse.final["score"]
        if (margin := margin_of_mean(gaps)) is not None:
            differences.append(
                Difference(better.name, worse.name, float(gaps.mean()), margin, lower == rank + 1)
            )
    return differences
