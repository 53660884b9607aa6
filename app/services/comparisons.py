"""The Compare screen's results: kept between launches, ranked, and written as a table."""

import csv
import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from app import VERSION
from data.formats.step_table import escape
from models.catalog import model_file
from plumbing.files import replacing, write_json
from plumbing.home import home

type Card = dict[str, Any]  # A scorecard's JSON.

_FILLS_THE_BOARD = 0.9
_COLUMNS = ("games", "mean_score", "best_score", "win_rate", "mean_steps_to_win")


def results_path() -> Path:
    return home() / "comparisons.json"


def stamp_of(key: str) -> str:
    """It changes when the player does, and so do its results."""
    with suppress(OSError):
        if path := model_file(key):
            return f"{key} {VERSION} {path.stat().st_size} {path.stat().st_mtime_ns}"
    return f"{key} {VERSION}"


def load_results(stamps: Iterable[str]) -> dict[tuple[str, str], Card]:
    """By board and stamp. They can be played again, so a damaged file is only passed over."""
    wanted, results = set(stamps), {}
    with suppress(OSError, ValueError, TypeError, KeyError):
        for board, stamp, card in json.loads(results_path().read_bytes()):
            if stamp in wanted and {*_COLUMNS, "scores", "interval_95"} <= set(card):
                results[board, stamp] = card
    return results


def save_results(results: Mapping[tuple[str, str], Any]) -> None:
    rows = [(*key, card) for key, card in results.items() if isinstance(card, dict)]
    with suppress(OSError):
        write_json(results_path(), rows, or_beside=False)


def rank(result: object) -> tuple[int, float]:
    """Those who nearly always fill the board, by their moves; then the rest, by their score."""
    if not isinstance(result, dict):
        return 2, 0
    if result["win_rate"] >= _FILLS_THE_BOARD:
        return 0, result["mean_steps_to_win"]
    return 1, -result["mean_score"]


def write_results(path: Path, board: str, cards: Iterable[tuple[str, Card]]) -> None:
    rows = (([escape(name), board], card) for name, card in cards)
    write_scorecards(path, ("player", "board"), _COLUMNS, rows)


def write_scorecards(
    path: Path, first: Sequence[str], figures: Sequence[str], rows: Iterable[tuple[list[Any], Card]]
) -> None:
    """Each row is its `first` cells, these `figures` of its card, and the mean's interval."""
    with replacing(path, text=True) as file:
        file.write("\ufeff")  # Or Excel misreads names.
        writer = csv.writer(file)
        writer.writerow([*first, *figures, "interval_95_low", "interval_95_high"])
        for cells, card in rows:
            interval = card.get("interval_95") or ("", "")
            writer.writerow([*cells, *map(card.get, figures), *interval])
