"""A whole game in one row, as the shared sheet holds it. `docs/formats.md` describes the format."""

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from data.formats.cells import parse_rules, whole, word
from data.formats.csv_file import Table, column_name
from data.formats.nicknames import earlier_spellings
from data.formats.raw_games import Damage, RawGame
from data.formats.step_table import PLAY_COLUMNS, escape, unescape
from data.games import HUMAN, RESCUE, Game, Identity, rules_for
from data.mazes import has_maze
from snake_engine.bodies import LETTERS
from snake_engine.replay import replay
from snake_engine.rules import MAX_COUNT, Result, Rules

COLUMNS = (
    *("game_id", "player", "player_id", "played_at"),
    *("board", "score", "steps", "ending", "record"),
)
ALL_COLUMNS = COLUMNS + PLAY_COLUMNS  # A sheet may lack the last ones.
FORMAT_VERSION = 1
LONGEST_RECORD = 50_000  # What a cell of Google Sheets holds.

type Row = list[str | int]

_TO_LETTERS = bytes.maketrans(bytes(range(4)), LETTERS.encode())
_TO_DIRECTIONS = bytes.maketrans(LETTERS.encode(), bytes(range(4)))
# It stands before the person's first move in a rescue. Every collector lets these letters through.
_TAKEOVER = "xx"
_FOOD = re.compile(r"(\d\d?)x(\d\d?)")


def to_row(game: Game) -> Row:
    """The row of a person's game under the classic rules. Damage says why there can be none."""
    identity, steps = game.identity, game.steps
    moves = [*steps["action"].astype(np.uint8).tobytes().translate(_TO_LETTERS).decode()]
    if game.is_rescue:
        moves[game.takeover] = _TAKEOVER + moves[game.takeover]
    meals = (np.flatnonzero(steps["result"][:-1] == Result.FOOD) + 1).tolist()
    play = "".join(
        f"{steps['food_x'][first]}x{steps['food_y'][first]}{''.join(moves[first:end])}"
        for first, end in zip([0, *meals], [*meals, len(game)], strict=True)
    )
    record = f"v{FORMAT_VERSION}.{_checksum(identity, game.rules, play)}.{play}"
    if len(record) > LONGEST_RECORD:
        raise Damage("it is too long for a cell")
    texts = identity.game_id, identity.player, identity.player_id, identity.played_at
    row: Row = [*map(escape, texts), game.rules.board, game.score, len(game), game.ending, record]
    row += identity.play_mode, identity.play_speed
    again = from_row([str(cell) for cell in row])
    same_start = (again.rules, again.bodies[0]) == (game.rules, game.bodies[0])
    by_a_person = identity.source in (HUMAN, RESCUE)
    if not (by_a_person and same_start and np.array_equal(again.steps, steps)):
        raise Damage("it is not a person's game under the classic rules")
    return row


def is_in_a_maze(row: Row) -> bool:
    return has_maze(str(row[COLUMNS.index("board")]))


def from_row(cells: Sequence[str]) -> Game:
    """Replay a row through the engine. Damage says how it is impossible, or was edited."""
    game_id, player, player_id, played_at, board, score, steps, ending, record, mode, speed = (
        unescape(cell.strip()) for cell in cells
    )
    identity = Identity(
        game_id=game_id,
        player=player,
        player_id=player_id,
        source=HUMAN,
        played_at=played_at,
        play_mode=word(mode),
        play_speed=word(speed),
    )
    rules = parse_rules(board)
    version, checksum, play = [*record.lower().split(".", 2), "", ""][:3]
    if version != f"v{FORMAT_VERSION}":
        newer = re.fullmatch(r"v\d+", version)
        raise Damage("it was sent by a newer Copyhead: upgrade" if newer else "it has no record")
    play = play.upper().replace("X", "x")
    for nickname in chain([player], earlier_spellings(player)):
        if checksum == _checksum(identity := replace(identity, player=nickname), rules, play):
            break
    else:
        raise Damage("its record, player or board was edited")
    by_the_clone, takeover, by_the_person = play.partition(_TAKEOVER)
    game = _replayed(identity, rules, by_the_clone + by_the_person)
    if takeover:
        game = _as_rescue(game, takeover=sum(map(by_the_clone.count, LETTERS)))
    claimed = whole("score", score), whole("steps", steps, MAX_COUNT), ending.lower()
    if claimed != (true := (game.score, len(game), game.ending)):
        raise Damage(f"it gives score, steps and ending as {claimed}, but its replay as {true}")
    return game


def _as_rescue(game: Game, takeover: int) -> Game:
    if takeover == len(game):
        raise Damage("it is a rescue in which its person made no move")
    identity = replace(game.identity, source=RESCUE, play_mode=RESCUE)
    return replace(game, identity=identity, takeover=takeover)


def _checksum(identity: Identity, rules: Rules, play: str) -> str:
    """A checksum. It leaves out what spreadsheets rewrite: the time, and names like 007 or Zoë."""
    nickname = (
        identity.player.lower() if re.fullmatch("[A-Za-z][A-Za-z0-9 ]*", identity.player) else ""
    )
    covered = json.dumps([identity.game_id, nickname, identity.player_id, rules.board, play])
    return hashlib.sha256(covered.encode()).hexdigest()[:12]


def _replayed(identity: Identity, rules: Rules, play: str) -> Game:
    if len(play) > LONGEST_RECORD or not re.fullmatch(rf"(?:{_FOOD.pattern}[{LETTERS}]+)+", play):
        raise Damage("its record is not food and moves in turn")
    _, *parts = _FOOD.split(play)
    foods, legs = np.array([parts[0::3], parts[1::3]], np.int32).T, parts[2::3]
    actions = np.frombuffer("".join(legs).encode().translate(_TO_DIRECTIONS), np.int8)
    body, states = replay(rules_for(HUMAN, rules), 0, actions, foods)
    if states["over"][:-1].any() or not np.array_equal(states["heading"][1:], actions):
        raise Damage("it is impossible: food under the snake, a reversal, or a move after the end")
    if not np.array_equal(states["score"][:-1], np.repeat(range(len(legs)), list(map(len, legs)))):
        raise Damage("it is impossible: food moves without being eaten")
    return Game.from_states(identity, rules, body, states)


def rows_of(table: Table) -> Iterator[tuple[int, Sequence[str]]]:
    """Each row's line and ALL_COLUMNS, without blank rows, totals and repeated headers."""
    for lines, columns in table.chunks(ALL_COLUMNS, PLAY_COLUMNS):
        for line, *cells in zip(lines, *columns, strict=True):
            if is_game(cells):
                yield line, cells


def is_game(cells: Sequence[str]) -> bool:
    board, record = (cells[COLUMNS.index(name)].strip() for name in ("board", "record"))
    return bool(board or record) and column_name(record) != "record"


def read_game_rows(table: Table) -> list[RawGame]:
    return [_raw_game(cells, table.path, line) for line, cells in rows_of(table)]


def _raw_game(cells: Sequence[str], path: Path, line: int) -> RawGame:
    try:
        return RawGame.of_game(from_row(cells), path, line)
    except Damage as damage:
        raw = RawGame(unescape(cells[0].strip()))
        raw.note_damage(path, line, damage)
        return raw
