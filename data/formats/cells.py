"""Reads single cells, as programs and spreadsheets spell them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import IntEnum

import numpy as np

from data.formats.raw_games import UNKNOWN, Damage, Steerer
from data.formats.step_table import unescape
from data.games import AI, HUMAN, RESCUE, STEP, Identity
from snake_engine.rules import Result, Rules

BAD = -2
LARGEST = np.iinfo(STEP["score"]).max


def whole(column: str, cell: str, largest: int = LARGEST) -> int:
    plain = unescape(cell.strip())
    if largest > LARGEST:  # In a count of moves 1,000 is a thousand. Elsewhere it is 1.
        plain = re.sub(r"[,.\s'\u2019](?=\d{3}(\D|$))", "", plain)
    with suppress(ValueError):
        number = float(plain.replace(",", "."))
        if number.is_integer() and 0 <= number <= largest:
            return int(number)
    raise Damage(f"{column} is {cell[:30]!r}, not a whole number in range")


def named(column: str, choices: type[IntEnum], cell: str) -> int:
    name = cell.strip().upper()
    if choices in (Result, Steerer) and not name:
        return UNKNOWN
    if name not in choices.__members__:
        raise Damage(f"{column} is {cell[:30]!r}, not one of {', '.join(choices.__members__)}")
    return int(choices[name])


def word(cell: str) -> str:
    """One plain word in lower case. Anything else says nothing."""
    return cell.lower() if re.fullmatch("[A-Za-z]{1,16}", cell) else ""


class ColumnParser(dict[str, int]):
    """A column holds few distinct cells, so remembering them makes careful parsing a look-up."""

    def __init__(self, parse: Callable[[str], int]) -> None:
        self.parse = parse

    def __missing__(self, cell: str) -> int:
        try:
            number = self.parse(cell)
        except Damage:
            return BAD
        if len(self) < 1 << 16:
            self[cell] = number
        return number

    def __call__(self, cells: Sequence[str]) -> list[int]:
        """Each cell's number, or BAD."""
        return list(map(self.__getitem__, cells))


def parse_game(cells: Sequence[str]) -> tuple[Identity, Rules]:
    """Read `table.GAME_COLUMNS` and `PLAY_COLUMNS`."""
    game_id, player, player_id, source, played_at, departures, width, height, mode, speed = (
        unescape(cell.strip()) for cell in cells
    )
    if not game_id:
        raise Damage("game_id is empty")
    if source.lower() not in (HUMAN, AI, RESCUE, ""):
        raise Damage(f"source is {source[:30]!r}, not {HUMAN}, {AI} or {RESCUE}")
    identity = Identity(
        game_id=game_id,
        player=player,
        player_id=player_id,
        source=source.lower(),
        played_at=played_at,
        play_mode=word(mode),
        play_speed=word(speed),
    )
    board = f"{whole('width', width)}x{whole('height', height)}"
    if maze := re.search(r"\bmaze=(\S+)", departures, re.IGNORECASE):
        board, departures = f"{board}:{maze[1]}", departures.replace(maze[0], "", 1)
    return identity, parse_rules(board, departures)


def parse_rules(board: str, departures: str = "") -> Rules:
    try:
        rules = Rules.parse(board, departures)
    except ValueError as error:
        raise Damage(str(error)) from error
    if rules.has_random_mazes:
        raise Damage("it does not say which of the random mazes it was played in")
    return rules
