"""The first screen: things to do on the left, AIs to watch on the right."""

from collections.abc import Callable
from datetime import date
from functools import partial

import pygame

from app.context import Activity, Context
from app.drawing import theme
from app.drawing.snake_view import draw_logo
from app.drawing.text import write
from app.play.controllers import compile_recording
from app.screens.ais.model import about_model
from app.screens.ais.watch import start_watching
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
from app.screens.train.train import Train, train_on_own_games
from app.services.daily import TODAYS_BOARD
from app.services.lab.plans import Learner
from app.services.settings.options import BOARD, SPEED
from app.services.threads import in_thread
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item
from models.model_file import Teacher

_RESCAN_SECONDS = 1.0
_IMITATORS = {"rf": (Learner.FOREST, "Forest: none yet"), "cnn": (Learner.CNN, "CNN: none yet")}
_GROUPS = {
    Teacher.REWARDS: "Taught by rewards",
    Teacher.PEOPLE: "Taught by people",
    Teacher.PEOPLE_AND_REWARDS: "Taught by people, then by rewards",
    Teacher.AI: "Taught by another AI",
    Teacher.OTHER: "Others",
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
    """It notices models that are trained while it is open."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, Form(pitch=60), Form(pitch=56))
        self._scan = in_thread(context.roster.refresh)
        self._since_scan = 0.0
        in_thread(compile_recording)

    def _activities(self) -> list[Item]:
        context = self.context
        play, race, clone = (
            partial(context.go_to, activity)
            for activity in (Activity.PLAY, Activity.RACE, Activity.CLONE_ME)
        )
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
            Item("Play", play, "Arrow keys, WASD, the mouse or a gamepad", " · ".join(bests)),
            Item("Race", race, "The ladder, today's games, or a friend", daily),
            Item("Clone me", clone, "Teach an AI your ways, then coach it"),
            Item(
                "Train", self.opener(Train, context), "A forest, a CNN or a DQN, and see it learn"
            ),
            Item("Compare", compare, "Chart the AIs' scores beside yours"),
            Item("Class", self.opener(Classes, context), "A whole lesson, or joining one"),
            Item("Replays", replays, "Your progress, and each of your games"),
            Item(
                "Settings",
                self.opener(Settings, context),
                "Board, speed, colours, sharing and sound",
            ),
        ]

    def _models(self) -> list[Item]:
        """Grouped by what taught them. Until people have taught a kind, its place says how."""
        context, models, items = self.context, self.context.roster.models, []
        for teacher, group in _GROUPS.items():
            alike = [each for each in models if each.teacher is teacher]
            for each in alike:
                watch = self.opener(start_watching, context, each)
                more = self.opener(about_model, context, each)
                title = f"AI: {each.title}"
                items.append(Item(title, watch, each.about, each.record, group=group, more=more))
            for kind, (learner, title) in _IMITATORS.items():
                if teacher is Teacher.PEOPLE and kind not in (each.kind for each in alike):
                    how = "Play a few games, then choose this to train one on them"
                    train = self.opener(train_on_own_games, context, learner)
                    items.append(Item(title, train, how, group=group))
        return items

    def buttons(self) -> list[Button]:
        form, who = self.form, f"Playing: {self.context.people.present.name}"
        more = form.items[form.index].more if form.items else None
        return [
            self.enter_button("Start"),
            *([Button("M", "More", (pygame.K_m, pygame.K_DELETE), more)] if more else []),
            Button("P", who, (pygame.K_p,), self.opener(WhoIsPlaying, self.context)),
            self.speed_button(),
            board_button(self),
            Button("Q", "Quit", (pygame.K_q,), self.close),
        ]

    def update(self, seconds: float) -> None:
        self._since_scan += seconds
        if self._since_scan > _RESCAN_SECONDS and self._scan.done():
            self._scan, self._since_scan = in_thread(self.context.roster.refresh), 0.0

    def draw(self, surface: pygame.Surface) -> None:
        scale = theme.scale_of(surface)
        left = theme.column(surface, top=170, width=380, left=40)
        right = theme.column(surface, top=142, width=610, left=450)
        draw_logo(surface, pygame.Rect(left.left, 44 * scale, 90 * scale, 90 * scale))
        write(surface, "Copyhead", 56, midleft=(left.left + 110 * scale, 72 * scale))
        tagline = "The Snake game that learns from you"
        write(surface, tagline, 18, theme.MUTED, midleft=(left.left + 113 * scale, 122 * scale))
        if counts := self.context.sharing.counts:
            problem, x = self.context.sharing.problem, right.right
            write(surface, f"Shared games: {counts}", 16, theme.MUTED, midright=(x, 72 * scale))
            write(surface, problem, 14, theme.FOOD, 1000 * scale, midright=(x, 36 * scale))
        right.height -= round(34 * scale)
        self.forms[0].draw(surface, left, self._activities(), lit=self.side == 0)
        self.forms[1].draw(surface, right, self._models(), lit=self.side == 1)
        hint = "Drop a table of games here to train on it, or a model or a maze to add it."
        below = min(right.bottom, right.top + self.forms[1].height)
        write(surface, hint, 15, theme.MUTED, center=(right.centerx, below + 16 * scale))
