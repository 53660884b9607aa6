"""One class: what to do on the left, and who has handed in on the right."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Lock

import pygame

from app.context import Context, in_thread
from app.drawing import theme
from app.screens.classes.guessing import Guessing
from app.screens.classes.setup import Setup
from app.screens.classes.standings import Standings
from app.screens.classes.wall import show_wall
from app.screens.dialogs import Choice, Prompt, confirm_deleting
from app.screens.files import pick_files
from app.screens.loading import Loading
from app.screens.screen import Screen, TwoLists, draw_heading
from app.screens.train import Train
from app.screens.working import Working
from app.services import class_models, classwork
from app.services.jobs import Job
from app.services.training import Teachers
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item
from app.widgets.text_field import Field
from data.classes.classroom import COLLECTOR, FOLDER, ClassDeleted, Classroom
from data.classes.gathering import Gathering
from data.classes.register import Pupil
from data.cleaning import MIN_SCORE
from data.sharing.destination import Destination
from plumbing.errors import InputError, describe
from plumbing.settings_file import LONGEST_NAME
from plumbing.words import count

_LOOK_EVERY_SECONDS = 2
_MOST_PROBLEMS = 100
_COLUMNS = ("games", "usable", "best")


class Overview(TwoLists):
    """It may read the class's games, so it is built in a thread."""

    def __init__(self, context: Context, classroom: Classroom) -> None:
        super().__init__(context, Form(pitch=60), Form(pitch=40))
        self.classroom, self._gathering = classroom, Gathering(classroom)
        self.pupils, self.problems = self._gathering.register.pupils(), list[str]()
        self._refused: list[str] = []
        self._looking: Future[None] | None = None
        self._since_look, self._one_at_a_time = float(_LOOK_EVERY_SECONDS), Lock()

    def _look(self, first: Callable[[], object] = lambda: None) -> None:
        with self._one_at_a_time:
            if not self.closed:
                first()
                of_the_folder, register = self._gathering.collect(), self._gathering.register
                self.pupils = register.pupils()
                self.problems = [*dict.fromkeys(of_the_folder + self._refused + register.problems)]

    def _then_look(self, work: Callable[[], object] = lambda: None) -> Screen:
        return Loading(self.context, partial(self._look, work))

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._looking and self._looking.done():
            looked, self._looking, self._since_look = self._looking, None, 0
            try:
                looked.result()
            except (InputError, OSError) as error:
                self.context.notify(describe(error))
                if isinstance(error, ClassDeleted):
                    self.close()
        elif not self._looking and self._since_look >= _LOOK_EVERY_SECONDS:
            self._looking = in_thread(self._look)

    def take_files(self, files: Sequence[Path]) -> Screen:
        return self._then_look(lambda: self._refused.extend(self._gathering.take(files)))

    def _pull(self) -> None:
        from data.sharing.sheet import KeyedSheet, sheet_rows  # Slow to import.

        own = self.classroom
        sheet = KeyedSheet(Destination.parse(own.sheet).link, Path(own.key), writing=False)
        self._refused += self._gathering.take_rows(sheet_rows(sheet))

    def _with_results(self, then: Callable[[classwork.Results], Screen]) -> Screen:
        """The clones are made again if anything has changed."""

        def find() -> Screen:
            if results := classwork.results_of(self.classroom):
                return then(results)
            job = partial(Job, classwork.clone_everyone, self.classroom)
            return Working(self.context, "Cloning everyone", "Nobody was cloned", job, then)

        return Loading(self.context, find)

    def _actions(self) -> list[Item]:
        context, own = self.context, self.classroom
        given = Teachers(own.games, partial(class_models.keep, own), own.name)
        add = self.opener(pick_files, context, [], self.take_files)
        hint = "The sheet, downloaded" if own.way == COLLECTOR else "Files, folders or zips"
        pull = Item(
            "Pull from the sheet", self.opener(self._then_look, self._pull), "With your key"
        )
        standings = self.opener(self._with_results, partial(Standings, context, own))
        wall = self.opener(self._with_results, partial(show_wall, context, own))
        return [
            Item("Set up", self.opener(Setup, context, own), "Where games go, and the invitation"),
            Item("Add hand-ins", add, f"{hint}. Or drop them here"),
            *[pull] * bool(own.sheet and own.key),
            Item(
                "Train the class's model",
                self.opener(Train, context, given),
                "One model, from everyone",
            ),
            Item("Clone everyone", standings, "A clone for each pupil, and their standings"),
            Item("Tournament", wall, "Every clone at once, with the same food"),
            Item(
                "Person or twin?",
                self.opener(Guessing, context, own),
                "The room guesses which is which",
            ),
        ]

    def _rows(self) -> list[Item]:
        rows = []
        for pupil in self.pupils:
            out = pupil.key in self.classroom.left_out
            cells = (
                f"{pupil.games:,}",
                "left out" if out else f"{pupil.usable:,}",
                str(pupil.best),
            )
            about = self.opener(self._about, pupil)
            rows.append(Item(pupil.name, about, group="Pupils", cells=cells, columns=_COLUMNS))
        wrong = [
            Item(each, self.opener(Choice, self.context, "Not read", each), group="Not read")
            for each in self.problems[:_MOST_PROBLEMS]
        ]
        return rows + wrong

    def _about(self, pupil: Pupil) -> Screen:
        out = pupil.key in self.classroom.left_out

        def rename(name: str) -> Screen:
            if not name:
                raise InputError("Type a name first.")
            return self._changing(lambda present: present.names.update({pupil.key: name}))

        def take_back(present: Classroom) -> None:
            present.left_out = [key for key in present.left_out if key != pupil.key]

        field = Field(pupil.name[:LONGEST_NAME], LONGEST_NAME)
        answers = (
            Item(
                "Rename",
                partial(Prompt, self.context, "Their name in this class", "", field, rename),
            ),
            Item("Take them back in", partial(self._changing, take_back))
            if out
            else Item("Leave them out", partial(self._leave_out, pupil)),
        )
        detail = (
            f"{count(pupil.games, 'game')}, of which {pupil.usable:,} scored {MIN_SCORE} or more."
        )
        return Choice(self.context, pupil.name, detail, answers)

    def _changing(self, edit: Callable[[Classroom], object]) -> Screen:
        return self._then_look(partial(self.classroom.change, edit))

    def _leave_out(self, pupil: Pupil) -> Screen:
        leave = partial(self._then_look, partial(classwork.leave_out, self.classroom, pupil.key))
        if not class_models.has_any(self.classroom):
            return leave()
        detail = "The models that were trained on this class are deleted, from the menu too, "
        detail += "since they may have learned from this pupil. You can train another."
        answers = Item("Keep them in", lambda: None), Item("Leave them out", leave)
        return Choice(self.context, f"Leave {pupil.name} out?", detail, answers)

    def _ask_to_delete(self) -> Screen:
        def delete() -> None:
            with self._one_at_a_time:
                classwork.delete_class(self.classroom)
                self.close()

        what = f"{self.classroom.name}, its games and its models"
        return confirm_deleting(self.context, what, partial(Loading, self.context, delete))

    def buttons(self) -> list[Button]:
        delete = Button(
            "Del", "Delete the class", (pygame.K_DELETE,), self.opener(self._ask_to_delete)
        )
        return [self.enter_button("Choose"), delete, self.back_button()]

    def _summary(self) -> str:
        pupils = [each for each in self.pupils if each.key not in self.classroom.left_out]
        if pupils:
            games, usable = sum(each.games for each in pupils), sum(each.usable for each in pupils)
            summary = (
                f"{count(len(pupils), 'pupil')} and {count(games, 'game')}, "
                f"of which {usable:,} are usable: they scored {MIN_SCORE} or more."
            )
        else:
            summary = "Nobody has handed in yet. Begin with Set up."
            if self.classroom.way == FOLDER:
                summary += " Games appear here as they are played."
        if self.problems:
            summary += f" Not read: {len(self.problems):,}, listed last."
        return summary

    def draw(self, surface: pygame.Surface) -> None:
        whole = theme.column(surface, top=130, width=1020)
        draw_heading(surface, whole, self.classroom.name, self._summary())
        left = theme.column(surface, top=130, width=380, left=40)
        right = theme.column(surface, top=130, width=610, left=450)
        self.forms[0].draw(surface, left, self._actions(), lit=self.side == 0)
        self.forms[1].draw(surface, right, self._rows(), lit=self.side == 1)
