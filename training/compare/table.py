"""Prints and draws a table of players by boards. No figure in it mixes two boards."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tabulate import tabulate

from models.arena import Scorecard
from models.player import Player
from plumbing.words import count
from training.compare.playing import BoardResults
from training.compare.settings import Settings


def _games(by_board: Sequence[BoardResults], settings: Settings) -> str:
    departures = by_board[0].rules.departures
    variant = f" ({departures})" if departures else ""
    return f"{count(settings.games, 'game')} for each player on each board{variant}"


def lines(
    by_board: Sequence[BoardResults], players: Sequence[Player], settings: Settings
) -> Iterator[str]:
    titles, names = settings.boards_of_table, [player.name for player in players]
    games = _games(by_board, settings)
    yield f"{games}, seed {settings.seed}: the mean score (95%), and the wins.\n"
    rows = [
        [titles[results.rules], results.rules.top_score, *map(_cell, _cards_of(results, names))]
        for results in by_board
    ]
    sides = "left", *["right"] * (1 + len(names))
    yield tabulate(rows, ["board", "full", *names], colalign=sides, disable_numparse=True)


def _cards_of(results: BoardResults, names: Sequence[str]) -> list[Scorecard | None]:
    cards = {card.name: card for card in results.cards}
    return [cards.get(name) for name in names]


def _cell(card: Scorecard | None) -> str:
    return f"{card.summary().score_with_interval} {card.win_rate:4.0%}" if card else "-"


def plot(
    path: Path, by_board: Sequence[BoardResults], players: Sequence[Player], settings: Settings
) -> None:
    from matplotlib.ticker import PercentFormatter  # Slow to import.

    from training.plots import figure_for

    names, boards = [player.name for player in players], [*settings.boards_of_table.values()]
    filled = np.full((len(by_board), len(names)), np.nan)
    size = min(100, max(7, 3.5 + 1.15 * len(names))), min(100, max(3.5, 1.4 + 0.5 * len(by_board)))
    with figure_for(path, *size) as figure:
        axes = figure.subplots()
        for row, results in enumerate(by_board):
            for column, card in enumerate(_cards_of(results, names)):
                if card:
                    filled[row, column] = card.mean_score / results.rules.top_score
                words = f"{card.mean_score:.0f}\nwins {card.win_rate:.0%}" if card else "-"
                ink = "white" if filled[row, column] > 0.55 else "black"
                axes.text(column, row, words, color=ink, size=9, ha="center", va="center")
        colours = axes.imshow(filled, "Blues", vmin=0, vmax=1, aspect="auto")
        figure.colorbar(colours, format=PercentFormatter(1), label="Share of a full board's score")
        axes.set_xticks(range(len(names)), [name[:16] for name in names])
        axes.set_yticks(range(len(by_board)), boards)
        axes.xaxis.tick_top()
        axes.spines[:].set_visible(False)
        figure.suptitle(f"Mean score in {_games(by_board, settings)}")
