"""Prints and draws a table of players by boards. No figure in it mixes two boards."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tabulate import tabulate

from models.arena import Scorecard
from plumbing.files import write_json
from plumbing.words import count
from training.compare.playing import BoardResults, find_players, play_on_each, remarks_on
from training.compare.settings import Settings


def compare_across_boards(settings: Settings) -> None:
    titles, players = settings.boards_of_table, find_players(settings)
    boards = [*titles]
    by_board, names = play_on_each(players, boards, settings), [player.name for player in players]
    variant = f" ({boards[0].departures})" if boards[0].departures else ""
    games = f"{count(settings.games, 'game')} for each player on each board{variant}"
    print(f"{games}, seed {settings.seed}: the mean score (95%), and the wins.\n")
    rows = [
        [titles[results.rules], results.rules.top_score, *map(_cell, _cards_of(results, names))]
        for results in by_board
    ]
    sides = "left", *["right"] * (1 + len(names))
    print(tabulate(rows, ["board", "full", *names], colalign=sides, disable_numparse=True))
    for remark in remarks_on(players, by_board):
        print(f"\n{remark}")
    if settings.json:
        write_json(settings.json, {"boards": [results.as_json() for results in by_board]})
    if settings.plot:
        _plot(settings.plot, by_board, [*titles.values()], names, games)


def _cards_of(results: BoardResults, names: Sequence[str]) -> list[Scorecard | None]:
    cards = {card.name: card for card in results.cards}
    return [cards.get(name) for name in names]


def _cell(card: Scorecard | None) -> str:
    return f"{card.summary().score_with_interval} {card.win_rate:4.0%}" if card else "-"


def _plot(
    path: Path,
    by_board: Sequence[BoardResults],
    boards: Sequence[str],
    names: Sequence[str],
    title: str,
) -> None:
    from matplotlib.ticker import PercentFormatter  # Slow to import.

    from training.plots import figure_for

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
        figure.suptitle(f"Mean score in {title}")
