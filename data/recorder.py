"""Keeps the games that people play."""

import re
from contextlib import suppress
from pathlib import Path

from data.formats.csv_file import open_table
from data.formats.step_table import unescape, write_table
from data.formats.unpacking import read_within_limit
from data.games import RESCUE, Game, Identity
from plumbing.errors import InputError, reason
from plumbing.files import write_bytes
from plumbing.home import games_folder

_RESCUE_MARK = "-rescue-"


def path_of(identity: Identity) -> Path:
    """Where the recorder keeps a game."""
    started = re.sub(r"\D", "", identity.played_at)[:14]
    kind = _RESCUE_MARK if identity.source == RESCUE else "-"
    return games_folder(identity.player_id) / f"{started}{kind}{identity.game_id}.csv"


def delete(identity: Identity, player_id: str) -> None:
    """Remove a game that was recorded for this person."""
    # A table that was put there by hand may hold other games too, or name any path as an id.
    if (path := path_of(identity)).parent != games_folder(player_id) or not path.is_file():
        raise InputError(
            f"This game was not recorded here. Its file is in {games_folder(player_id)}"
        )
    path.unlink()


def games_recorded(player_id: str) -> int:
    return len([*games_folder(player_id).glob("*.csv")]) - rescues_recorded(player_id)


def rescues_recorded(player_id: str) -> int:
    return len(rescue_files(player_id))


def rescue_files(player_id: str) -> list[Path]:
    return [*games_folder(player_id).glob(f"*{_RESCUE_MARK}*.csv")]


def recorded_people() -> dict[str, str]:
    """The id of each person who has games here, with their latest nickname."""
    people = {}
    for player_id, file in {
        file.parent.name: file for file in sorted(games_folder().glob("*/*.csv"))
    }.items():
        with suppress(InputError, OSError, StopIteration):
            _, [names] = next(open_table(file, read_within_limit(file)).chunks(["player"]))
            people[player_id] = unescape(names[0])
        with suppress(OSError, ValueError):
            people[player_id] = _nickname_file(player_id).read_text(encoding="utf-8")
    return people


def note_nickname(player_id: str, nickname: str) -> None:
    """Beside their games, so that losing the settings does not bring back one that was given up."""
    if games_folder(player_id).exists():
        with suppress(OSError):  # The settings will meet the same fault, and report it.
            write_bytes(_nickname_file(player_id), nickname.encode(), or_beside=False)


def _nickname_file(player_id: str) -> Path:
    return games_folder(player_id) / ".nickname"


class Recorder:
    """Saves each game to a file of its own, so that two windows never write to the same one."""

    def __init__(self) -> None:
        self.unsaved: list[Game] = []
        self.problem = ""
        """Why `unsaved` could not be written."""

    def record(self, game: Game) -> None:
        self.unsaved.append(game)
        self.retry()

    def retry(self) -> None:
        """Save what is waiting. What the disk refuses stays in memory for the next try."""
        try:
            while self.unsaved:
                write_table(path_of(self.unsaved[0].identity), self.unsaved[:1])
                del self.unsaved[0]
        except OSError as error:
            self.problem = reason(error)
