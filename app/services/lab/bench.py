"""One person's lab, or one class's: what has been chosen, and the last few runs."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from app.services import training
from app.services.classes import models as class_models
from app.services.lab import people
from app.services.lab.people import Gathered, Teacher
from app.services.lab.plans import GAMES_TO_JUDGE, LEARNERS, DqnPlan, ImitatorPlan, Learner
from app.services.selectors import Selector
from app.services.settings.people import People
from app.services.threads import in_thread
from app.services.training import TrainedImitator
from data.classes.classroom import Classroom
from data.reading import Reading
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from plumbing.errors import InputError
from snake_engine.mazes.layout import random_code
from snake_engine.rules import Rules
from training.dqn.progress import Outcome

NEW_MAZES = Rules(12, 12, maze=random_code(25))  # There are millions, so a test's are new ones.
_RUNS_KEPT = 6


class Label(NamedTuple):
    """What differs from the run before."""

    title: str
    details: str = ""


@dataclass
class ImitatorRun:
    label: Label
    trained: TrainedImitator
    kept_as: Path | None = None


@dataclass
class DqnRun:
    label: Label
    outcome: Outcome
    in_mazes: Future[float]
    """The share of a full board's food that it eats in NEW_MAZES."""


@dataclass
class History[Run]:
    runs: list[Run] = field(default_factory=list)
    """Newest first."""
    _described: dict[str, str] = field(default_factory=dict)

    def label_for(self, described: dict[str, str]) -> Label:
        if not self.runs:
            return Label("First try")
        changes = [now for name, now in described.items() if now and now != self._described[name]]
        words = "; ".join(changes) or "nothing changed"
        words = words[0].upper() + words[1:]
        return Label(f"{len(changes)} changes", words) if len(changes) > 1 else Label(words)

    def add(self, run: Run, described: dict[str, str]) -> None:
        self.runs, self._described = [run, *self.runs][:_RUNS_KEPT], described


class Bench:
    def __init__(self, everyone: People, classroom: Classroom | None = None) -> None:
        self._people, self.classroom = everyone, classroom
        self.learner = Selector("Learner", LEARNERS)
        self.imitator, self.dqn = ImitatorPlan(), DqnPlan()
        self.files: list[Path] = []
        self.imitator_runs, self.dqn_runs = History[ImitatorRun](), History[DqnRun]()
        self._flipped: set[str] = set()

    def gather(self) -> Gathered:
        """It reads games, so it is for a thread."""
        if self.classroom:
            return people.in_class(self.classroom)
        present = self._people.present.player_id
        return people.on_this_computer(self._people.everyone, present, self.files)

    def is_ticked(self, teacher: Teacher) -> bool:
        return teacher.is_usual != (teacher.key in self._flipped)

    def flip(self, teacher: Teacher) -> None:
        self._flipped ^= {teacher.key}

    def lessons(self) -> tuple[Reading, str]:
        """The games of those who are ticked, and who they are in words. For a thread."""
        gathered = self.gather()
        ticked = [*filter(self.is_ticked, gathered.teachers)]
        reading = Reading.of(game for teacher in ticked for game in teacher.records)
        reading.notes = gathered.unread
        if not reading.games:
            lack = (
                "Nobody is ticked." if gathered.teachers else "There are no games yet: play some."
            )
            raise InputError(gathered.unread[0] if gathered.unread else lack)
        who = ticked[0].name if len(ticked) == 1 else f"{len(ticked)} players"
        return reading, f"{reading.contents} by {who}"

    def noter(self, games: str) -> Callable[[TrainedImitator], None]:
        """What adds a run that begins now to the history."""
        described = {"learner": f"a {self.learner.chosen.title}", "games": games}
        described |= self.imitator.described(self.learner.value)

        def note(trained: TrainedImitator) -> None:
            run = ImitatorRun(self.imitator_runs.label_for(described), trained)
            self.imitator_runs.add(run, described)

        return note

    def dqn_noter(self) -> Callable[[Outcome], None]:
        described = self.dqn.described()

        def note(outcome: Outcome) -> None:
            in_mazes = in_thread(partial(share_eaten_in_mazes, outcome.model))
            self.dqn_runs.add(
                DqnRun(self.dqn_runs.label_for(described), outcome, in_mazes), described
            )

        return note

    def train_forest(self) -> None:
        """It takes a second or two, so a thread will do. A process would take as long to start."""
        reading, games = self.lessons()
        settings = self.imitator.settings(Learner.FOREST, "")
        self.noter(games)(training.imitate(settings, reading))

    def keep(self, run: ImitatorRun) -> None:
        """Add its model to the menu."""
        if self.classroom:
            run.kept_as = class_models.keep(self.classroom, run.trained)
        else:
            run.kept_as = training.keep(run.trained)


def share_eaten_in_mazes(model: Path) -> float:
    seeds = game_seeds(Purpose.REPORT, 0, GAMES_TO_JUDGE)
    return play(find_player(str(model)), NEW_MAZES, seeds).mean_score / NEW_MAZES.top_score


def warm_up() -> None:
    """Import what a forest needs while the person is still choosing."""
    import training.imitation.learners.classifiers
    import training.imitation.run  # noqa: F401
