"""Reads a step table into raw games, by columns, which is several times quicker than by rows."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from data.formats import step_table
from data.formats.cells import BAD, ColumnParser, named, parse_game, whole
from data.formats.csv_file import Table
from data.formats.raw_games import ROW, Damage, RawGame, Steerer
from data.formats.step_table import GAME_COLUMNS, PLAY_COLUMNS, STEERED_BY, STEP_COLUMNS, unescape
from data.games import STEP
from snake_engine.rules import MAX_COUNT, Direction, Result

_OF_THE_GAME = GAME_COLUMNS + PLAY_COLUMNS
_OF_A_STEP = (*STEP_COLUMNS, STEERED_BY)
_PARSERS = {name: ColumnParser(partial(whole, name)) for name in STEP.names or ()} | {
    "step": ColumnParser(partial(whole, "step", largest=MAX_COUNT)),
    "heading": ColumnParser(partial(named, "heading", Direction)),
    "action": ColumnParser(partial(named, "action", Direction)),
    "result": ColumnParser(partial(named, "result", Result)),
    STEERED_BY: ColumnParser(partial(named, STEERED_BY, Steerer)),
}


class _Owners(dict[tuple[str, ...], int]):
    """Numbers each distinct filling of a game's own columns as it is met."""

    def __missing__(self, cells: tuple[str, ...]) -> int:
        return self.setdefault(cells, len(self))


def read_step_table(table: Table) -> list[RawGame]:
    owners, faults = _Owners(), dict[int, tuple[int, Damage]]()
    rows, owned_by, bodies = [np.empty(0, ROW)], list[int](), list[str]()
    steps_seen = set()  # Owners with a row that is not just a note or a header.
    for lines, columns in table.chunks(_OF_THE_GAME + _OF_A_STEP, step_table.OPTIONAL_COLUMNS):
        cells = dict(zip(_OF_A_STEP, columns[len(_OF_THE_GAME) :], strict=True))
        who = list(map(owners.__getitem__, zip(*columns[: len(_OF_THE_GAME)], strict=True)))
        numbers = np.array([parser(cells[name]) for name, parser in _PARSERS.items()], np.int32)
        rows.append(_as_rows(lines, dict(zip(_PARSERS, numbers, strict=True))))
        for at in np.flatnonzero((numbers == BAD).any(axis=0)).tolist():
            faults.setdefault(who[at], (lines[at], _fault_in(cells, at)))
        directions = (rows[-1]["step"]["heading"] != BAD) | (rows[-1]["step"]["action"] != BAD)
        steps_seen.update(np.array(who)[directions].tolist())
        owned_by += who
        bodies += map(str.upper, map(str.strip, cells["body"]))

    raw_games: dict[str, RawGame] = {}
    ids = [unescape(cells[0].strip()) for cells in owners]
    # Joined files repeat their header, and sheets gather blank rows, totals and notes.
    real_ids = {ids[owner] for owner in steps_seen}
    all_rows, order = np.concatenate(rows), np.argsort(owned_by, kind="stable")
    shares = np.split(order, np.cumsum(np.bincount(owned_by))[:-1]) if owned_by else []
    parts: dict[str, list[np.ndarray]] = {}
    for owner, (game_cells, own) in enumerate(zip(owners, shares, strict=True)):
        if ids[owner] not in real_ids or not (ids[owner] or owner in steps_seen):
            continue
        raw = raw_games.setdefault(ids[owner], RawGame(ids[owner]))
        parts.setdefault(ids[owner], []).append(own)
        _identify(raw, game_cells, table, all_rows["line"][own[0]])
        if owner in faults:
            raw.note_damage(table.path, *faults[owner])
    for game_id, raw in raw_games.items():
        own = np.concatenate(parts[game_id])
        raw.rows, raw.paths = all_rows[own], [table.path] * len(own)
        raw.bodies = list(map(bodies.__getitem__, own.tolist()))
        raw.put_in_order()
    return list(raw_games.values())


def _as_rows(lines: list[int], numbers: dict[str, np.ndarray]) -> np.ndarray:
    rows = np.empty(len(lines), ROW)
    rows["line"], rows["number"] = lines, numbers.pop("step")
    rows["steerer"] = numbers.pop(STEERED_BY)
    for name, column in numbers.items():
        rows["step"][name] = column
    return rows


def _fault_in(cells: dict[str, Sequence[str]], at: int) -> Damage:
    try:
        for name, parser in _PARSERS.items():
            parser.parse(cells[name][at])
    except Damage as damage:
        return damage
    raise AssertionError("the row is sound")


def _identify(raw: RawGame, game_cells: Sequence[str], table: Table, line: int) -> None:
    try:
        about = parse_game(game_cells)
        if raw.about not in (None, about):
            raise Damage("the player, time or board changes: two games may share this id")
        raw.about = about
    except Damage as damage:
        raw.note_damage(table.path, line, damage)
