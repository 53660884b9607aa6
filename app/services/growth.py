"""How a person's clone improved as their games grew, and what would help it next."""

from collections.abc import Sequence
from math import hypot
from typing import TYPE_CHECKING, NamedTuple, Self

if TYPE_CHECKING:
    from training.imitation.report import Report

_OFTEN = 0.1


class Point(NamedTuple):
    moves: int
    score: float
    margin: float
    starved: float
    """The share of its games."""

    @classmethod
    def of(cls, report: Report) -> Self:
        scores = report.clone.scores
        starved = report.clone.habits["starved"] or 0
        return cls(
            report.demonstrations.cleaned.pairs, scores.mean_score, scores.margin or 0, starved
        )


def what_would_help(curve: Sequence[Point], own_scores: Sequence[int]) -> str:
    last = curve[-1]
    if last.starved >= _OFTEN:
        return "It often circles until it starves. Play more, and head for the food."
    if len(curve) == 1 or last.score - curve[-2].score > hypot(last.margin, curve[-2].margin):
        return "It was still improving, so more games should help."
    if sum(score >= last.score for score in own_scores) < len(own_scores) / 4:
        return "It now outgrows most of your games. Show it how you steer a longer snake."
    return "Its score has not clearly risen lately. It copies you, so careful games help most."
