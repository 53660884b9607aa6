"""Reads games from any mix of step tables and folders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from data.checking import Damage, Step, build_game, parse_game, parse_step
from data.errors import InputError
from data.games import Game, Identity
from data.rows import Cells, read_rows
from data.table import unescape
from data.words import count
from snake_engine.rules import Rules


@dataclass
class Reading:
    """The sound games in some files, and an account of the rest."""

    games: list[Game] = field(default_factory=list)
    files: int = 0
    duplicates: int = 0
    damaged: list[str] = field(default_factory=list)
    """A line for each game that was skipped: file, line and cause."""
    notes: list[str] = field(default_factory=list)

    def account(self, most_problems: int = 10) -> Iterator[str]:
        """Lines that tell a person what was read."""
        steps = sum(map(len, self.games))
        games, files = count(len(self.games), "game"), count(self.files, "file")
        yield f"Read {games} ({steps:,} steps) from {files}."
        if self.duplicates:
            yield f"Counted once: {count(self.duplicates, 'game')} found again in another file."
        if self.damaged:
            yield f"Skipped {count(len(self.damaged), 'damaged game')}."
        problems = self.damaged + self.notes
        yield from (f"  {problem}" for problem in problems[:most_problems])
        if len(problems) > most_problems:
            yield f"  ... and {len(problems) - most_problems:,} more, which --json lists."


@dataclass
class _Draft:
    """The rows found so far for one game."""

    path: Path
    about: tuple[Identity, Rules] | None = None
    steps: dict[int, Step] = field(default_factory=dict)
    places: dict[int, tuple[Path, int]] = field(default_factory=dict)
    damage: str = ""

    def agrees_with(self, other: "_Draft") -> bool:
        """Whether both could be copies or parts of one game."""
        if not (self.about and other.about) or self.damage or other.damage:
            return False
        # The start time is left out, because spreadsheets rewrite dates.
        (mine, my_rules), (theirs, their_rules) = self.about, other.about
        same = (mine.player, mine.source, my_rules) == (theirs.player, theirs.source, their_rules)
        return same and all(self.steps.get(at, step) == step for at, step in other.steps.items())


def read_games(paths: Iterable[Path]) -> Reading:
    """Read every game once, in the order of their ids, however files and rows are ordered."""
    reading = Reading()
    versions: dict[str, list[_Draft]] = {}
    for path, named in _find_tables(paths).items():
        try:
            drafts = _read_drafts(path)
        except InputError as error:
            if named:
                raise
            reading.notes.append(f"left out: {error}")
            continue
        reading.files += 1
        for game_id, draft in drafts.items():
            known = versions.setdefault(game_id, [])
            if twin := next((other for other in known if other.agrees_with(draft)), None):
                reading.duplicates += not twin.steps.keys().isdisjoint(draft.steps)
                twin.steps |= draft.steps
                twin.places |= draft.places
            else:
                known.append(draft)
    for game_id in sorted(versions):
        _finish(game_id, versions.pop(game_id), reading)
    return reading


def _find_tables(paths: Iterable[Path]) -> dict[Path, bool]:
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


def _read_drafts(path: Path) -> dict[str, _Draft]:
    drafts: dict[str, _Draft] = {}
    by_cells: dict[Cells, _Draft] = {}  # Spares parsing a game's own columns again on each row.
    for line, game_cells, step_cells in read_rows(path):
        draft = by_cells.get(game_cells)
        try:
            if draft is None:
                game_id = unescape(game_cells[0].strip())
                draft = by_cells[game_cells] = drafts.setdefault(game_id, _Draft(path))
                about = parse_game(game_cells)
                if draft.about not in (None, about):
                    raise Damage("the player, time or board changes: two games may share this id")
                draft.about = about
            number, step = parse_step(step_cells)
            if draft.steps.setdefault(number, step) != step:
                raise Damage(f"step {number} comes twice and differs: two games may share this id")
            draft.places[number] = path, line
        except Damage as damage:
            assert draft is not None
            draft.damage = draft.damage or f"{path}, line {line}: {damage}"
    return drafts


def _finish(game_id: str, drafts: list[_Draft], reading: Reading) -> None:
    """Add the games that carry one id to the reading."""
    sound_in = []
    for draft in drafts:
        if draft.about and not draft.damage:
            try:
                reading.games.append(build_game(*draft.about, draft.steps))
                sound_in.append(str(draft.path))
            except Damage as damage:
                path, line = draft.places[damage.step]
                draft.damage = f"{path}, line {line}: {damage}"
        if draft.damage:
            reading.damaged.append(f"{draft.damage} (game {game_id[:60]!r})")
    if len(sound_in) > 1:
        places = " and ".join(sound_in)
        reading.notes.append(f"different games have the id {game_id[:60]!r}, kept apart: {places}")
