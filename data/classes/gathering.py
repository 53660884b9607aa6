"""Takes hand-ins into a class. Only their games are kept, and whatever is not read is named."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from data.classes.classroom import FOLDER, Classroom
from data.classes.hand_ins import HandIn, Placed, as_csv, is_tidy, open_hand_in
from data.classes.register import SHEET_ROWS_FILE, Register
from data.formats.game_rows import ALL_COLUMNS, COLUMNS, from_row
from data.formats.raw_games import Damage
from data.formats.step_table import escape, unescape
from data.formats.unpacking import find_files
from data.games import Game
from data.reading import Reading
from data.sharing import folder as shared
from plumbing.errors import InputError, describe, reason
from plumbing.files import write_folder

_ROWS_A_FILE = 2000  # It bounds the games that are held in memory.
_MOVES, _SCORE = COLUMNS.index("steps"), COLUMNS.index("score")


class Gathering:
    """One window's work on a class. It is for one thread at a time."""

    def __init__(self, classroom: Classroom) -> None:
        self._class, self.register = classroom, Register(classroom)
        self._rows: dict[tuple[str, ...], Game] = {}
        """Sound sheet rows that wait to be kept, many in one file."""
        self._seen: dict[Path, tuple[object, list[str]]] = {}
        """For each file in the shared folder: its size and time when read, and its problems."""
        self.left_behind = self._tidy_whole_hand_ins()
        """What was no game, and has now been removed from the class."""
        self.register.update()

    def _tidy_whole_hand_ins(self) -> list[str]:
        """A class of the second release holds each hand-in with all that was in it."""
        problems = []
        for path in [*self._class.gathered.glob("*/*")]:
            with suppress(InputError, OSError):
                if is_tidy(path):
                    continue
                hand_in = self._read(path)
                self._keep_rows()
                if hand_in.tables or hand_in.rows:
                    for table in hand_in.broken:  # It may be the only copy, and can be mended.
                        self._keep(*table)
                    path.unlink()
                    problems += _briefly(hand_in.problems, path.parent)
                    path.parent.rmdir()
        return problems

    def add_files(self, paths: Sequence[Path]) -> list[str]:
        """Files, and folders of them. Returns what was not read, and why."""
        self._begin()
        problems = [f"{path.name} is an empty folder" for path in paths if not find_files([path])]
        for path in find_files(paths):
            try:
                problems += _briefly(self._read(path).problems, path.parent)
            except OSError as error:
                problems.append(f"{path.name} cannot be read: {reason(error)}")
        self._keep_rows()
        return problems

    def add_rows(self, rows: Iterable[Placed]) -> list[str]:
        """A sheet's, each given with where it lay."""
        self._begin()
        problems = self._note_rows(rows)
        self._keep_rows()
        return problems

    def collect(self) -> list[str]:
        """Take what is new in the shared folder. Returns what is wrong there."""
        self._begin()
        if self._class.way != FOLDER or not self._class.folder:
            return []
        folder, seen = Path(self._class.folder), {}
        try:
            paths, problems = shared.look_in(folder, self.register.file_names)
        except OSError:
            return ["The shared folder cannot be reached. The games gathered so far are safe."]
        with suppress(OSError):
            shared.mark(folder, self._class.invitation.mark)
        for path in paths:
            try:
                state = (stat := path.stat()).st_size, stat.st_mtime_ns
                known = self._seen.get(path)
                seen[path] = (
                    known if known and known[0] == state else (state, self._read(path).problems)
                )
                problems += seen[path][1]
            except OSError as error:  # As for a file that Drive or OneDrive has not yet fetched.
                problems.append(f"{path} cannot be read yet: {reason(error)}")
        self._keep_rows()
        self._seen = seen
        return _briefly(_briefly(problems, folder / shared.GAMES), folder)

    def _begin(self) -> None:
        self._class.refresh()
        self.register.update()

    def _read(self, path: Path) -> HandIn:
        """Keep a file's games."""
        hand_in = open_hand_in(path)
        for table in hand_in.tables:
            self._keep(table.name, table.content, table.saved_at)
        hand_in.problems += self._note_rows(hand_in.rows)
        return hand_in

    def _note_rows(self, rows: Iterable[Placed]) -> list[str]:
        problems = []
        for place, cells in rows:
            with suppress(ValueError):
                if self.register.has(cells[0], int(cells[_MOVES]), int(cells[_SCORE])):
                    continue
            try:
                game = from_row(cells)
            except Damage as damage:
                problems.append(f"{place}: {damage} (game {cells[0][:60]!r})")
                continue
            self._rows[tuple(escape(unescape(cell.strip())) for cell in cells)] = game
            if len(self._rows) == _ROWS_A_FILE:
                self._keep_rows()
        return problems

    def _keep_rows(self) -> None:
        rows, self._rows = self._rows, {}
        if rows:
            self._keep(SHEET_ROWS_FILE, as_csv([ALL_COLUMNS, *rows]), 0, Reading.of(rows.values()))

    def _keep(
        self, name: str, content: bytes, saved_at: float, reading: Reading | None = None
    ) -> None:
        """Under its digest, since many are called games.csv, and some are handed in twice."""
        folder = self._class.gathered / hashlib.sha256(content).hexdigest()[:12]
        try:
            # Never with its parents, or a class that another window has deleted would come back.
            self._class.gathered.mkdir(exist_ok=True)
            is_new = not folder.exists()
            if is_new:
                write_folder(folder, {name: content})
            # The time tells which of two copies of a game has the later nickname. An old export
            # that is downloaded again is no later.
            for file in folder.iterdir():
                if saved_at and (is_new or saved_at < file.stat().st_mtime):
                    os.utime(file, (saved_at, saved_at))
        except OSError as error:
            self._class.refresh()
            if not folder.exists():  # Or another window has just kept the same.
                raise InputError(f"The games cannot be kept: {describe(error)}") from error
        self.register.add(folder.name, reading)


def _briefly(problems: Iterable[str], folder: Path) -> list[str]:
    return [problem.replace(f"{folder}{os.sep}", "") for problem in problems]
