"""The training curve."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import EngFormatter

from data.mazes import title_of
from snake_engine.rules import Rules
from training.dqn.progress import RECENT_GAMES, Progress
from training.plots import BLUE, ORANGE, figure_for

_FEWEST_GAMES = 20  # On many large boards at once, hardly any game ends in a short run.


def moving_average(scores: np.ndarray) -> np.ndarray:
    """The mean of each score and those before it, RECENT_GAMES at most."""
    totals = np.cumsum(scores)
    totals[RECENT_GAMES:] -= totals[:-RECENT_GAMES].copy()
    return totals / np.arange(1, len(scores) + 1).clip(max=RECENT_GAMES)


def save_curve(path: Path, progress: Progress, rules: Rules) -> None:
    with figure_for(path, 11, 4.2) as figure:
        if len(progress.scores) < _FEWEST_GAMES:
            _draw_evaluations(figure.subplots(), progress, rules)
        else:
            evaluations, training = figure.subplots(1, 2, sharey=True, width_ratios=(3, 2))
            _draw_training(training, np.array(progress.scores))
            _draw_evaluations(evaluations, progress, rules)
        for axes in figure.axes:
            axes.set_xlim(left=0)
            axes.set_ylim(bottom=0)
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
            axes.grid(alpha=0.25)
            axes.legend(loc="lower right", frameon=True, handlelength=2)


def _draw_training(training: Axes, scores: np.ndarray) -> None:
    games = np.arange(1, len(scores) + 1)
    training.plot(games, scores, ".", color=BLUE, alpha=0.25, markersize=3, label="score")
    training.plot(games, moving_average(scores), color=ORANGE, label=f"{RECENT_GAMES}-game average")
    training.set(title="Training games in the order that they ended", xlabel="game")


def _draw_evaluations(evaluations: Axes, progress: Progress, rules: Rules) -> None:
    rows = progress.evaluations
    steps = [row.steps for row in rows]
    evaluations.plot(steps, [row.eval_score for row in rows], "o-", color=BLUE, label="mean score")
    if best := progress.best:
        label = f"saved model ({best.eval_wins:.0%} wins)"
        evaluations.plot(best.steps, best.eval_score, "*", color=ORANGE, markersize=15, label=label)
    title = f"Evaluation games on {title_of(rules.board)}, with no random moves"
    evaluations.set(title=title, xlabel="moves of training", ylabel="score")
