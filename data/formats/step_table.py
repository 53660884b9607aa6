"""The step table's columns, and writing it. `docs/formats.md` describes the format."""

import csv
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

from data.games import AI, HUMAN, Game
from plumbing.files import replacing
from snake_engine.rules import Direction, Result

GAME_COLUMNS = (
    *("game_id", "player", "player_id", "source", "played_at"),
    *("rules", "width", "height"),
)
STEP_COLUMNS = (
    *("step", "head_x", "head_y", "body", "heading"),
    *("food_x", "food_y", "score", "action", "result"),
)
PLAY_COLUMNS = ("play_mode", "play_speed")
STEERED_BY = "steered_by"  # Filled only in a rescue.
COLUMNS = (*GAME_COLUMNS, *STEP_COLUMNS, *PLAY_COLUMNS, STEERED_BY)
OPTIONAL_COLUMNS = (
    *("player", "player_id", "source", "played_at", "rules", "result"),
    *(*PLAY_COLUMNS, STEERED_BY),
)

_DIRECTIONS = [direction.name for direction in Direction]
_RESULTS = [result.name.lower() for result in Result]
_FORMULA_STARTS = ("=", "+", "-", "@")


def escape(text: str) -> str:
    """Keep a spreadsheet from running text as a formula."""
    risky = text[:1].isspace() or text.startswith((*_FORMULA_STARTS, "'"))
    return f"'{text}" if risky else text


def unescape(cell: str) -> str:
    return cell.removeprefix("'")


@contextmanager
def table_writer(path: Path) -> Iterator[Callable[[Game], None]]:
    """Give a function that adds a game to a table, which appears at `path` once complete."""
    with replacing(path, text=True) as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        yield lambda game: writer.writerows(_rows(game))


def write_table(path: Path, games: Iterable[Game]) -> None:
    with table_writer(path) as write:
        for game in games:
            write(game)


def _rows(game: Game) -> Iterator[tuple[object, ...]]:
    rules = game.rules
    *who, mode, speed = map(escape, astuple(game.identity))
    # In a column of its own, an older Copyhead would pass the maze over, and misread the game.
    variations = f"{rules.departures} maze={rules.maze}".strip() if rules.maze else rules.departures
    shared = (*who, variations, rules.width, rules.height)
    before, after = (AI, HUMAN) if game.is_rescue else ("", "")
    for step, (numbers, body) in enumerate(zip(game.steps.tolist(), game.bodies, strict=True)):
        head_x, head_y, heading, food_x, food_y, score, action, result = numbers
        yield (
            *shared,
            *(step, head_x, head_y, body, _DIRECTIONS[heading]),
            *(food_x, food_y, score, _DIRECTIONS[action], _RESULTS[result]),
            *(mode, speed, before if step < game.takeover else after),
        )
