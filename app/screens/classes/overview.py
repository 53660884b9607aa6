"""One class: what to do on the left, and who has handed in on the right."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.screens.classes.guessing import Guessing
from app.screens.classes.league import League
from app.screens.classes.setup import Setup
from app.screens.classes.wall import hold_tournament
from app.screens.common.dialogs import Choice, Prompt
from app.screens.common.files import pick_files
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen, TwoLists, draw_heading
from app.screens.train.train import Train
from app.services.classes import models
from app.services.classes.session import ClassSession
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item
from app.widgets.text_field import Field
from data.classes.classroom import COLLECTOR, FOLDER, ClassDeleted, Classroom
from data.classes.register import Pupil
from data.cleaning import MIN_SCORE
from plumbing.errors import InputError, describe
from plumbing.settings_file import LONGEST_NAME
from plumbing.words import count

_MOST_PROBLEMS = 100
_COLUMNS = ("games", "usable", "best")


class Overview(TwoLists):
    """It may read the class's games, so it is built in a thread."""

    def __init__(self, context: Context, classroom: Classroom) -> None:
        super().__init__(context, Form(pitch=60), Form(pitch=40))
        self.classroom, self.session = classroom, ClassSession(classroom)

    def update(self, seconds: float) -> None:
        if self.session.is_deleted:
            self.close()
        try:
            self.session.update(seconds)
        except (InputError, OSError) as error:
            self.context.notices.show(describe(error))
            if isinstance(error, ClassDeleted):
                self.close()

    def use_files(self, files: Sequence[Path]) -> Screen:
        return Loading(self.context, partial(self.session.add_hand_ins, files))

    def _actions(self) -> list[Item]:
        context, classroom = self.context, self.classroom
        set_up = self.opener(Setup, context, classroom, self.session.delete)
        add = self.opener(pick_files, context, [], self.use_files)
        hint = "The sheet, downloaded" if classroom.way == COLLECTOR else "Files, folders or zips"
        gathering = [
            Item("Set up", set_up, "Where games go, and the invitation"),
            Item("Add hand-ins", add, f"{hint}. Or drop them here"),
        ]
        if classroom.sheet and classroom.key:
            pull = self.opener(Loading, context, self.session.pull_from_sheet)
            gathering.append(Item("Pull from the sheet", pull, "With your key"))
        train = self.opener(Train, context, classroom)
        wall = self.opener(hold_tournament, context, classroom, classroom.round_board)
        league = self.opener(League, context, self.session)
        guess = self.opener(Guessing, context, classroom)
        return [
            *gathering,
            Item("Train the class's model", train, "One model, from everyone"),
            Item("Tournament", wall, "Every clone at once, with the same food"),
            Item("League", league, "Set a round, and publish it to the pupils"),
            Item("Person or twin?", guess, "The room guesses which is which"),
        ]

    def _rows(self) -> list[Item]:
        rows = []
        for pupil in self.session.pupils:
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
            for each in self.session.problems[:_MOST_PROBLEMS]
        ]
        return rows + wrong

    def _about(self, pupil: Pupil) -> Screen:
        context, session = self.context, self.session

        def rename(name: str) -> Screen:
            if not name:
                raise InputError("Type a name first.")
            return Loading(context, partial(session.rename, pupil, name))

        field = Field(pupil.name[:LONGEST_NAME], LONGEST_NAME)
        ask_for_name = partial(Prompt, context, "Their name in this class", "", field, rename)
        answers = [Item("Rename", ask_for_name)]
        if pupil.key in self.classroom.left_out:
            take_back = partial(Loading, context, partial(session.take_back_in, pupil))
            answers.append(Item("Take them back in", take_back))
        else:
            answers.append(Item("Leave them out", partial(self._leave_out, pupil)))
        detail = (
            f"{count(pupil.games, 'game')}, of which {pupil.usable:,} scored {MIN_SCORE} or more."
        )
        return Choice(context, pupil.name, detail, answers)

    def _leave_out(self, pupil: Pupil) -> Screen:
        leave = partial(Loading, self.context, partial(self.session.leave_out, pupil))
        if not models.has_any(self.classroom):
            return leave()
        detail = (
            "The models that were trained on this class are deleted, from the menu too, since they "
            "may have learned from this pupil. You can train another."
        )
        answers = Item("Keep them in", lambda: None), Item("Leave them out", leave)
        return Choice(self.context, f"Leave {pupil.name} out?", detail, answers)

    def buttons(self) -> list[Button]:
        return [self.enter_button("Choose"), self.back_button()]

    def _summary(self) -> str:
        pupils = [each for each in self.session.pupils if each.key not in self.classroom.left_out]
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
        if self.session.problems:
            summary += f" Not read: {len(self.session.problems):,}, listed last."
        return summary

    def draw(self, surface: pygame.Surface) -> None:
        whole = theme.column(surface, top=130, width=1020)
        draw_heading(surface, whole, self.classroom.name, self._summary())
        left = theme.column(surface, top=130, width=380, left=40)
        right = theme.column(surface, top=130, width=610, left=450)
        self.forms[0].draw(surface, left, self._actions(), lit=self.side == 0)
        self.forms[1].draw(surface, right, self._rows(), lit=self.side == 1)
