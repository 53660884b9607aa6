"""The upload queue: a person's recorded games, less those that the sheet has acknowledged.

Recording a game is thus all it takes to queue it, and deleting it takes it off the queue.
"""

from contextlib import suppress
from itertools import islice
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
        self._log_read = 0
        self.waiting: dict[str, Path] = {}
        """By name, oldest first."""
        self.held_back: dict[str, str] = {}
        """Why each file cannot be sent. They are looked at again at the next launch."""
        self.postponed: set[str] = set()
        """They wait for a newer collector, and are tried again in each round."""

    def look_for_games(self) -> None:
        files = sorted(games_folder(self._player_id).glob("*.csv"))
        settled = self.sent | self.held_back.keys()
        self.waiting = {file.name: file for file in files if file.name not in settled}
        self.postponed &= self.waiting.keys()

    def read_log(self) -> None:
        """Only its new lines, which another window may have added."""
        with suppress(FileNotFoundError), self._log.open("rb") as log:
            log.seek(self._log_read)
            *lines, last = log.read().split(b"\n")
            self._log_read = log.tell() - len(last)  # That line may not be whole yet.
            for name in (line.decode(errors="replace").strip() for line in (*lines, last)):
                # A line that a crash cut short names no file, and its game is sent again.
                if name.endswith(".csv"):
                    self.sent.add(name)
                    self.waiting.pop(name, None)
                    self.postponed.discard(name)

    def postpone(self, name: str) -> None:
        self.postponed.add(name)
        del self.waiting[name]

    def hold_back(self, name: str, why: str) -> None:
        self.held_back[name] = why
        self.postponed.discard(name)
        del self.waiting[name]

    def next_batch(self, nickname: str) -> dict[str, Row]:
        """Rows by file name, oldest first. Games that cannot be sent are dropped."""
        batch: dict[str, Row] = {}
        room = _MOST_CHARACTERS
        for file in [*islice(self.waiting.values(), _MOST_GAMES)]:
            try:
                batch[file.name] = row = to_row(self._game_in(file).under_name(nickname))
                room -= len(str(row))
            except (Damage, InputError, OSError) as why:
                if file.exists():
                    self.hold_back(file.name, str(why))
                else:
                    del self.waiting[file.name]
            if room < LONGEST_RECORD:
                break
        return batch

    def note_sent(self, names: list[str]) -> None:
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("a", encoding="utf-8") as log:
            log.write("".join(f"\n{name}" for name in names))
        self.read_log()

    def _game_in(self, file: Path) -> Game:
        games = read_games([file]).records
        if [game.identity.player_id for game in games] != [self._player_id]:
            raise Damage("its file is not one sound game of this person's")
        return games[0]
