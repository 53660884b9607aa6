"""Reads games from any mix of tables and folders."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from data import copyconda, game_rows
from data.drafts import Draft
from data.errors import InputError
from data.games import Game
from data.home import games_folder
from data.rows import open_table
from data.step_rows import read_step_table
from data.words import count, first_few


@dataclass
class Reading:
    """The sound games in some files, and an account of the rest."""

    games: list[Game] = field(default_factory=list)
    files: int = 0
    duplicates: int = 0
    damaged: list[str] = field(default_factory=list)
    """A line for each game that was skipped: file, line and cause."""
    notes: list[str] = field(default_factory=list)

    def account(self) -> Iterator[str]:
        """Lines that tell a person what was read."""
        steps = sum(map(len, self.games))
        games, files = count(len(self.games), "game"), count(self.files, "file")
        yield f"Read {games} ({steps:,} steps) from {files}."
        if self.duplicates:
            yield f"Counted once: {count(self.duplicates, 'game')} found again."
        if self.damaged:
            yield f"Skipped {count(len(self.damaged), 'damaged game')}."
        yield from first_few(self.damaged + self.notes)


def read_games(paths: Iterable[Path]) -> Reading:
    """Read every game once, in the order of their ids, however files and rows are ordered."""
    return _read_tables(find_tables(paths))


def _read_tables(tables: dict[Path, bool]) -> Reading:
    reading = Reading()
    versions: dict[str, list[Draft]] = defaultdict(list)
    for path, named in tables.items():
        try:
            drafts = _read_drafts(path)
        except (InputError, OSError) as error:
            if named:
                raise
            reading.notes.append(f"left out: {error}")
            continue
        reading.files += 1
        for draft in drafts:
            reading.duplicates += _merge(draft, versions[draft.game_id])
    for game_id in sorted(versions):
        _finish(versions.pop(game_id), reading)
    return reading


def read_aloud(
    paths: Sequence[Path], say: Callable[[str], None], outputs: Iterable[Path | None]
) -> Reading:
    """Read the games that a command was given, or else the user's own. There must be some."""
    if not paths and not games_folder().exists():
        raise InputError("you have no recorded games yet: play some, or name a file or a folder")
    paths = paths or [games_folder()]
    tables = find_tables(paths)
    for output in filter(None, outputs):
        if output.resolve() in map(Path.resolve, tables):
            raise InputError(f"{output} is one of the files to read: write to another")
    reading = _read_tables(tables)
    if not reading.games:
        places = ", ".join(map(str, paths))
        first_problem = "".join(f": {problem}" for problem in (reading.damaged + reading.notes)[:1])
        raise InputError(f"no game could be read from {places}{first_problem}")
    for line in reading.account():
        say(line)
    return reading


def find_tables(paths: Iterable[Path]) -> dict[Path, bool]:
    """Each file to read, and whether it was asked for by name, not just found in a folder."""
    tables: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if not path.is_dir():
            tables[path.resolve()] = path, True
            continue
        for found in sorted(path.rglob("*")):
            is_table = found.suffix.lower() in (".csv", ".tsv") and not found.name.startswith(".")
            if is_table and found.is_file():
                tables.setdefault(found.resolve(), (found, False))
    return dict(tables.values())


def _read_drafts(path: Path) -> list[Draft]:
    table = open_table(path)
    if "action" not in table.header:
        if copyconda.MARKER in table.header:
            return copyconda.read_copyconda(table)
        if "record" in table.header:
            return game_rows.read_game_rows(table)
    return read_step_table(table)


def _merge(draft: Draft, known: list[Draft]) -> bool:
    """Add a draft to those with its id, and say whether it repeats one of them."""
    for index, other in enumerate(known):
        if both := other.joined(draft):
            known[index] = both
            return len(both.rows) < len(other.rows) + len(draft.rows)
    known.append(draft)
    return False


def _finish(drafts: list[Draft], reading: Reading) -> None:
    """Add the games that carry one id to the reading."""
    game_id, sound_in = drafts[0].game_id[:60], []
    for draft in drafts:
        if game := draft.finish():
            reading.games.append(game)
            sound_in.append(str(draft.paths[0]))
        else:
            reading.damaged.append(f"{draft.damage} (game {game_id!r})")
    if len(sound_in) > 1:
        places = " and ".join(sound_in)
        reading.notes.append(f"different games have the id {game_id!r}, kept apart: {places}")
