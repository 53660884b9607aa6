"""Builds a game from its rows, checking structure only: other programs' rules may differ."""

import re
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from data.games import AI, HUMAN, STEP, Game, Identity, in_stretches
from data.rows import Cells
from data.table import unescape
from snake_engine.rules import DX, DY, Direction, Result, Rules

_UNKNOWN = -1
_LARGEST = np.iinfo(STEP["score"]).max
_DX, _DY = np.array(DX), np.array(DY)

Step = tuple[tuple[int, ...], str]  # The fields of STEP, and the body.


class Damage(Exception):
    """What is wrong with a game, and at which step if that is known."""

    def __init__(self, cause: str, step: int = 0) -> None:
        super().__init__(cause)
        self.step = step


# A table holds few distinct cells, so caching makes careful parsing as quick as a look-up.
@lru_cache(maxsize=1 << 16)
def _whole(column: str, cell: str, largest: float = _LARGEST) -> int:
    digits = re.fullmatch(r"(\d{1,10})([.,]0{1,2})?", unescape(cell.strip()))
    if not digits or int(digits[1]) > largest:
        raise Damage(f"{column} is {cell[:30]!r}, not a whole number in range")
    return int(digits[1])


@lru_cache(maxsize=256)
def _named(column: str, cell: str) -> int:
    name, choices = cell.strip().upper(), Result if column == "result" else Direction
    if choices is Result and not name:
        return _UNKNOWN
    if name not in choices.__members__:
        raise Damage(f"{column} is {cell[:30]!r}, not one of {', '.join(choices.__members__)}")
    return int(choices[name])


def parse_step(cells: Cells) -> tuple[int, Step]:
    """A row's step number, and what it says of that step."""
    step, head_x, head_y, body, heading, food_x, food_y, score, action, result = cells
    numbers = (
        _whole("head_x", head_x),
        _whole("head_y", head_y),
        _named("heading", heading),
        _whole("food_x", food_x),
        _whole("food_y", food_y),
        _whole("score", score),
        _named("action", action),
        _named("result", result),
    )
    return _whole("step", step, np.inf), (numbers, body.strip().upper())


def parse_game(cells: Cells) -> tuple[Identity, Rules]:
    game_id, player, player_id, source, played_at, departures, width, height = (
        unescape(cell.strip()) for cell in cells
    )
    if not game_id:
        raise Damage("game_id is empty")
    if source.lower() not in (HUMAN, AI, ""):
        raise Damage(f"source is {source[:30]!r}, not {HUMAN} or {AI}")
    try:
        rules = Rules.parse(f"{_whole('width', width)}x{_whole('height', height)}", departures)
    except ValueError as error:
        raise Damage(str(error)) from error
    identity = Identity(
        game_id=game_id,
        player=player,
        player_id=player_id,
        source=source.lower(),
        played_at=played_at,
    )
    return identity, rules


def build_game(identity: Identity, rules: Rules, by_number: Mapping[int, Step]) -> Game:
    for expected, number in enumerate(sorted(by_number)):
        if number != expected:
            raise Damage(f"step {expected} is missing", number)
    numbers, bodies = zip(*(by_number[number] for number in range(len(by_number))), strict=True)
    steps = np.array(numbers, STEP[0]).view(STEP).ravel()
    game = Game(identity, rules, steps, list(bodies))

    for what in "head", "food":
        off_board = (steps[f"{what}_x"] >= rules.width) | (steps[f"{what}_y"] >= rules.height)
        _require(~off_board, f"the {what} is off the board")
    next_x, next_y = steps["head_x"] + _DX[steps["action"]], steps["head_y"] + _DY[steps["action"]]
    follows = (next_x[:-1] == steps["head_x"][1:]) & (next_y[:-1] == steps["head_y"][1:])
    _require(follows, "the action does not lead to the next step's head")
    stretches = in_stretches(np.arange(len(game)))
    sound = np.concatenate([~game.boards(moves).state["over"] for moves in stretches])
    _require(sound, "the body leaves the board, crosses itself or has a letter other than U D L R")
    if _UNKNOWN in steps["result"]:
        _infer_results(game)
    return game


def _require(holds: np.ndarray, cause: str) -> None:
    if not holds.all():
        raise Damage(cause, int(holds.argmin()))


def _infer_results(game: Game) -> None:
    """Fill in absent results: from the scores, and for the last move by making it."""
    last = game.boards(np.array([len(game) - 1]))
    last.step(game.steps["action"][-1:])
    ate = np.diff(game.steps["score"]) > 0
    inferred = np.append(np.where(ate, Result.FOOD, Result.MOVE), last.state["result"])
    np.copyto(game.steps["result"], inferred, where=game.steps["result"] == _UNKNOWN)
