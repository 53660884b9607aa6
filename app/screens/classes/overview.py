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
from app.screens.train import Given, Train
from app.screens.working import Working
from app.services import classwork
from app.services.jobs import Job
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item
from app.widgets.text_field import Field
from data.classes import COLLECTOR, FOLDER, Classroom, Pupil, Register
from data.cleaning import MIN_SCORE
from data.sharing.destination import Destination
from data.sharing.pulling import add_rows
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
        self.classroom, self.register = classroom, classroom.register()
        self._refused: list[str] = []
        self._of_the_folder: list[str] = []
        self._looking: Future[None] | None = None
        self._since_look, self._one_at_a_time = float(_LOOK_EVERY_SECONDS), Lock()

    def _look(self, first: Callable[[], object] = lambda: None) -> None:
        with self._one_at_a_time:
            if not self.closed:
                first()
                self._of_the_folder = self.classroom.collect()
                self.register = self.classroom.register()

    def _then_look(self, work: Callable[[], object] = lambda: None) -> Screen:
        return Loading(self.context, partial(self._look, work))

    def update(self, seconds: float) -> None:
        self._since_look += seconds
        if self._looking and self._looking.done():
            if isinstance(error := self._looking.exception(), InputError | OSError):
                self.context.notify(describe(error))
            self._looking, self._since_look = None, 0
        elif not self._looking and self._since_look >= _LOOK_EVERY_SECONDS:
            self._looking = in_thread(self._look)

    def take_files(self, files: Sequence[Path]) -> Screen:
        return self._then_look(lambda: self._refused.extend(self.classroom.take(files)))

    def _pull(self) -> None:
        from data.sharing.sheet import KeyedSheet, sheet_rows  # Slow to import.

        own = self.classroom
        sheet = KeyedSheet(Destination.parse(own.sheet).link, Path(own.key), writing=False)
        self._refused += add_rows(own.pulled, sheet_rows(sheet)).skipped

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
        given = Given(own.name, own.games, partial(classwork.note_class_model, own))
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
        for pupil in self.register.pupils:
            out = pupil.key in self.classroom.left_out
            cells = (
                f"{pupil.games:,}",
                "left out" if out else f"{pupil.usable:,}",
                str(pupil.best),
            )
            about = self.opener(self._about, pupil)
            rows.append(Item(pupil.name, about, group="Pupils", cells=cells, columns=_COLUMNS))
        problems = [*self._of_the_folder, *self._refused, *self.register.problems]
        wrong = [
            Item(each, self.opener(Choice, self.context, "Not read", each), group="Not read")
            for each in dict.fromkeys(problems[:_MOST_PROBLEMS])
        ]
        return rows + wrong

    def _about(self, pupil: Pupil) -> Screen:
        own, out = self.classroom, pupil.key in self.classroom.left_out

        def rename(name: str) -> Screen:
            if not name:
                raise InputError("Type a name first.")
            own.names[pupil.key] = name
            return self._then_look(own.save)

        def toggle() -> None:
            (own.left_out.remove if out else own.left_out.append)(pupil.key)
            self.context.attempt(own.save)

        field = Field(pupil.name[:LONGEST_NAME], LONGEST_NAME)
        answers = (
            Item(
                "Rename",
                partial(Prompt, self.context, "Their name in this class", "", field, rename),
            ),
            Item("Take them back in" if out else "Leave them out", toggle),
        )
        detail = (
            f"{count(pupil.games, 'game')}, of which {pupil.usable:,} scored {MIN_SCORE} or more."
        )
        return Choice(self.context, pupil.name, detail, answers)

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

    def _summary(self, register: Register) -> str:
        pupils = [each for each in register.pupils if each.key not in self.classroom.left_out]
        if not pupils:
            by_itself = " Games appear here as they are played." * (self.classroom.way == FOLDER)
            return f"Nobody has handed in yet. Begin with Set up.{by_itself}"
        games, usable = sum(each.games for each in pupils), sum(each.usable for each in pupils)
        wrong = len({*self._of_the_folder, *self._refused, *register.problems})
        return (
            f"{count(len(pupils), 'pupil')} and {count(games, 'game')}, of which {usable:,} are "
            f"usable: they scored {MIN_SCORE} or more."
            + f" Not read: {wrong:,}, listed last."
            * bool(wrong)
        )

    def draw(self, surface: pygame.Surface) -> None:
        whole = theme.column(surface, top=130, width=1020)
        draw_heading(surface, whole, self.classroom.name, self._summary(self.register))
        left = theme.column(surface, top=130, width=380, left=40)
        right = theme.column(surface, top=130, width=610, left=450)
        self.forms[0].draw(surface, left, self._actions(), lit=self.side == 0)
        self.forms[1].draw(surface, right, self._rows(), lit=self.side == 1)
