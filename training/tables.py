"""Prints scorecards."""

from collections.abc import Sequence

from tabulate import tabulate

from models.scores import ScoreSummary
from plumbing.words import tally


def score_table(cards: Sequence[ScoreSummary]) -> str:
    rows = [
        (
            card.name,
            f"{card.games:,}",
            card.score_with_interval,
            card.best_score,
            f"{card.win_rate:.1%}",
            f"{card.mean_steps:,.0f}",
            f"{card.mean_steps_to_win:,.0f}" if card.mean_steps_to_win else "-",
            tally(card.endings),
        )
        for card in cards
    ]
    headers = "player", "games", "mean score (95%)", "best", "wins", "steps", "steps to win"
    sides = "left", *["right"] * 6, "left"
    return tabulate(rows, [*headers, "endings"], colalign=sides, disable_numparse=True)
