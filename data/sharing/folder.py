"""A shared folder as a destination: a network share, or one that Drive or OneDrive syncs.

Each game is a file of its own, named by its id, so no two computers write to the same file and
sending twice changes nothing.
"""

import csv
import os
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from data.formats.game_rows import ALL_COLUMNS, Row
from data.formats.unpacking import is_litter
from data.invitations import SUFFIX as INVITATION
from data.sharing.failures import Permanent, Temporary
from data.sharing.receipt import Receipt
from plumbing.errors import reason
from plumbing.files import replacing, sweep
from plumbing.home import home

SCHEME = "folder:"
GAMES = "Copyhead games"
"""Only the organiser makes it. A share that is not mounted lacks it, and so does any other folder
that an invitation might name."""
LEAGUE = "Copyhead league"


def prepare(folder: Path) -> None:
    (folder / GAMES).mkdir(exist_ok=True)


def mark(folder: Path, class_mark: str) -> None:
    """So that a pupil's game knows the folder for that class's, wherever it lies."""
    if not is_marked(folder, class_mark):
        (folder / GAMES / class_mark).touch()


def is_marked(folder: Path, class_mark: str) -> bool:
    return (folder / GAMES / class_mark).exists()


def belongs_to_another(folder: Path, class_mark: str) -> bool:
    return not is_marked(folder, class_mark) and any((folder / GAMES).glob("class-*.id"))


class SharedFolder:
    def __init__(self, link: str, class_mark: str = "") -> None:
        self._games, self._mark = Path(link.removeprefix(SCHEME)) / GAMES, class_mark

    def send(self, rows: Sequence[Row]) -> Receipt:
        stored, refused = set(), {}
        try:
            if not self._games.is_dir():
                raise FileNotFoundError
            if self._mark and belongs_to_another(self._games.parent, self._mark):
                raise Permanent("the shared folder is another class's now: ask for an invitation")
            for row in rows:
                if not (game_id := str(row[0])).isalnum():
                    refused[game_id] = "its id cannot name a file"
                    continue
                path = self._games / f"{game_id}.csv"
                with replacing(path, text=True, or_beside=False, make_folder=False) as file:
                    csv.writer(file).writerows([ALL_COLUMNS, row])
                stored.add(game_id)
        except PermissionError as error:
            raise Permanent("the shared folder cannot be written: ask its organiser") from error
        except FileNotFoundError as error:
            raise Temporary("the shared folder is not there at the moment") from error
        except OSError as error:
            raise Temporary(f"the shared folder cannot be reached ({reason(error)})") from error
        return Receipt(stored, refused)


def look_in(folder: Path, known: set[str]) -> tuple[list[Path], list[str]]:
    """Every file there that may be a hand-in, and the subfolders that cannot be looked into.

    A game's file with a `known` name is passed over without asking the disk about it.
    """
    listed = set(os.listdir(folder / GAMES))  # noqa: PTH208 (quicker)
    new = [folder / GAMES / name for name in sorted(listed - known)]
    if any(path.suffix == ".part" for path in new):
        sweep(folder / GAMES)
    waiting = deque(new + sorted(set(folder.iterdir()) - {folder / GAMES, folder / LEAGUE}))
    files, problems = [], []
    while waiting:
        path = waiting.popleft()
        try:
            if is_litter(path) or path.suffix.lower() == INVITATION:
                continue
            if path.is_symlink() or not path.is_dir():
                files.append(path)
            elif (path / GAMES).exists() or path.resolve() == home().resolve():
                problems.append(f"{path} is left out: its games were not meant for this class")
            else:
                waiting += sorted(path.iterdir())
        except OSError as error:
            problems.append(f"{path} cannot be read yet: {reason(error)}")
    return files, problems


def is_half_synced(path: Path, content: bytes, game_id: str) -> bool:
    """A game's own file always ends a line, and its checksum does not cover its last cells."""
    return path.name == f"{game_id}.csv" and path.parent.name == GAMES and content[-1:] != b"\n"
