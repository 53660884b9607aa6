"""Prints scorecards."""

from collections.abc import Sequence

from tabulate import tabulate

from models.arena import Scorecard
from plumbing.words import tally


def score_table(cards: Sequence[Scorecard]) -> str:
    rows = [
        (
            card.name,
            f"{len(card.final):,}",
            card.score_with_interval,
            card.final["score"].max(),
            f"{card.win_rate:.1%}",
            f"{card.final['steps'].mean():,.0f}",
            f"{card.mean_steps_to_win:,.0f}" if card.mean_steps_to_win else "-",
            tally(card.endings),
        )
        for card in cards
    ]
    headers = "player", "games", "mean score (95%)", "best", "wins", "steps", "steps to win"
    sides = "left", *["right"] * 6, "left"
    return tabulate(rows, [*headers, "endings"], colalign=sides, disable_numparse=True)
