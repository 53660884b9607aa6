"""Reads games from any mix of tables, workbooks, archives and folders."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

from data.formats import copyconda, game_rows, step_table
from data.formats.csv_file import Table, open_table
from data.formats.raw_games import RawGame
from data.formats.step_reader import read_step_table
from data.formats.unpacking import find_files, may_hold_games, unpack
from data.games import Game, games_and_rescues
from plumbing.errors import InputError, describe
from plumbing.home import games_folder
from plumbing.outputs import refuse_overwriting
from plumbing.progress import Say
from plumbing.settings_file import UnreadableSettings, read_nicknames
from plumbing.words import count, first_few


class Layout(NamedTuple):
    read: Callable[[Table], list[RawGame]]
    columns: Sequence[str]
    optional: Sequence[str]


STEPS = Layout(read_step_table, step_table.COLUMNS, step_table.OPTIONAL_COLUMNS)
SHEET_ROWS = Layout(game_rows.read_game_rows, game_rows.ALL_COLUMNS, step_table.PLAY_COLUMNS)
# A table has the layout of the first of these columns that it has.
LAYOUTS = {
    "action": STEPS,
    copyconda.MARKER: Layout(copyconda.read_copyconda, copyconda.COLUMNS, copyconda.OPTIONAL),
    "record": SHEET_ROWS,
}


@dataclass
class Reading:
    """The sound games in some files, and an account of the rest."""

    games: list[Game] = field(default_factory=list)
    rescues: list[Game] = field(default_factory=list)
    """Apart from `games`, so that no score or habit can count a clone's moves as its person's."""
    files: int = 0
    duplicates: int = 0
    damaged: list[str] = field(default_factory=list)
    """A line for each game that was skipped: file, line and cause."""
    notes: list[str] = field(default_factory=list)
    folders: set[Path] = field(default_factory=set)
    """Those that the files lay in."""

    @classmethod
    def of(cls, records: Iterable[Game]) -> Self:
        (reading := cls()).keep(records)
        return reading

    @property
    def records(self) -> list[Game]:
        return self.games + self.rescues

    @property
    def contents(self) -> str:
        return games_and_rescues(len(self.games), len(self.rescues))

    def keep(self, records: Iterable[Game]) -> None:
        """In place of the games and rescues that it had."""
        records = list(records)
        self.games = [each for each in records if not each.is_rescue]
        self.rescues = [each for each in records if each.is_rescue]

    @property
    def problems(self) -> list[str]:
        return self.damaged + self.notes

    @property
    def brief_problems(self) -> list[str]:
        """For the window, which has no room for the files' folders."""
        lines = [problem.removeprefix("left out: ") for problem in self.problems]
        for folder in sorted(self.folders, reverse=True):
            lines = [line.replace(f"{folder}{os.sep}", "") for line in lines]
        return lines

    def account(self) -> Iterator[str]:
        """Lines that tell a person what was read."""
        steps = sum(map(len, self.games))
        games, files = count(len(self.games), "game"), count(self.files, "file")
        yield f"Read {games} ({steps:,} steps) from {files}."
        if self.rescues:
            yield f"Also read {count(len(self.rescues), 'rescue')}, which no score counts."
        if self.duplicates:
            yield f"Counted once: {count(self.duplicates, 'game')} found again."
        if self.damaged:
            yield f"Skipped {count(len(self.damaged), 'damaged game')}."
        yield from first_few(self.problems)


def read_games(paths: Iterable[Path]) -> Reading:
    """Read every game once, in the order of their ids, however files and rows are ordered."""
    return _read_files(find_files(paths))


def read_tolerantly(paths: Iterable[Path]) -> Reading:
    """As if they had been found in a folder: one that cannot be read is noted, and is no error."""
    return _read_files(dict.fromkeys(find_files(paths), False))


def read_own_games(player_id: str, nickname: str) -> Reading:
    """What one person has played on this computer, newest first."""
    folder = games_folder(player_id)
    reading = read_games([folder] if folder.exists() else [])
    games = (game.under_name(nickname) for game in reading.records)
    reading.keep(sorted(games, key=lambda game: game.identity.played_at, reverse=True))
    return reading


