"""The first screen: things to do on the left, AIs to watch on the right."""

from collections.abc import Callable
from functools import partial

import pygame

from app.context import Context, in_thread
from app.drawing import theme
from app.drawing.snake_view import draw_logo
from app.drawing.text import write
from app.play.controllers import compile_recording
from app.screens.classes.choosing import Classes
from app.screens.cloning import clone_me
from app.screens.compare import Compare
from app.screens.loading import Loading
from app.screens.model import about_model
from app.screens.people import People
from app.screens.play import Play
from app.screens.race_setup import RaceSetup
from app.screens.replays import Replays
from app.screens.screen import Screen, TwoLists
from app.screens.settings import Settings
from app.screens.sharing import ask_consent
from app.screens.train import Train
from app.screens.watch import start_watching
from app.services.roster import GROUPS, PEOPLE
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item

_RESCAN_SECONDS = 1.0
_IMITATORS = {"rf": "Forest", "cnn": "CNN"}


class Menu(TwoLists):
    """It notices models that are trained while it is open."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, Form(pitch=60), Form(pitch=62))
        self._scan = in_thread(context.roster.refresh)
        self._since_scan = 0.0
        in_thread(compile_recording)

    def _opener(
        self, build: Callable[[Context], Screen], *, slow: bool = False, plays: bool = False
    ) -> Callable[[], None]:
        """Once there is an upload link, a person is asked about it before they next play."""
        context, ready = self.context, partial(build, self.context)
        then = partial(Loading, context, ready) if slow else ready
        return lambda: self.open(
            ask_consent(context, then) if plays and context.sharing.must_ask else then()
        )

    def _activities(self) -> list[Item]:
        preferences, opener = self.context.preferences, self._opener
        best = f"best {preferences.best_score}" * bool(preferences.best_score)
        return [
            Item(
                "Play", opener(Play, slow=True, plays=True), "Arrow keys, WASD or a gamepad", best
            ),
            Item("Race", opener(RaceSetup, plays=True), "Climb the ladder to the DQN"),
            Item("Clone me", opener(clone_me), "Teach an AI to play like you"),
            Item("Train", opener(Train), "A forest, a CNN or a DQN, and see it learn"),
            Item("Compare", opener(Compare, slow=True), "Chart the AIs' scores beside yours"),
            Item("Class", opener(Classes), "A whole lesson, or joining one"),
            Item("Replays", opener(Replays, slow=True), "Watch, export or delete your games"),
            Item("Settings", opener(Settings), "Board, speed, recording, sharing and sound"),
        ]

    def _models(self) -> list[Item]:
        """Grouped by what taught them. Until people have taught a kind, its place says how."""
        context, models, items = self.context, self.context.roster.models, []
        for group in GROUPS:
            alike = [each for each in models if each.group == group]
            for each in alike:
                watch = self.opener(start_watching, context, each)
                more = self.opener(about_model, context, each)
                title = f"AI: {each.title}"
                items.append(Item(title, watch, each.about, each.record, group=group, more=more))
            for kind, learner in _IMITATORS.items() if group == PEOPLE else ():
                if kind not in (each.kind for each in alike):
                    train = self.opener(partial(Train, context, learner=learner, teacher="Mine"))
                    how = "Play a few games, then choose this to train one on them"
                    items.append(Item(f"{learner}: none yet", train, how, group=group))
        return items

    def buttons(self) -> list[Button]:
        form, who = self.form, f"Playing: {self.context.preferences.person.name}"
        more = form.items[form.index].more if form.items else None
        return [
            self.enter_button("Start"),
            *([Button("M", "More", (pygame.K_m, pygame.K_DELETE), more)] if more else []),
            Button("P", who, (pygame.K_p,), self._opener(People)),
            self.speed_button(),
            self.board_button(),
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
        hint = "Drop a table of games on this window to train on it, or a model to add it."
        below = min(right.bottom, right.top + self.forms[1].height)
        write(surface, hint, 15, theme.MUTED, center=(right.centerx, below + 16 * scale))
