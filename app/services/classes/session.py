"""A class while a teacher has it open: it looks for new games, and takes their changes."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from threading import Lock

from app.services.classes import models, tournament
from app.services.league import publishing
from app.services.threads import in_thread
from data.classes.classroom import Classroom
from data.classes.gathering import Gathering
from data.classes.register import Pupil
from data.sharing.destination import Destination

_LOOK_EVERY_SECONDS = 2


class ClassSession:
    """All but `update` may read games or wait for a disk, so they are for a thread."""

    def __init__(self, classroom: Classroom) -> None:
        self.classroom, self._gathering = classroom, Gathering(classroom)
        self.pupils = self._gathering.register.pupils()
        self.problems: list[str] = []
        self.is_deleted = False
        self._refused = self._gathering.left_behind
        self._looking: Future[None] | None = None
        self._since_look, self._one_at_a_time = float(_LOOK_EVERY_SECONDS), Lock()

    def update(self, seconds: float) -> None:
        """Look again when it is time. It raises whatever the last look raised."""
        self._since_look += seconds
        if self._looking and self._looking.done():
            looked, self._looking, self._since_look = self._looking, None, 0
            looked.result()
        elif not self._looking and self._since_look >= _LOOK_EVERY_SECONDS:
            self._looking = in_thread(lambda: self._look_after(lambda: None))

    def _look_after(self, work: Callable[[], object]) -> None:
        with self._one_at_a_time:
            if not self.is_deleted:
                work()
                publishing.take_down_leavers(self.classroom)
                of_the_folder, register = self._gathering.collect(), self._gathering.register
                self.pupils = register.pupils()
                self.problems = [*dict.fromkeys(of_the_folder + self._refused + register.problems)]

    def add_hand_ins(self, files: Sequence[Path]) -> None:
        self._look_after(lambda: self._refused.extend(self._gathering.add_files(files)))

    def pull_from_sheet(self) -> None:
        from data.sharing.sheet import KeyedSheet, sheet_rows  # Slow to import.

        link, key = Destination.parse(self.classroom.sheet).link, Path(self.classroom.key)
        rows = sheet_rows(KeyedSheet(link, key, writing=False))
        self._look_after(lambda: self._refused.extend(self._gathering.add_rows(rows)))

    def rename(self, pupil: Pupil, name: str) -> None:
        def edit(classroom: Classroom) -> None:
            classroom.names[pupil.key] = name

        self._look_after(lambda: self.classroom.change(edit))

    def leave_out(self, pupil: Pupil) -> None:
        """What was learned from their games goes too."""

        def work() -> None:
            models.delete_all(self.classroom)  # First, so that a failure leaves the pupil in.
            self.classroom.change(lambda classroom: classroom.left_out.append(pupil.key))
            models.delete_all(self.classroom)  # Another window may just have saved one.
            tournament.forget(self.classroom)

        self._look_after(work)

    def take_back_in(self, pupil: Pupil) -> None:
        def edit(classroom: Classroom) -> None:
            classroom.left_out = [key for key in classroom.left_out if key != pupil.key]

        self._look_after(lambda: self.classroom.change(edit))

    def delete(self) -> None:
        with self._one_at_a_time:
            models.delete_all(self.classroom)
            with suppress(OSError):  # The shared folder may be gone for good.
                publishing.take_down(self.classroom)
            self.classroom.delete()
            self.is_deleted = True