def _read_files(files: dict[Path, bool]) -> Reading:
    reading = Reading(folders={path.parent for path in files if path.is_absolute()})
    versions: dict[str, list[RawGame]] = defaultdict(list)
    for path, named in files.items():
        try:
            for raw_games in _raw_games_by_file(path, named, reading.notes):
                reading.files += 1
                for raw in raw_games:
                    reading.duplicates += _merge(raw, versions[raw.game_id])
        except (InputError, OSError) as error:
            if named:
                raise
            reading.notes.append(f"left out: {describe(error)}")
    sound = [game for each in sorted(versions) for game in _finish(versions.pop(each), reading)]
    whole = copyconda.without_cut_copies(sound)
    reading.duplicates += len(sound) - len(whole)
    reading.keep(_under_present_names(whole, reading.notes))
    return reading


def _raw_games_by_file(path: Path, named: bool, notes: list[str]) -> Iterator[list[RawGame]]:
    """An archive or a workbook is like a folder: a bad part is noted, and the rest are read."""
    for file, text, saved_at in unpack(path, named=named):
        try:
            if isinstance(text, InputError):
                raise text
            table = open_table(file, text)
            raw_games = layout_of(table).read(table)
        except InputError as error:
            if file == path:
                raise
            notes.append(f"left out: {error}")
            continue
        if table.is_cut_short and not any(raw.damage for raw in raw_games):
            notes.append(f"{file} is cut short: it ends in the middle of a row")
        if (
            layout_of(table) is not SHEET_ROWS
        ):  # Those keep the nicknames that they were sent under.
            for raw in raw_games:
                raw.saved_at = saved_at
        if raw_games:
            yield raw_games
        else:
            notes.append(f"left out: {file} holds no game")


def _under_present_names(games: list[Game], notes: list[str]) -> list[Game]:
    """A nickname that someone on this computer has given up goes no further than its old files."""
    try:
        names = read_nicknames()
    except UnreadableSettings as error:
        names = {folder.name: "" for folder in games_folder().glob("*")}
        if any(game.identity.player_id in names for game in games):
            notes.append(f"nicknames were left out, as {error}")
    return [
        game.under_name(names[game.identity.player_id])
        if game.identity.player_id in names
        else game
        for game in games
    ]


def read_and_report(paths: Sequence[Path], say: Say, outputs: Iterable[Path | None]) -> Reading:
    """Read the games that a command was given, or else the user's own. There must be some."""
    if not paths and not games_folder().exists():
        raise InputError("you have no recorded games yet: play some, or name a file or a folder")
    paths = paths or [games_folder()]
    files = find_files(paths)
    tables = [file for file, named in files.items() if named or may_hold_games(file)]
    refuse_overwriting([*filter(None, outputs)], tables)
    reading = _read_files(files)
    if not reading.games:
        places = ", ".join(map(str, paths))
        if reading.rescues:
            raise InputError(f"there are only rescues in {places}: give their person's games too")
        first_problem = "".join(f": {problem}" for problem in reading.problems[:1])
        if others := len(reading.problems[1:]):
            say("\n".join(first_few(reading.problems)))
            first_problem += f", and {others:,} more"
        raise InputError(f"no game could be read from {places}{first_problem}")
    for line in reading.account():
        say(line)
    return reading


def layout_of(table: Table) -> Layout:
    return next((layout for column, layout in LAYOUTS.items() if column in table.header), STEPS)


def _merge(raw: RawGame, known: list[RawGame]) -> bool:
    """Add a raw game to those with its id, and say whether it repeats one of them."""
    for index, other in enumerate(known):
        if both := other.joined(raw):
            known[index] = both
            return len(both.rows) < len(other.rows) + len(raw.rows)
    known.append(raw)
    return False


def _finish(raw_games: list[RawGame], reading: Reading) -> list[Game]:
    """The sound games that carry one id. The reading gets an account of the others."""
    game_id, sound, sound_in = raw_games[0].game_id[:60], [], []
    for raw in raw_games:
        if game := raw.finish():
            sound.append(game)
            sound_in.append(str(raw.paths[0]))
        else:
            reading.damaged.append(f"{raw.damage} (game {game_id!r})")
    if len(sound_in) > 1:
        places = " and ".join(sound_in)
        reading.notes.append(f"different games have the id {game_id!r}, kept apart: {places}")
    return sound
