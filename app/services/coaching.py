"""The second step of "Clone me": a person's clone learns from each rescue as it is made."""

import secrets
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from app.services.cloning import FOR_THE_CLONE, keep, note_made
from app.services.own_clones import CLONE
from app.services.settings.people import People
from app.services.settings.scores import Scores
from app.services.threads import in_thread
from data.games import Game
from data.reading import read_own_games
from models.learned import LearnedPlayer
from training.imitation.coaching import Trouble
from training.imitation.figures import Figures

if TYPE_CHECKING:
    from training.imitation.report import Report
    from training.imitation.run import Fitted


@dataclass(frozen=True)
class Lesson:
    """How often the clone gets out of one position, of `coaching.TRIES`."""

    escapes_before: int
    escapes_now: int


class Coaching:
    """It fits a model, so it is built in a thread. So are `next_trouble` and `teach` called."""

    def __init__(self, people: People, scores: Scores) -> None:
        self._people, self._scores, self.person = people, scores, people.present
        self._reading = read_own_games(self.person.player_id, self.person.name)
        self._fit()
        self._uncoached = in_thread(self._learn_from_games)
        self._testing: Future[Report] | None = None
        self.figures: Figures | None = None
        """Of the clone as it was last saved here."""
        self.rescues_made = 0

    def _fit(self) -> None:
        from training.imitation.run import fit

        self._fitted = fit(FOR_THE_CLONE, self._reading)
        self.rules = self._fitted.demonstrations.rules
        self.clone: LearnedPlayer = self._fitted.trained.clone.player()

    def _learn_from_games(self) -> Report:
        from training.imitation.run import learn

        return learn(replace(FOR_THE_CLONE, rescues=False), self._reading)

    def next_trouble(self) -> Trouble:
        return Trouble.of(self.clone, self.rules, secrets.randbits(64))

    def teach(self, trouble: Trouble, rescue: Game) -> Lesson:
        """Its score takes longer to measure, so that goes on in the background."""
        before = self.clone
        self._reading.rescues.append(rescue)
        self._fit()
        self.rescues_made += 1
        lesson = Lesson(trouble.escapes(before), trouble.escapes(self.clone))
        self._testing = in_thread(partial(self._test, self._fitted))
        return lesson

    def _test(self, fitted: Fitted) -> Report:
        from training.imitation.run import judge

        return replace(judge(fitted), uncoached=self._uncoached.result())

    @property
    def is_testing(self) -> bool:
        return self._testing is not None

    def save_if_tested(self) -> None:
        """For the window's thread, which calls it no more once the person has been deleted."""
        if not ((testing := self._testing) and testing.done()):
            return
        self._testing, report = None, testing.result()
        if person := self._people.find(self.person.player_id):
            kept = keep(CLONE, report, person.player_id, person.name)
            self.figures = report.figures(kept.path)
            made = {CLONE: self.figures}
            note_made(made, kept.replaced, person.player_id, self._people, self._scores)
