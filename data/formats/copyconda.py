"""Reads a download of CopyConda's "Board_States" sheet.

Its logger writes each row after the move, so a board's action is the next row's direction, and the
last board has none. Its game ids are clock times that a spreadsheet may have rounded, so rows are
chained into games by what they hold. Its player ids hold host names, which go no further than here.
"""

import hashlib
import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from data.formats.cells import named, parse_rules, whole
from data.formats.csv_file import Table, column_name
from data.formats.raw_games import ROW, UNKNOWN, Damage, RawGame
from data.games import Game, Identity
from snake_engine.bodies import LETTERS
from snake_engine.mazes.layout import Cell
from snake_engine.rules import DX, DY, MAX_COUNT, Direction, Result

MARKER = "snake_positions"

COLUMNS = (
    *("player_id", "game_id", "timestamp", "board_state"),
    *("move_number", "direction", "score", MARKER, "food_position"),
)
OPTIONAL = ("player_id", "timestamp", "board_state")
_LETTER_OF_STEP = dict(zip(zip(DX, DY, strict=True), LETTERS, strict=True))


class _Logged(NamedTuple):
    line: int
    time: str
    size: str
    move: int
    heading: int
    score: int
    head: Cell
    body: str
    food: Cell


def read_copyconda(table: Table) -> list[RawGame]:
    groups: dict[tuple[str, str], list[_Logged]] = defaultdict(list)
    faults: dict[tuple[str, str], list[tuple[int, Damage]]] = defaultdict(list)
    for lines, columns in table.chunks(COLUMNS, OPTIONAL):
        for line, host, game_id, time, board, *cells in zip(lines, *columns, strict=True):
            group = host.strip(), game_id.strip()
            try:
                groups[group].append(_Logged(line, time, _size_of(board), *_parse(*cells)))
            except Damage as damage:
                if any(cells[1::2]) and column_name(game_id) != "game_id":  # Not a note or header.
                    faults[group].append((line, damage))
    raw_games = []
    for group in groups:
        once = [next(same) for _, same in groupby(groups[group], key=lambda row: row[1:])]
        games = _chain(once)
        found = [_raw_game(group[0], game, table.path) for game in games]
        game_at = {row.line: raw for game, raw in zip(games, found, strict=True) for row in game}
        for line, fault in faults[group]:
            if not found:
                found.append(RawGame(f"line {line}"))
            nearest = min(game_at, key=lambda other: (other > line, abs(other - line)), default=0)
            game_at.get(nearest, found[0]).note_damage(table.path, line, fault)
        raw_games += [raw for raw in found if len(raw.rows) or raw.damage]
    return raw_games


def without_cut_copies(games: list[Game]) -> list[Game]:
    """A download made in the middle of a game holds its beginning, which has another id."""
    rivals: dict[tuple[object, ...], list[Game]] = defaultdict(list)
    cut = set()
    logged = (game for game in games if re.fullmatch("c[0-9a-f]{20}", game.identity.game_id))
    for game in sorted(logged, key=len, reverse=True):
        longer = rivals[game.identity.player, game.rules, game.steps[:1].tobytes()]
        if any(_begins(other, game) for other in longer):
            cut.add(game)
        else:
            longer.append(game)
    return [game for game in games if game not in cut]


def _begins(longer: Game, part: Game) -> bool:
    # To the minute, since spreadsheets drop the seconds. A time that they rewrote reads as none.
    minutes = {game.identity.played_at[:16] for game in (longer, part)} - {""}
    return len(minutes) < 2 and np.array_equal(longer.steps[: len(part)], part.steps)


def _size_of(board: str) -> str:
    """The size of a board that NumPy printed."""
    first_row = board[: board.find("]")]
    return f"{len(first_row.strip('[ ').split())}x{board.count('[') - 1}" if board else "16x16"


def _parse(
    move: str, direction: str, score: str, snake: str, food: str
) -> tuple[int, int, int, Cell, str, Cell]:
    cells, [food_cell, *_] = _cells("Snake Positions", snake), _cells("Food Position", food)
    # A gap becomes a letter that the checks of every table refuse.
    body = "".join(_LETTER_OF_STEP.get((x - a, y - b), "?") for (a, b), (x, y) in pairwise(cells))
    numbers = whole("Move Number", move, MAX_COUNT), named("Direction", Direction, direction)
    return *numbers, whole("Score", score), cells[0], body, food_cell


def _cells(column: str, text: str) -> list[Cell]:
    pairs = re.findall(r"[(\[]\s*(\d{1,4})\s*,\s*(\d{1,4})\s*[)\]]", text)
    if not pairs or 2 * len(pairs) != text.count(",") + 1:
        raise Damage(f"{column} is {text[:30]!r}, not cells such as (7, 6)")
    return [(int(x), int(y)) for x, y in pairs]


def _chain(rows: list[_Logged]) -> list[list[_Logged]]:
    """Split rows into games, in whatever order they come. A game begins at the lowest move."""
    games: list[list[_Logged]] = []
    waiting: dict[tuple[int, Cell, Cell], list[list[_Logged]]] = defaultdict(list)
    game_of: dict[int, list[_Logged]] = {}
    first_move = min(1, *(row.move for row in rows)) if rows else 1
    one_game = len({row.move for row in rows}) == len(rows)
    for index, row in sorted(enumerate(rows), key=lambda numbered: numbered[1].move):
        came_from = row.head[0] - DX[row.heading], row.head[1] - DY[row.heading]
        after_a_meal, after_a_move = (
            (row.move - 1, came_from, food) for food in (row.head, row.food)
        )
        if fitting := waiting.get(after_a_move) or waiting.get(after_a_meal):
            game = fitting.pop(0)
        elif one_game and games:
            game = games[0]  # The checks will say what does not fit.
        elif row.move > first_move and game_of.get(index - 1, [None])[-1] is rows[index - 1]:
            game = game_of[index - 1]
        else:
            games.append(game := [])
        game.append(row)
        game_of[index] = game
        waiting[row.move, row.head, row.food].append(game)
    return games


def _raw_game(host: str, game: list[_Logged], path: Path) -> RawGame:
    first = game[0]
    rows = [
        (
            board.line,
            board.move - min(1, first.move),
            UNKNOWN,
            (
                *board.head,
                board.heading,
                *board.food,
                board.score,
                after.heading,
                _result(board, after),
            ),
        )
        for board, after in pairwise(game)
    ]
    # So short that it tells a class apart, yet matches countless host names.
    player = f"copyconda-{_digest(host, 5)}" if host else ""
    # From the content, so that the game is known again in a file whose ids were rounded.
    game_id = "c" + _digest(repr([player, [row[3:] for row in game]]), 20)
    bodies = [row.body for row in game[:-1]]
    raw = RawGame(game_id, None, np.array(rows, ROW), bodies, [path] * len(rows))
    played_at = ""
    with suppress(ValueError):
        played_at = datetime.fromisoformat(first.time.strip()).isoformat()
    try:
        identity = Identity(game_id=game_id, player=player, played_at=played_at)
        raw.about = identity, parse_rules(first.size)
    except Damage as damage:
        raw.note_damage(path, first.line, damage)
    return raw


def _result(board: _Logged, after: _Logged) -> Result:
    return Result.FOOD if after.score > board.score else Result.MOVE


def _digest(text: str, digits: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:digits]
