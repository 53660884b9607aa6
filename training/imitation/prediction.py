"""How well a model predicts moves: those that it learned from, and those of held-out games."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import entr

from training.imitation.bc import Trained
from training.imitation.clone import Clone
from training.imitation.examples import Examples
from training.imitation.figures import Accuracies

_AT_ONCE = 2000
_MOST_TRAINING_MOVES = 5000  # A sample of these is good to about a point.


@dataclass(frozen=True)
class Prediction:
    tests: Examples
    as_learned: np.ndarray
    """(tests, actions) the model's probabilities."""
    as_played: np.ndarray
    """The same, with the clone's weights."""
    training_hits: np.ndarray
    """Whether the same model predicts each of some moves that it learned from."""

    @classmethod
    def of(cls, trained: Trained) -> Self:
        played, learned = trained.tested, trained.tested.as_learned()
        training, tests = trained.training, trained.tests
        sample = np.random.default_rng(0).permutation(len(training))[:_MOST_TRAINING_MOVES]
        actions = len(tests.action_names)
        guesses = _predict(learned, training.observations[sample], actions).argmax(axis=1)
        return cls(
            tests,
            _predict(learned, tests.observations, actions),
            _predict(played, tests.observations, actions),
            guesses == training.actions[sample],
        )

    @cached_property
    def figures(self) -> Accuracies:
        actions, straight_on = self.tests.actions, self.tests.straight_on
        straight = actions == straight_on
        learned = self.as_learned.argmax(axis=1) == actions
        played = self.as_played.argmax(axis=1) == actions
        _, counts = np.unique((actions - straight_on) % 4, return_counts=True)
        return Accuracies(
            training_accuracy=_mean(self.training_hits),
            always_straight_accuracy=_mean(straight),
            accuracy=_mean(learned),
            accuracy_as_played=_mean(played),
            accuracy_on_turns=_mean(learned[~straight]),
            accuracy_on_turns_as_played=_mean(played[~straight]),
            log_loss=_mean(-np.log(self.as_learned[np.arange(len(actions)), actions])),
            blind_log_loss=float(entr(counts / len(actions)).sum()) if len(actions) else None,
        )

    def lines(self) -> Iterator[str]:
        figures = self.figures
        on_training = f"Accuracy on training games {_percent(figures.training_accuracy)}"
        if not len(self.tests):
            yield f"{on_training}. No games were held out to test it."
            return
        learned = _percent(figures.accuracy), _percent(figures.accuracy_on_turns)
        played = _percent(figures.accuracy_as_played), _percent(figures.accuracy_on_turns_as_played)
        yield (
            f"{on_training}, and on held-out games {learned[0]} "
            f"(always straight: {_percent(figures.always_straight_accuracy)}). "
            f"On held-out turns: {learned[1]}."
        )
        if played != learned:
            yield f"As it plays, with its weights: {played[0]}. On turns: {played[1]}."
        yield (
            f"Held-out log-loss {figures.log_loss:.3f} "
            f"(without seeing the board: {figures.blind_log_loss:.3f})."
        )


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None


def _percent(share: float | None) -> str:
    return "none to judge" if share is None else f"{share:.1%}"


def _predict(clone: Clone, observations: np.ndarray, actions: int) -> np.ndarray:
    probabilities = np.empty((len(observations), actions))
    if len(observations):
        player = clone.player()
        for first in range(0, len(observations), _AT_ONCE):
            some = slice(first, first + _AT_ONCE)
            probabilities[some] = player.outputs_for(observations[some].astype(np.float32))
    return probabilities
