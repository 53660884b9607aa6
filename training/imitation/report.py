"""Says how well a clone plays and predicts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from models.arena import Scorecard
from models.learned import LearnedPlayer
from training.imitation.examples import Examples
from training.tables import score_table

_TESTS_AT_ONCE = 2000


@dataclass(frozen=True)
class Report:
    learned: LearnedPlayer
    """The model before its straight weight, which trades accuracy for score on purpose."""
    player: LearnedPlayer
    scores: Scorecard
    teachers: Scorecard
    tests: Examples
    """Pairs from the held-out games. With very few games there are none."""
    sample: np.ndarray
    """Observations to measure feature importances on."""
    losses: Sequence[float]

    @cached_property
    def guesses(self) -> np.ndarray:
        """(2, tests) the likeliest moves as learned, and as played."""
        guesses = np.empty((2, len(self.tests)), int)
        for first in range(0, len(self.tests), _TESTS_AT_ONCE):
            some = slice(first, first + _TESTS_AT_ONCE)
            seen = self.tests.observations[some].astype(np.float32)
            guesses[:, some] = [
                each.outputs_for(seen).argmax(axis=1) for each in (self.learned, self.player)
            ]
        return guesses

    @cached_property
    def accuracies(self) -> dict[str, float | None]:
        straight = self.tests.actions == self.tests.straight_on
        learned, played = self.guesses == self.tests.actions
        hits = {
            "always_straight_accuracy": straight,
            "accuracy": learned,
            "accuracy_as_played": played,
            "accuracy_on_turns": learned[~straight],
            "accuracy_on_turns_as_played": played[~straight],
        }
        return {name: float(hit.mean()) if len(hit) else None for name, hit in hits.items()}

    def lines(self) -> Iterator[str]:
        yield f"\n{score_table([self.scores, self.teachers])}\n"
        if not len(self.tests):
            yield "There are too few games to hold any out, so accuracy was not measured."
            return
        straight, learned, played, turns, played_turns = (
            "none to judge" if share is None else f"{share:.1%}"
            for share in self.accuracies.values()
        )
        yield f"Held-out accuracy {learned} (always straight: {straight}). On turns: {turns}."
        if (played, played_turns) != (learned, turns):
            yield f"As it plays, with its straight weight: {played}. On turns: {played_turns}."
