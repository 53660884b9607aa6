"""The first screen: things to do on the left; a snake at play, and three AIs, on the right."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from datetime import date
from functools import partial

import pygame

from app.context import Activity, Context
from app.drawing import theme
from app.drawing.board_view import draw_board, draw_cells
from app.drawing.snake_view import draw_logo
from app.drawing.text import write
from app.play.demo import RULES, Demo
from app.screens.ais.all_ais import AllAis, options_button, row_for_ai
from app.screens.boards.picker import board_button
from app.screens.classes.choosing import Classes
from app.screens.clone_me.cloning import clone_me
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen, TwoLists
from app.screens.compare.compare import Compare
from app.screens.play.play import Play
from app.screens.race.choosing import RaceSetup
from app.screens.race.daily import Daily
from app.screens.replays.progress import MyProgress
from app.screens.replays.replays import Replays
from app.screens.settings.consent import with_consent
from app.screens.settings.people import WhoIsPlaying, with_nickname
from app.screens.settings.settings import Settings
from app.screens.train.train import Train
from app.services.daily import TODAYS_BOARD
from app.services.next_step import NextStep, next_step_for
from app.services.settings.options import BOARD, CALM, SPEED
from app.services.threads import in_thread
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item

_MOVES_A_SECOND = 6  # Each costs a whole frame, and the menu must leave the processor alone.
_AWAKE_SECONDS = 30
_SHOWN_AIS = {
    "dqn": "It taught itself, from rewards",
    "cnn": "A network that copies the DQN",
    "rf": "Decision trees that copy the DQN",
}


def screen_for(context: Context, activity: Activity) -> Screen:
    """Before they first play, a person is asked for a nickname, and about a build's own link."""
    if activity is Activity.CLONE_ME:
        return clone_me(context)
    if activity is Activity.PROGRESS:
        return Loading(context, partial(MyProgress, context))
    then: Callable[[], Screen] = partial(RaceSetup, context)
    if activity is Activity.PLAY:
        then = partial(Loading, context, partial(Play, context))
    elif activity is Activity.DAILY:
        then = partial(Loading, context, partial(Daily, context, TODAYS_BOARD))
    return with_nickname(context, partial(with_consent, context, then))


class Menu(TwoLists):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Form(pitch=61), Form(pitch=61))
        self._demo, self._seconds_awake, self._moves_due = in_thread(Demo), 0.0, 0.0
        self.next_step: NextStep | None = None
        self._finding_next_step: Future[NextStep] | None = None
        self.resume()

    def resume(self) -> None:
        def find() -> NextStep:
            self.context.roster.refresh()
            return next_step_for(self.context.people.present, self.context.roster)

        self._finding_next_step, self._seconds_awake = in_thread(find), 0.0

    def _main_row(self, title: str, activity: Activity, note: str = "") -> Item:
        step, go = self.next_step, partial(self.context.go_to, activity)
        if step and step.activity is activity:
            return Item(title, go, step.words, note, lit=True)
        return Item(title, go, note=note)

    def _activities(self) -> list[Item]:
        context = self.context
        compare, replays = (
            self.opener(Loading, context, partial(slow, context)) for slow in (Compare, Replays)
        )
        person, board = context.people.present, context.options[BOARD]
        bests = []
        if best := person.best(board, context.options[SPEED]):
            bests.append(f"best {best}")
        if earlier := person.earlier_best(board):
            bests.append(f"earlier {earlier}" if best else f"earlier best {earlier}")
        has_played = person.best_scores or person.daily_scores
        daily = TODAYS_BOARD.standing(person, date.today()) if has_played else ""
        return [
            self._main_row("Play", Activity.PLAY, " · ".join(bests)),
            self._main_row("Race", Activity.RACE, daily),
            self._main_row("Clone me", Activity.CLONE_ME),
            Item("Train", self.opener(Train, context)),
            Item("Compare", compare),
            Item("Class", self.opener(Classes, context)),
            Item("Replays", replays),
            Item("Settings", self.opener(Settings, context)),
        ]

    def _ais(self) -> list[Item]:
        rows = (row_for_ai(self, self.context.roster.shipped(name)) for name in _SHOWN_AIS)
        shown = [
            replace(row, subtitle=about, note="", group="")
            for row, about in zip(rows, _SHOWN_AIS.values(), strict=True)
        ]
        return [*shown, Item("More AIs", self.opener(AllAis, self.context))]

    def buttons(self) -> list[Button]:
        return [
            self.enter_button("Start"),
            *options_button(self.form.selected),
            Button("P", "Who's playing?", (pygame.K_p,), self.opener(WhoIsPlaying, self.context)),
            self.speed_button(),
            board_button(self),
            Button("Q", "Quit", (pygame.K_q,), self.close),
        ]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST:
            self._seconds_awake = _AWAKE_SECONDS
        elif event.type in (pygame.KEYDOWN, pygame.MOUSEMOTION, pygame.WINDOWFOCUSGAINED):
            self._seconds_awake = 0
        super().handle(event)

    @property
    def is_alive(self) -> bool:
        return self._seconds_awake < _AWAKE_SECONDS and not self.context.options[CALM]

    @property
    def seconds_between_frames(self) -> float:
        return 1 / _MOVES_A_SECOND if self.is_alive else super().seconds_between_frames

    def update(self, seconds: float) -> None:
        self.context.roster.keep_fresh(seconds)
        self._seconds_awake += seconds
        if (finding := self._finding_next_step) and finding.done():
            self.next_step = None if finding.exception() else finding.result()
            self._finding_next_step = None
        if self.is_alive and self._demo.done():
            moves, self._moves_due = divmod(self._moves_due + seconds * _MOVES_A_SECOND, 1)
            if moves:
                self._demo.result().move()

    def draw(self, surface: pygame.Surface) -> None:
        scale, person = theme.scale_of(surface), self.context.people.present
        left = theme.column(surface, top=164, width=400, left=40)
        right = theme.column(surface, top=408, width=585, left=475)
        draw_logo(surface, pygame.Rect(left.left, 44 * scale, 90 * scale, 90 * scale))
        write(surface, "Copyhead", 56, midleft=(left.left + 106 * scale, 72 * scale))
        tagline, place = "The Snake that learns from you", (left.left + 109 * scale, 122 * scale)
        write(surface, tagline, 18, theme.MUTED, 300 * scale, midleft=place)
        board = pygame.Rect(right.left, 80 * scale, right.width, 312 * scale)
        if self._demo.done():
            draw_board(surface, board, self._demo.result().match, person.look, round(3 * scale))
        else:
            draw_cells(surface, board, RULES.walls, round(3 * scale))
        line, sharing = board.top - 24 * scale, self.context.sharing
        counts = write(surface, sharing.counts, 16, theme.MUTED, midright=(board.right, line))
        room = counts.left - board.left - 12 * scale
        write(surface, f"Playing: {person.name}", 22, theme.TEXT, room, midleft=(board.left, line))
        write(
            surface,
            sharing.problem,
            14,
            theme.FOOD,
            1000 * scale,
            topright=(board.right, 6 * scale),
        )
        self.forms[0].draw(surface, left, self._activities(), lit=self.side == 0)
        self.forms[1].draw(surface, right, self._ais(), lit=self.side == 1)
