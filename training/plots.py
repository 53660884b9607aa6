"""What the plots share."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from models.arena import Scorecard
from plumbing.files import replacing

BLUE, ORANGE, GREY = "#2f6fd0", "#e07b00", "#9aa3ad"

# Okabe and Ito's colours, which stay apart under colour blindness.
_ENDING_COLOURS = {
    "win": "#009e73",
    "wall": "#d55e00",
    "self": "#e69f00",
    "starved": "#56b4e9",
    "unfinished": GREY,
}


@contextmanager
def figure_for(path: Path, width: float, height: float) -> Iterator[Figure]:
    """A figure of so many inches, which is saved as a PNG afterwards."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcParams["axes.spines.top"] = matplotlib.rcParams["axes.spines.right"] = False
        matplotlib.rc("legend", frameon=False, handlelength=1, columnspacing=1)
        matplotlib.rcParams["text.parse_math"] = False  # A nickname may hold dollar signs.
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(width, height), dpi=110, layout="constrained")
        yield figure
        with replacing(path) as file:
            figure.savefig(file, format="png")


def draw_scores(axes: Axes, cards: Sequence[Scorecard]) -> None:
    """A row for each player: a dot for each game, and the mean with its interval."""
    rng = np.random.default_rng(0)
    for row, card in enumerate(cards):
        scores = card.final["score"][:1000]
        spread = row + rng.uniform(-0.28, 0.28, len(scores))
        opacity = max(0.15, min(0.8, 40 / len(scores)))
        axes.plot(scores, spread, ".", color=BLUE, alpha=opacity, markeredgewidth=0)
        axes.errorbar(card.mean_score, row, xerr=card.margin, fmt="D", color=ORANGE, capsize=5)
        note = card.summary().score_with_interval
        axes.annotate(
            note, (1, row), (4, 0), ("axes fraction", "data"), "offset points", va="center"
        )
    _name_rows(axes, cards)
    best = max(1, *(card.final["score"].max() for card in cards))
    axes.set(title="Scores, and the mean with its 95% interval", xlim=(-0.03 * best, 1.03 * best))
    axes.grid(axis="x", alpha=0.25)


def draw_endings(axes: Axes, cards: Sequence[Scorecard]) -> None:
    """A bar for each player, split by how its games ended."""
    left = np.zeros(len(cards))
    for ending, colour in _ENDING_COLOURS.items():
        shares = np.array([card.endings.get(ending, 0) / len(card.final) for card in cards])
        if shares.any():
            bars = axes.barh(range(len(cards)), shares, 0.6, left, color=colour, label=ending)
            labels = [f"{share:.0%}" if share >= 0.09 else "" for share in shares]
            axes.bar_label(bars, labels, label_type="center")
            left += shares
    _name_rows(axes, cards)
    axes.set(title="How games ended", xlim=(0, 1))
    axes.xaxis.set_major_formatter(PercentFormatter(1))

    axes.legend(ncols=5, loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=2)


def _name_rows(axes: Axes, cards: Sequence[Scorecard]) -> None:
    names = [card.name if len(card.name) <= 30 else f"{card.name[:29]}…" for card in cards]
    axes.set_yticks(range(len(cards)), names)
    axes.set_ylim(len(cards) - 0.5, -0.5)
