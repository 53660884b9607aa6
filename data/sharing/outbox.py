"""The upload queue: a person's recorded games, less those that the sheet has acknowledged.

Recording a game is thus all it takes to queue it, and deleting it takes it off the queue.
"""

from pathlib import Path

from data.formats.game_rows import LONGEST_RECORD, Row, to_row
from data.formats.raw_games import Damage
from data.games import Game
from data.reading import read_games
from plumbing.errors import InputError
from plumbing.home import games_folder, uploads_folder

# The collector's limits for one request.
_MOST_GAMES, _MOST_CHARACTERS = 50, 1_000_000


class Outbox:
    def __init__(self, destination: str, player_id: str) -> None:
        self._player_id = player_id
        self._log = uploads_folder() / destination / f"{player_id}.txt"
        self.sent: set[str] = set()
        self._files: list[Path] = []
        self.held_back: dict[str, str] = {}
        """Why each file cannot be sent. They are looked at again at the next launch."""

    def refresh(self) -> None:
        """Look at the folder and the log, which another window may have added to."""
        log = self._log.read_text(encoding="utf-8", errors="replace") if self._log.exists() else ""
        # A line that a crash cut short names no file, and its game is sent again.
        self.sent = {name for name in log.split("\n") if name.endswith(".csv")}
        self._files = sorted(games_folder(self._player_id).glob("*.csv"))

    def waiting(self) -> list[Path]:
        settled = self.sent | self.held_back.keys()
        return [file for file in self._files if file.name not in settled]

    def next_batch(self, nickname: str) -> dict[str, Row]:
        """Rows by file name, oldest first. Empty if nothing is waiting."""
        batch: dict[str, Row] = {}
        room = _MOST_CHARACTERS
        for file in self.waiting():
            try:
                batch[file.name] = row = to_row(self._game_in(file).under_name(nickname))
                room -= len(str(row))
            except (Damage, InputError, OSError) as why:
                if file.exists():
                    self.held_back[file.name] = str(why)
            if len(batch) == _MOST_GAMES or room < LONGEST_RECORD:
                break
        return batch

    def note_sent(self, names: list[str]) -> None:
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("a", encoding="utf-8") as log:
            log.write("".join(f"\n{name}" for name in names))

    def _game_in(self, file: Path) -> Game:
        games = read_games([file]).games
        if [game.identity.player_id for game in games] != [self._player_id]:
            raise Damage("its file is not one sound game of this person's")
        return games[0]
