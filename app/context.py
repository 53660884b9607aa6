"""What all screens share."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from app.preferences import Preferences
from app.roster import Roster
from app.sharing import Sharing
from app.sounds import Sounds
from data.games import Game
from data.home import games_folder
from data.reading import read_games
from data.recorder import Recorder
from data.words import count
from snake_engine.rules import Rules

Value = TypeVar("Value")
_NOTICE_SECONDS = 7


def in_thread(work: Callable[[], Value]) -> Future[Value]:
    """Unlike an executor's, the thread does not hold up quitting."""
    future: Future[Value] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


class Context:
    """The settings, the players on offer, the recorder, and what the window has to tell."""

    def __init__(self) -> None:
        self.preferences = Preferences()
        self.recorder = Recorder()
        self.roster = Roster(self.preferences)
        self.sharing = Sharing(self.preferences)
        self._sounds = Sounds()
        self.notice, self._notice_seconds = "", 0.0

    @property
    def rules(self) -> Rules:
        return Rules.parse(self.preferences["board"])

    @property
    def warning(self) -> str:
        """What the disk has refused, if anything."""
        if self.recorder.unsaved:
            return f"{count(len(self.recorder.unsaved), 'game')} not saved: {self.recorder.problem}"
        if self.preferences.problem:
            return f"Settings and best scores not saved: {self.preferences.problem}"
        return ""

    def notify(self, notice: str) -> None:
        self.notice, self._notice_seconds = notice, _NOTICE_SECONDS

    def update(self, seconds: float) -> None:
        if news := self.sharing.news():
            self.notify(news)
        self._notice_seconds -= seconds
        if self._notice_seconds < 0:
            self.notice = ""

    def sound(self, result: int) -> None:
        if self.preferences["sound"]:
            self._sounds.play(result)

    def keep(self, game: Game) -> None:
        """Note a person's game. It is also the time to try again what the disk refused."""
        if self.preferences["recording"]:
            self.recorder.record(game)
        self.preferences.note_score(game.rules.size, game.score)
        self.retry()
        self.sharing.refresh()

    def own_games(self) -> list[Game]:
        """The present person's games, newest first. It reads files, so it is for a thread."""
        folder = games_folder(self.preferences.person.player_id)
        games = read_games([folder] if folder.exists() else []).games
        return sorted(games, key=lambda game: game.identity.played_at, reverse=True)

    def retry(self) -> None:
        self.recorder.retry()
        self.preferences.retry()
