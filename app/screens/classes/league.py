"""The teacher sets a round, and publishes it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.context import Context
from app.screens.boards.picker import Picker
from app.screens.classes.wall import hold_tournament
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen
from app.screens.common.working import Working
from app.services.classes.session import ClassSession
from app.services.jobs import Job
from app.services.league import publishing
from app.widgets.list_view import Form, Item
from data.classes.classroom import Classroom
from data.mazes import title_of


class League(ListScreen):
    def __init__(self, context: Context, session: ClassSession) -> None:
        super().__init__(context)
        self._session, self._class = session, session.classroom

    def heading(self) -> tuple[str, str]:
        return "League", "Every clone is trained here, from its pupil's games and rescues."

    def _picker(self, name: str) -> Callable[[], None]:
        def choose(board: str) -> None:
            change = partial(self._class.change, lambda own: setattr(own, name, board))
            self.context.notices.try_saving(change)

        return self.opener(
            Picker, self.context, getattr(self._class, name) or self._class.board, choose
        )

    def _publisher(self, *, is_final: bool) -> Callable[[], None]:
        return self.opener(
            Loading, self.context, partial(Publish, self.context, self._session, is_final)
        )

    def _take_down(self) -> Screen:
        publishing.take_down(self._class)
        return Choice(self.context, "The league is taken down", "You can publish it again.")

    def items(self) -> list[Item]:
        context, own = self.context, self._class
        board, secret = (
            title_of(own.round_board or own.board),
            "chosen" if own.final_board else "none",
        )
        rows = [
            Item("This round's board", self._picker("round_board"), "Where the clones play", board),
            Item(
                "Publish this round",
                self._publisher(is_final=False),
                "First you see what the class will",
                lit=True,
            ),
            Item(
                "Secret maze",
                self._picker("final_board"),
                "Choose it with the projector off",
                secret,
            ),
        ]
        if own.final_board:
            final = self.opener(hold_tournament, context, own, own.final_board)
            rows.append(Item("Hold the final", final, "On this screen, in the secret maze"))
            rows.append(
                Item("Publish the final", self._publisher(is_final=True), "It ends the secret")
            )
        if own.rounds and own.league_folder:
            take_down = self.opener(Loading, context, self._take_down)
            rows.append(Item("Take the league down", take_down, "From the shared folder"))
        return rows


class Publish(ListScreen):
    """Says who will be shown. It looks in the shared folder, so it is built in a thread."""

    def __init__(self, context: Context, session: ClassSession, is_final: bool) -> None:
        super().__init__(context)
        self._class, self._is_final, self.form = session.classroom, is_final, Form(pitch=58)
        self._pupils = [each for each in session.pupils if each.key not in self._class.left_out]
        self._is_shared = self._class.league_folder is not None
        self._shown = self._who_is_shown()

    def _who_is_shown(self) -> set[str]:
        return publishing.who_may_be_shown(self._class, [each.key for each in self._pupils])

    def heading(self) -> tuple[str, str]:
        return (
            "The class will see",
            "The board, and each ticked pupil's nickname, place, scores and twin.",
        )

    def _flip(self, key: str) -> None:
        def edit(classroom: Classroom) -> None:
            classroom.in_league = sorted(set(classroom.in_league) ^ {key})

        if not self._is_shared:
            self.context.notices.try_saving(partial(self._class.change, edit))
            self._shown = self._who_is_shown()

    def _start(self) -> Screen:
        def done(place: Path) -> Screen:
            if self._is_shared:
                return Choice(self.context, "Published", "Pupils find it under Class.")
            return Choice(
                self.context, "Saved the league", f"{place}\nPupils drop it on their window."
            )

        job = Job(publishing.publish, self._class, is_final=self._is_final)
        return Working(self.context, "Publishing", "Nothing was published", job, done)

    def items(self) -> list[Item]:
        if self._is_shared:
            about, group = (
                "One who withdraws, or is left out, is taken down",
                "Those who agreed on joining",
            )
        else:
            about, group = (
                "As one file, which cannot be taken back",
                "Tick only those who tell you that they agree",
            )
        pupils = [
            Item(
                each.name,
                partial(self._flip, each.key),
                ticked=each.key in self._shown,
                group=group,
            )
            for each in self._pupils
        ]
        return [Item("Publish", self.replacer(self._start), about, lit=True), *pupils]
