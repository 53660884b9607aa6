"""What all screens share."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from enum import Enum, auto
from functools import partial
from threading import Thread

import pygame

from app.play.sounds import Sounds
from app.services.plans import Plan
from app.services.preferences import Preferences
from app.services.roster import Roster
from app.services.sharing import Sharing
from app.widgets.list_view import Item
from data.games import Game
from data.reading import Reading, read_own_games
from data.recorder import Recorder
from plumbing.errors import InputError, describe
from plumbing.files import sweep, write_new
from plumbing.home import export_paths, exports_folder, home
from plumbing.words import count
from snake_engine.rules import Rules

_NOTICE_SECONDS = 7
_REFRESH_SECONDS = 0.3
_RETRY_SECONDS = 3


class Activity(Enum):
    """Where any screen can send people next. The menu opens it."""

    PLAY = auto()
    RACE = auto()
    DAILY = auto()
    CLONE_ME = auto()
    PROGRESS = auto()


def in_thread[Value](work: Callable[[], Value]) -> Future[Value]:
    """Unlike an executor's, the thread does not hold up quitting."""
    future: Future[Value] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def _sweep() -> None:
    sweep(home(), deep=True)
    sweep(exports_folder())


class Context:
    """The settings, the players on offer, the recorder, and what the window has to tell."""

    def __init__(self) -> None:
        self.preferences = Preferences()
        self.recorder = Recorder()
        self.roster = Roster(self.preferences)
        self.sharing = Sharing(self.preferences)
        self._sounds = Sounds()
        self.notice, self._notice_seconds = "", 0.0
        self.plan, self.pointer = Plan(), (-1, -1)
        self.wanted: Activity | None = None
        self._since_refresh = self._since_retry = 0.0
        in_thread(_sweep)

    @property
    def rules(self) -> Rules:
        return Rules.parse(self.preferences["board"])

    @property
    def warning(self) -> str:
        if self.preferences.unreadable and not self.recorder.unsaved:
            return "The settings cannot be read, so nothing is recorded or sent. See Settings."
        return self.unsaved

    @property
    def unsaved(self) -> str:
        """What the disk has refused, if anything."""
        if self.recorder.unsaved:
            return f"{count(len(self.recorder.unsaved), 'game')} not saved: {self.recorder.problem}"
        if self.preferences.problem:
            return f"Settings and best scores not saved: {self.preferences.problem}"
        return ""

    def go_to(self, activity: Activity) -> None:
        self.wanted = activity

    def offer_to_play(self) -> Item:
        return Item("Play", partial(self.go_to, Activity.PLAY))

    def notify(self, notice: str) -> None:
        self.notice, self._notice_seconds = notice, _NOTICE_SECONDS

    def update(self, seconds: float) -> None:
        self._since_refresh += seconds
        if self._since_refresh > _REFRESH_SECONDS:
            self._since_refresh = 0.0
            self.preferences.refresh()
            self.sharing.follow_consents()
        self._since_retry += seconds
        if self._since_retry > _RETRY_SECONDS and self.unsaved:
            self.retry()
        if news := self.sharing.news():
            self.notify(news)
        self._notice_seconds -= seconds
        if self._notice_seconds < 0:
            self.notice = ""

    def attempt(self, saving: Callable[[], object]) -> None:
        try:
            saving()
        except (InputError, OSError) as error:
            self.notify(f"Not saved: {describe(error)}")

    def save_picture(self, picture: pygame.Surface, name: str) -> None:
        def save() -> None:
            from PIL import Image  # Unlike pygame, it lets the window run while it compresses.

            image = Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
            try:
                exports_folder().mkdir(parents=True, exist_ok=True)
                path = write_new(
                    export_paths(name, "picture.png"), partial(image.save, format="PNG")
                )
                self.notify(f"Saved {path}")
            except OSError as error:
                self.notify(describe(error))

        Thread(target=save).start()

    def sound(self, result: int) -> None:
        if self.preferences["sound"]:
            self._sounds.play(result)

    def keep(self, game: Game, speed: str, may_record: bool) -> bool:
        """Note a person's game, and say if it is recorded. What the disk refused is tried again."""
        self.preferences.refresh()
        if not (person := self.preferences.find(game.identity.player_id)):
            return False
        if recorded := may_record and self.preferences["recording"]:
            self.recorder.record(game.under_name(person.name))
        self.preferences.note_score(person.player_id, game.rules.size, speed, game.score)
        self.retry()
        return recorded

    def own_games(self) -> Reading:
        """The present person's games, newest first. It reads files, so it is for a thread."""
        person = self.preferences.person
        reading = read_own_games(person.player_id, person.name)
        self.tell_of_unread(reading.brief_problems)
        return reading

    def tell_of_unread(self, problems: Sequence[str]) -> None:
        if problems:
            self.notify(f"{count(len(problems), 'file')} could not be read: {problems[0]}")

    def retry(self) -> None:
        self.recorder.retry()
        self.preferences.retry()
        self.sharing.wake()
        self._since_retry = 0.0
