"""Draws an imitation run's report."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from training.imitation.likeness import EARLY_SCORE, HABITS
from training.imitation.reliance import reliance
from training.imitation.report import FITTED, Report
from training.plots import BLUE, GREY, ORANGE, draw_endings, draw_scores, figure_for

_MOST_FEATURES = 12


def save_picture(report: Report, path: Path) -> None:
    cards, taught_by = (
        [each.scores for each in report.records.values()],
        report.demonstrations.taught_by,
    )
    with figure_for(path, 13, 10) as figure:
        figure.suptitle(f"{report.clone.scores.name}, taught by {taught_by}"[:130])
        steering, playing, predicting = figure.subfigures(3, 1, height_ratios=(5, 5, 6))  # type: ignore[misc]
        shares, pace = steering.subplots(1, 2, width_ratios=(6, 1))
        _draw_habits(report, shares, pace)
        scores, endings = playing.subplots(1, 2, sharey=True, width_ratios=(3, 2))
        draw_scores(scores, cards)
        draw_endings(endings, cards)
        if report.trained.clone.card.score_was_fitted:
            playing.supxlabel(FITTED, fontsize=11)
        accuracy, confusion, inside = predicting.subplots(1, 3)
        _draw_accuracy(report, accuracy)
        if len(report.trained.tests):
            _draw_confusion(report, confusion)
        else:
            confusion.text(0.5, 0.5, "No games were held out", ha="center")
            confusion.set_axis_off()
        (_draw_losses if report.trained.losses else _draw_importances)(report, inside)


def _draw_habits(report: Report, shares: Axes, pace: Axes) -> None:
    in_percent = [name for name, habit in HABITS.items() if habit.pattern.endswith("%")]
    for axes, names in (shares, in_percent), (pace, [*HABITS.keys() - in_percent]):
        records = zip(report.records.items(), (BLUE, ORANGE, GREY), strict=True)
        for offset, ((who, record), colour) in enumerate(records, start=-1):
            places = np.arange(len(names)) + 0.28 * offset
            heights = [record.habits[name] or 0 for name in names]
            bars = axes.bar(places, heights, 0.26, color=colour, label=who)
            axes.bar_label(bars, [HABITS[name].spell(record.habits[name]) for name in names])
        axes.set_xticks(range(len(names)), [HABITS[name].title for name in names])
        axes.set_yticks([])
        axes.spines.left.set_visible(False)
        axes.margins(0.02, 0.15)
    shares.set(title=f"Habits (moves and turns below a score of {EARLY_SCORE})", ylim=(0, 1.3))
    shares.legend(loc="upper center", ncols=3)


def _draw_accuracy(report: Report, axes: Axes) -> None:
    figures = report.prediction.figures
    bars = [
        ("training\ngames", figures.training_accuracy, ORANGE),
        ("held-out\ngames", figures.accuracy, BLUE),
        ("held-out,\nalways straight", figures.always_straight_accuracy, GREY),
        ("held-out\nturns alone", figures.accuracy_on_turns, BLUE),
    ]
    for title, share, colour in bars:
        if share is not None:
            axes.bar_label(axes.barh(title, share, 0.6, color=colour), fmt="{:.0%}")
    axes.set(title="Accuracy", xlim=(0, 1.2), ylim=(len(bars) - 0.4, -0.6), xticks=(0, 0.5, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    if len(report.trained.tests):
        log_loss, blind = figures.log_loss, figures.blind_log_loss
        axes.set_xlabel(f"log-loss {log_loss:.3f}; blind to the board {blind:.3f}")


def _draw_confusion(report: Report, axes: Axes) -> None:
    tests = report.trained.tests
    names = tests.action_names
    counts = np.zeros((len(names), len(names)), int)
    np.add.at(counts, (tests.actions, report.prediction.as_learned.argmax(axis=1)), 1)
    shares = counts / counts.sum(axis=1, keepdims=True).clip(1)
    axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
    for (row, column), pairs in np.ndenumerate(counts):
        ink = "white" if shares[row, column] > 0.55 else "black"
        axes.text(column, row, f"{pairs:,}", color=ink, ha="center", va="center")
    axes.set_xticks(range(len(names)), names)
    axes.set_yticks(range(len(names)), names)
    axes.set(title="Confusion, as learned", xlabel="the clone's likeliest move", ylabel="the label")


def _draw_losses(report: Report, axes: Axes) -> None:
    losses = report.trained.losses
    span = max(1, len(losses) // 100)
    smooth = np.convolve(losses, np.ones(span) / span, "valid")
    axes.plot(np.arange(len(smooth)) + span, smooth, color=BLUE)
    axes.set(title="Training loss", xlabel="update", xlim=(0, None), ylim=(0, None))
    axes.grid(alpha=0.25)


def _draw_importances(report: Report, axes: Axes) -> None:
    changed = reliance(report.trained.clone.player())
    names = [*changed][:_MOST_FEATURES][::-1]
    axes.barh(names, [changed[name] for name in names], 0.6, color=BLUE)
    axes.set(title="Feature importance", xlabel="moves that change if it is shuffled")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
