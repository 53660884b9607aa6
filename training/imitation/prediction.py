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
    def figures(self) -> dict[str, float | None]:
        """Each is None if there was nothing to judge."""
        actions, straight_on = self.tests.actions, self.tests.straight_on
        straight = actions == straight_on
        learned = self.as_learned.argmax(axis=1) == actions
        played = self.as_played.argmax(axis=1) == actions
        _, counts = np.unique((actions - straight_on) & 3, return_counts=True)
        samples = {
            "training_accuracy": self.training_hits,
            "always_straight_accuracy": straight,
            "accuracy": learned,
            "accuracy_as_played": played,
            "accuracy_on_turns": learned[~straight],
            "accuracy_on_turns_as_played": played[~straight],
            "log_loss": -np.log(self.as_learned[np.arange(len(actions)), actions]),
            # The best that can be done without looking at the board.
            "blind_log_loss": np.full(len(actions), entr(counts / len(actions)).sum()),
        }
        return {name: float(each.mean()) if len(each) else None for name, each in samples.items()}

    def lines(self) -> Iterator[str]:
        def share(name: str) -> str:
            return "none to judge" if self.figures[name] is None else f"{self.figures[name]:.1%}"

        on_training = f"Accuracy on training games {share('training_accuracy')}"
        if not len(self.tests):
            yield f"{on_training}. No games were held out to test it."
            return
        yield (
            f"{on_training}, and on held-out games {share('accuracy')} "
            f"(always straight: {share('always_straight_accuracy')}). "
            f"On held-out turns: {share('accuracy_on_turns')}."
        )
        played = share("accuracy_as_played"), share("accuracy_on_turns_as_played")
        if played != (share("accuracy"), share("accuracy_on_turns")):
            yield "As it plays, with its weights: {}. On turns: {}.".format(*played)
        log_loss, blind = self.figures["log_loss"], self.figures["blind_log_loss"]
        yield f"Held-out log-loss {log_loss:.3f} (without seeing the board: {blind:.3f})."


def _predict(clone: Clone, observations: np.ndarray, actions: int) -> np.ndarray:
    probabilities = np.empty((len(observations), actions))
    if len(observations):
        player = clone.player()
        for first in range(0, len(observations), _AT_ONCE):
            some = slice(first, first + _AT_ONCE)
            probabilities[some] = player.outputs_for(observations[some].astype(np.float32))
    return probabilities
