"""Tells whether two players really differ, from games on the same seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from models.arena import Scorecard, margin_of_mean
from models.scores import NEARLY_ALWAYS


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


@dataclass(frozen=True)
class MovesDifference:
    """Of two players who nearly always win, on the seeds that both won."""

    quicker: str
    slower: str
    mean: float
    margin: float
    games: int
    losses: tuple[int, int]
    """Of the quicker and of the slower. A player can gain speed by taking risks."""

    def __str__(self) -> str:
        gap = f"{self.mean:,.0f} ± {self.margin:,.0f} fewer moves than {self.slower}"
        losses = f"It lost {self.losses[0]:,}, and {self.slower} {self.losses[1]:,}"
        return f"{self.quicker} takes {gap}, in the {self.games:,} games that both won. {losses}"


def paired_moves(cards: Sequence[Scorecard]) -> list[MovesDifference]:
    """Each of those who nearly always win against the next quickest."""
    winners = [card for card in cards if card.win_rate >= NEARLY_ALWAYS]
    differences = []
    for quicker, slower in pairwise(sorted(winners, key=lambda card: card.mean_steps_to_win or 0)):
        gaps = (slower.final["steps"] - quicker.final["steps"])[quicker.won & slower.won]
        if (margin := margin_of_mean(gaps)) is not None:
            losses = int(np.sum(~quicker.won)), int(np.sum(~slower.won))
            differences.append(
                MovesDifference(
                    quicker.name, slower.name, float(gaps.mean()), margin, len(gaps), losses
                )
            )
    return differences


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
