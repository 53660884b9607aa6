"""The person steers their clone out of trouble."""

from collections.abc import Callable
from functools import partial
from typing import override

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.insight import draw_course
from app.play.controllers import Rescuer
from app.screens.clone_me.coaching import Caption, draw_coaching, save_clone
from app.screens.clone_me.retest import Retest
from app.screens.common.screen import Screen
from app.screens.play.live import Live
from app.services.coaching import Coaching
from app.widgets.buttons import Button
from models.hindsight import crashed, got_out
from plumbing.words import count
from snake_engine.rules import Rules
from training.imitation.coaching import RESCUE_MOVES, Trouble

_SECONDS_TO_LOOK = 0.4  # A key that was meant for the screen before does not start the snake.


class Rescue(Live):
    def __init__(
        self,
        context: Context,
        coaching: Coaching,
        trouble: Trouble,
        next_game: Callable[[], Screen],
    ) -> None:
        self.coaching, self.trouble, self._next_game = coaching, trouble, next_game
        self.rescuer = Rescuer(context, trouble)
        super().__init__(context, [self.rescuer])

    @override
    def deal(self) -> tuple[Rules, int]:
        return self.trouble.game.rules, self.trouble.seed

    @override
    def restart(self) -> None:
        super().restart()
        self.failure: Caption | None = None
        self._seconds_shown = 0.0

    @property
    @override
    def over(self) -> bool:
        return self.rescuer.has_ended

    @override
    def buttons(self) -> list[Button]:
        buttons = self.game_buttons("Try again") if self.started else []
        skip = Button("N", "Next game", (pygame.K_n,), self.replacer(self._next_game))
        return [*buttons, skip, self.speed_button(), self.back_button("Done")]

    @override
    def handle(self, event: pygame.Event) -> None:
        if self._seconds_shown >= _SECONDS_TO_LOOK:
            super().handle(event)

    @override
    def update(self, seconds: float) -> None:
        self._seconds_shown += seconds
        save_clone(self.context, self.coaching)
        super().update(seconds)
        if not (rescue := self.rescuer.take_game()):
            return
        nothing = "Your clone learns nothing from this try."
        if crashed(rescue):
            self.failure = Caption("You crashed too", nothing, theme.FOOD)
        elif not got_out(rescue):
            self.failure = Caption("Trapped", f"No way out is left. {nothing}", theme.FOOD)
        elif not self.rescuer.was_recorded:
            self.failure = Caption("Recording is off", nothing, theme.FOOD)
        else:
            context, coaching, trouble = self.context, self.coaching, self.trouble
            again = partial(Rescue, context, coaching, trouble, self._next_game)
            self.give_way_to(Retest(context, coaching, trouble, rescue, again, self._next_game))

    @property
    def _moves_left(self) -> int:
        return max(0, self.trouble.takeover + RESCUE_MOVES - self.rescuer.match.moves)

    def caption(self) -> Caption:
        if self.failure:
            return self.failure
        if self.paused:
            return Caption("Paused", "Press Space, or steer, to go on.")
        task = "Steer it clear, and then head for the food. It will copy every move."
        if self.trouble.is_starving:
            task = "It went round and round. Lead it to the food. It will copy every move."
        if self.started:
            return Caption("Steer it out!", task, theme.ACCENT)
        how = "The dots show where it went. Take your time: it moves when you press an arrow key."
        return Caption("Your turn", f"{task}\n\n{how}", theme.ACCENT)

    @override
    def draw(self, surface: pygame.Surface) -> None:
        match, left = self.rescuer.match, self._moves_left
        note = f"{count(left, 'move')} to go" if left and not self.over else ""
        board = draw_coaching(surface, self.coaching, match, self.caption(), note, by_person=True)
        self.frames = [board]
        if not self.started:
            draw_course(surface, board, self.trouble.game, self.trouble.takeover, RESCUE_MOVES)
