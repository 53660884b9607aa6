"""The teacher's classes, and the way in for a pupil."""

from functools import partial
from pathlib import Path

from app.context import Context
from app.screens.classes.joining import invitations_beside, open_invitation
from app.screens.classes.my_league import show_my_league
from app.screens.classes.overview import Overview
from app.screens.common.dialogs import Choice, Prompt, confirm_deleting
from app.screens.common.files import pick_one
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen
from app.screens.settings.sharing import SharingSettings
from app.services.settings.options import BOARD, SPEED
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from data.classes.classroom import Classroom
from data.invitations import LONGEST_CLASS_NAME, SUFFIX
from plumbing.errors import InputError, describe
from plumbing.home import classes_folder


class Classes(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._beside = invitations_beside()

    def heading(self) -> tuple[str, str]:
        return "Class", "Gather everyone's games, clone each pupil, and hold a tournament."

    def items(self) -> list[Item]:
        context, kept = self.context, sorted(classes_folder().glob("*/"))
        join = partial(open_invitation, context)
        pick = self.opener(pick_one, context, "Choose the invitation", SUFFIX, join)
        return [
            *self._own_class(),
            *sorted((self._row(path) for path in kept), key=lambda row: row.title.casefold()),
            Item(
                "New class",
                self.opener(self._ask_for_name),
                "For a teacher",
                lit=not (kept or self._own_class()),
            ),
            *(Item(f"Join {path.stem}", self.opener(join, path)) for path in self._beside),
            Item(
                "Join a class", pick, "For a pupil with an invitation. Dropping it here works too"
            ),
        ]

    def _own_class(self) -> list[Item]:
        own, sharing = self.context.people.present.membership, self.context.sharing
        if not own.class_name:
            return []
        if sharing.is_on:
            how = "Your games are sent by themselves"
        elif own.link:
            how = "Your games are not being sent"
        else:
            how = "To hand in, choose Replays > Export my games"
        settings = self.opener(SharingSettings, self.context)
        league = self.opener(show_my_league, self.context)
        return [
            Item("My league", league, "The task, your place, and twins to race", lit=True),
            Item(f"You are in {own.class_name}", settings, how, sharing.counts),
        ]

    def _row(self, home: Path) -> Item:
        try:
            classroom = Classroom.load(home)
        except (InputError, OSError) as error:
            remove = partial(Loading, self.context, Classroom(home, "").delete)
            delete = partial(confirm_deleting, self.context, "it, with its games", remove)
            answers = Item("Leave it", lambda: None), Item("Delete it", delete)
            ask = self.opener(Choice, self.context, "It cannot be opened", describe(error), answers)
            return Item("A class that cannot be opened", ask)
        return Item(
            classroom.name,
            self.opener(Loading, self.context, partial(Overview, self.context, classroom)),
        )

    def _ask_for_name(self) -> Screen:
        def create(name: str) -> Screen:
            if not name:
                raise InputError("Type a name first.")
            options = self.context.options
            classroom = Classroom.create(name, board=options[BOARD], speed=options[SPEED])
            return Overview(self.context, classroom)

        field = Field("", LONGEST_CLASS_NAME)
        return Prompt(self.context, "The class's name", "Pupils will see it.", field, create)
