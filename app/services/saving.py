"""Keeps people's games and scores, and tries again whatever the disk has refused."""

from app.services.settings.options import RECORDING, Options
from app.services.settings.people import People
from app.services.settings.scores import Scores
from app.services.settings.store import SettingsStore
from app.services.sharing import Sharing
from data.games import Game
from data.recorder import Recorder
from plumbing.words import count

_RETRY_SECONDS = 3


class Saving:
    def __init__(self, store: SettingsStore, sharing: Sharing) -> None:
        self._store, self._sharing, self.recorder = store, sharing, Recorder()
        self._since_retry = 0.0

    def keep(self, game: Game, speed: str, may_record: bool) -> bool:
        """Note a person's game and its score. Returns whether the game is recorded."""
        self._store.refresh()
        if not (person := People(self._store).find(game.identity.player_id)):
            return False
        if is_recorded := may_record and Options(self._store)[RECORDING]:
            self.recorder.record(game.under_name(person.name))
        if not game.is_rescue:
            Scores(self._store).note_score(person.player_id, game.rules.board, speed, game.score)
        self.retry()
        return is_recorded

    @property
    def problem(self) -> str:
        """What the disk has refused, if anything."""
        if self.recorder.unsaved:
            return f"{count(len(self.recorder.unsaved), 'game')} not saved: {self.recorder.problem}"
        if self._store.problem:
            return f"Settings and best scores not saved: {self._store.problem}"
        return ""

    def update(self, seconds: float) -> None:
        self._since_retry += seconds
        if self._since_retry > _RETRY_SECONDS and self.problem:
            self.retry(patiently=False)

    def retry(self, *, patiently: bool = True) -> None:
        if unsaved := self.recorder.unsaved:  # Another window may have deleted their player.
            self._store.refresh()
            people = People(self._store)
            unsaved[:] = [game for game in unsaved if people.find(game.identity.player_id)]
        self.recorder.retry()
        self._store.retry(patiently=patiently)
        self._sharing.wake()
        self._since_retry = 0.0
