"""Says how well a clone plays and predicts, in words and in a picture."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from models.arena import Scorecard
from models.learned import LearnedPlayer
from snake_engine.observations import OBSERVATIONS
from training.imitation.examples import Examples
from training.plots import BLUE, GREY, ORANGE, draw_endings, draw_scores, figure_for
from training.tables import score_table

_MOST_TESTS = 2000  # For the importances, which run the model once for each feature.
_MOST_FEATURES = 12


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
    def _guesses(self) -> np.ndarray:
        """(2, tests) the likeliest moves as learned, and as played."""
        guesses = np.empty((2, len(self.tests)), int)
        for first in range(0, len(self.tests), _MOST_TESTS):
            some = slice(first, first + _MOST_TESTS)
            seen = self.tests.observations[some].astype(np.float32)
            guesses[:, some] = [
                each.outputs_for(seen).argmax(axis=1) for each in (self.learned, self.player)
            ]
        return guesses

    @cached_property
    def accuracies(self) -> dict[str, float | None]:
        straight = self.tests.actions == self.tests.straight_on
        learned, played = self._guesses == self.tests.actions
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

    def save_picture(self, path: Path) -> None:
        with figure_for(path, 13, 7) as figure:
            figure.suptitle(f"{self.scores.name}, taught by {self.player.card.taught_by}"[:130])
            playing, predicting = figure.subfigures(2, 1, squeeze=False, height_ratios=(2, 3)).flat
            scores, endings = playing.subplots(1, 2, sharey=True, width_ratios=(3, 2))
            draw_scores(scores, [self.scores, self.teachers])
            draw_endings(endings, [self.scores, self.teachers])
            accuracy, confusion, inside = predicting.subplots(1, 3)
            if len(self.tests):
                self._draw_accuracy(accuracy)
                self._draw_confusion(confusion)
            else:
                accuracy.text(0.5, 0.5, "Too few games to hold any out", ha="center")
                accuracy.set_axis_off()
                confusion.set_axis_off()
            (self._draw_losses if self.losses else self._draw_importances)(inside)

    def _draw_accuracy(self, axes: Axes) -> None:
        straight, *others = (accuracy or 0 for accuracy in self.accuracies.values())
        series = {
            "always straight": (GREY, (straight, 0)),
            "as learned": (BLUE, others[0::2]),
            "as played": (ORANGE, others[1::2]),
        }
        for offset, (name, (colour, heights)) in enumerate(series.items(), start=-1):
            bars = axes.bar(np.arange(2) + 0.28 * offset, heights, 0.26, color=colour, label=name)
            axes.bar_label(bars, fmt="{:.0%}")
        axes.set_xticks((0, 1), ("all moves", "turns alone"))
        axes.set_yticks(np.linspace(0, 1, 6))
        axes.set(title="Accuracy on held-out games", ylim=(0, 1.2))
        axes.legend(
            loc="upper center", ncols=3, frameon=False, handlelength=1, columnspacing=1, fontsize=9
        )
        axes.yaxis.set_major_formatter(PercentFormatter(1))

    def _draw_confusion(self, axes: Axes) -> None:
        names = self.tests.action_names
        counts = np.zeros((len(names), len(names)), int)
        np.add.at(counts, (self.tests.actions, self._guesses[0]), 1)
        shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
        for (row, column), pairs in np.ndenumerate(counts):
            ink = "white" if shares[row, column] > 0.55 else "black"
            axes.text(column, row, f"{pairs:,}", color=ink, ha="center", va="center")
        axes.set_xticks(range(len(names)), names)
        axes.set_yticks(range(len(names)), names)
        axes.set(
            title="Confusion, as learned", xlabel="the clone's likeliest move", ylabel="the label"
        )

    def _draw_losses(self, axes: Axes) -> None:
        span = max(1, len(self.losses) // 100)
        smooth = np.convolve(self.losses, np.ones(span) / span, "valid")
        axes.plot(np.arange(len(smooth)) + span, smooth, color=BLUE)
        axes.set(title="Training loss", xlabel="update", xlim=(0, None), ylim=(0, None))
        axes.grid(alpha=0.25)

    def _draw_importances(self, axes: Axes) -> None:
        """By permutation, which works alike for every kind of model."""
        rng = np.random.default_rng(0)
        seen = rng.choice(self.sample, min(_MOST_TESTS, len(self.sample)), replace=False)
        moves, changed = self.player.outputs_for(seen).argmax(axis=1), {}
        for column, name in enumerate(OBSERVATIONS[self.player.card.observation].columns):
            blurred = seen.copy()
            blurred[..., column] = rng.permuted(seen[..., column])
            changed[name] = np.mean(self.player.outputs_for(blurred).argmax(axis=1) != moves)
        names = sorted(changed, key=changed.__getitem__)[-_MOST_FEATURES:]
        axes.barh(names, [changed[name] for name in names], 0.6, color=BLUE)
        axes.set(title="Feature importance", xlabel="moves that change if it is shuffled")
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
