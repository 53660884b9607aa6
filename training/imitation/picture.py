"""Draws an imitation run's report."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from snake_engine.observations import OBSERVATIONS
from training.imitation.report import Report
from training.plots import BLUE, GREY, ORANGE, draw_endings, draw_scores, figure_for

_MOST_SAMPLES = 2000  # For the importances, which run the model once for each feature.
_MOST_FEATURES = 12


def save_picture(report: Report, path: Path) -> None:
    with figure_for(path, 13, 7) as figure:
        figure.suptitle(f"{report.scores.name}, taught by {report.player.card.taught_by}"[:130])
        playing, predicting = figure.subfigures(2, 1, squeeze=False, height_ratios=(2, 3)).flat
        scores, endings = playing.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        draw_scores(scores, [report.scores, report.teachers])
        draw_endings(endings, [report.scores, report.teachers])
        accuracy, confusion, inside = predicting.subplots(1, 3)
        if len(report.tests):
            _draw_accuracy(report, accuracy)
            _draw_confusion(report, confusion)
        else:
            accuracy.text(0.5, 0.5, "Too few games to hold any out", ha="center")
            accuracy.set_axis_off()
            confusion.set_axis_off()
        (_draw_losses if report.losses else _draw_importances)(report, inside)


def _draw_accuracy(report: Report, axes: Axes) -> None:
    straight, *others = (accuracy or 0 for accuracy in report.accuracies.values())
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


def _draw_confusion(report: Report, axes: Axes) -> None:
    names = report.tests.action_names
    counts = np.zeros((len(names), len(names)), int)
    np.add.at(counts, (report.tests.actions, report.guesses[0]), 1)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), pairs in np.ndenumerate(counts):
        ink = "white" if shares[row, column] > 0.55 else "black"
        axes.text(column, row, f"{pairs:,}", color=ink, ha="center", va="center")
    axes.set_xticks(range(len(names)), names)
    axes.set_yticks(range(len(names)), names)
    axes.set(title="Confusion, as learned", xlabel="the clone's likeliest move", ylabel="the label")


def _draw_losses(report: Report, axes: Axes) -> None:
    span = max(1, len(report.losses) // 100)
    smooth = np.convolve(report.losses, np.ones(span) / span, "valid")
    axes.plot(np.arange(len(smooth)) + span, smooth, color=BLUE)
    axes.set(title="Training loss", xlabel="update", xlim=(0, None), ylim=(0, None))
    axes.grid(alpha=0.25)


def _draw_importances(report: Report, axes: Axes) -> None:
    """By permutation, which works alike for every kind of model."""
    rng = np.random.default_rng(0)
    seen = rng.choice(report.sample, min(_MOST_SAMPLES, len(report.sample)), replace=False)
    moves, changed = report.player.outputs_for(seen).argmax(axis=1), {}
    for column, name in enumerate(OBSERVATIONS[report.player.card.observation].columns):
        blurred = seen.copy()
        blurred[..., column] = rng.permuted(seen[..., column])
        changed[name] = np.mean(report.player.outputs_for(blurred).argmax(axis=1) != moves)
    names = sorted(changed, key=changed.__getitem__)[-_MOST_FEATURES:]
    axes.barh(names, [changed[name] for name in names], 0.6, color=BLUE)
    axes.set(title="Feature importance", xlabel="moves that change if it is shuffled")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
