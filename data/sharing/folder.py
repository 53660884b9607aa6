"""A shared folder as a destination: a network share, or one that Drive or OneDrive syncs.

Each game is a file of its own, named by its id, so no two computers write to the same file and
sending twice changes nothing.
"""

import csv
from collections.abc import Container, Sequence
from contextlib import suppress
from pathlib import Path

from data.formats.csv_file import open_table
from data.formats.game_rows import ALL_COLUMNS, Row, rows_of
from data.formats.unpacking import may_hold_games
from data.sharing.failures import Permanent, Temporary
from plumbing.errors import InputError, reason
from plumbing.files import replacing, sweep

SCHEME = "folder:"
GAMES = "Copyhead games"
"""Only the organiser makes it. A share that is not mounted lacks it, and so does any other folder
that an invitation might name."""
_LARGEST_FILE = 200_000

type Placed = tuple[str, Sequence[str]]  # A file's name, and a row of it.


def prepare(folder: Path) -> None:
    (folder / GAMES).mkdir(exist_ok=True)


class SharedFolder:
    def __init__(self, link: str, _key: object = None) -> None:
        self._games = Path(link.removeprefix(SCHEME)) / GAMES

    def send(self, rows: Sequence[Row]) -> tuple[set[str], dict[str, str]]:
        stored, refused = set(), {}
        try:
            if not self._games.is_dir():
                raise FileNotFoundError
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
        return stored, refused


def look_in(folder: Path, known: Container[str]) -> tuple[list[Placed], list[Path]]:
    """The rows whose ids are not known, and any other tables that were put there by hand.

    A file that is half synced is passed over until it is whole.
    """
    sweep(folder / GAMES)
    rows: list[Placed] = []
    others = []
    for path in sorted((folder / GAMES).iterdir()):
        if path.stem in known or not (may_hold_games(path) and path.is_file()):
            continue
        with suppress(InputError, OSError):
            if path.suffix != ".csv" or path.stat().st_size > _LARGEST_FILE:
                others.append(path)
            elif (content := path.read_bytes()).endswith(b"\n"):
                if "record" in (table := open_table(path, content)).header:
                    rows += [(path.name, cells) for _, cells in rows_of(table)]
                else:
                    others.append(path)
    return rows, others
