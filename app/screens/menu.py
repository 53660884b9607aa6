"""The first screen: things to do on the left, AIs to watch on the right."""

from collections.abc import Callable
from functools import partial

import pygame

from app.context import Context, in_thread
from app.drawing import theme
from app.drawing.snake_view import draw_logo
from app.drawing.text import write
from app.play.controllers import compile_recording
from app.screens.cloning import clone_me
from app.screens.compare import Compare
from app.screens.dialogs import confirm_deleting
from app.screens.loading import Loading
from app.screens.people import People
from app.screens.play import Play
from app.screens.race_setup import RaceSetup
from app.screens.replays import Replays
from app.screens.screen import Screen
from app.screens.settings import Settings
from app.screens.sharing import ask_consent
from app.screens.watch import start_watching
from app.services.roster import Listed
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.list_view import ROW_PITCH, Form, Item
from plumbing.errors import describe

_RESCAN_SECONDS = 1.0


class Menu(Screen):
    """It notices models that are trained while it is open."""

    animated = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.forms = Form(), Form()
        self.side = 0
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
            Item("Race an AI", opener(RaceSetup, plays=True), "Climb the ladder to the DQN"),
            Item("Clone me", opener(clone_me), "Teach an AI to play like you"),
            Item("Compare", opener(Compare, slow=True), "Chart the AIs' scores beside yours"),
            Item("Replays", opener(Replays, slow=True), "Watch, export or delete your games"),
            Item("Who's playing?", opener(People), preferences.person.name),
            Item("Settings", opener(Settings), "Board, speed, recording, sharing and sound"),
        ]

    def _models(self) -> list[Item]:
        items = []
        for each in self.context.roster.models:
            watch = self._opener(partial(start_watching, model=each))
            items.append(Item(f"AI: {each.title}", watch, each.about, each.record))
        return items

    def buttons(self) -> list[Button]:
        buttons = [
            Button("Enter", "Start", (*ENTER_KEYS, pygame.K_SPACE), self.forms[self.side].activate),
            self.speed_button(),
            self.board_button(),
            Button("Q", "Quit", (pygame.K_q,), self.close),
        ]
        models, index = self.context.roster.models, self.forms[1].index
        if self.side == 1 and index < len(models) and models[index].path:
            delete = partial(self._ask_to_delete, models[index])
            buttons.insert(
                1, Button("Del", "Delete", (pygame.K_DELETE, pygame.K_BACKSPACE), delete)
            )
        return buttons

    def _ask_to_delete(self, model: Listed) -> None:
        def delete() -> None:
            try:
                self.context.roster.delete(model)
            except OSError as error:
                self.context.notify(describe(error))

        self.open(confirm_deleting(self.context, model.title, delete))

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.side = int(event.key == pygame.K_RIGHT)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            under = [side for side in (0, 1) if self.forms[side].area.collidepoint(event.pos)]
            self.side = under[0] if under else self.side
        self.forms[self.side].handle(event)

    def update(self, seconds: float) -> None:
        self._since_scan += seconds
        if self._since_scan > _RESCAN_SECONDS and self._scan.done():
            self._scan, self._since_scan = in_thread(self.context.roster.refresh), 0.0

    def draw(self, surface: pygame.Surface) -> None:
        scale = theme.scale_of(surface)
        left = theme.column(surface, top=170, width=380, left=40)
        right = theme.column(surface, top=170, width=610, left=450)
        draw_logo(surface, pygame.Rect(left.left, 44 * scale, 90 * scale, 90 * scale))
        write(surface, "Copyhead", 56, midleft=(left.left + 110 * scale, 72 * scale))
        tagline = "The Snake game that learns from you"
        write(surface, tagline, 18, theme.MUTED, midleft=(left.left + 113 * scale, 122 * scale))
        if counts := self.context.sharing.counts:
            problem, x = self.context.sharing.problem, right.right
            write(surface, f"Shared games: {counts}", 16, theme.MUTED, midright=(x, 122 * scale))
            write(surface, problem, 14, theme.FOOD, 900 * scale, midright=(x, 152 * scale))
        right.height -= round(34 * scale)
        self.forms[0].draw(surface, left, self._activities(), lit=self.side == 0)
        self.forms[1].draw(surface, right, self._models(), lit=self.side == 1)
        hint = "Drop a table of games on this window to train on it, or a model to add it."
        below = min(right.bottom, right.top + len(self.forms[1].items) * ROW_PITCH * scale)
        write(surface, hint, 15, theme.MUTED, center=(right.centerx, below + 16 * scale))
