"""A person plays."""

import pygame

from app.context import Context
from app.drawing.match_view import draw_match, draw_message, ending_title, stage
from app.play.controllers import HumanController
from app.screens.live import HOW_TO_RESUME, HOW_TO_START, Live
from app.widgets.buttons import Button
from data.games import ALONE

_CARD_DELAY = 0.35  # Seconds in which the crash is seen before the card covers it.


class Play(Live):
    def __init__(self, context: Context) -> None:
        super().__init__(context, [HumanController(context, ALONE)])

    def restart(self) -> None:
        super().restart()
        self.match = self.controllers[0].match
        self._best_before = self.context.preferences.best_score

    def buttons(self) -> list[Button]:
        sound = "Sound: on" if self.context.preferences["sound"] else "Sound: off"
        mute = self.option_button("sound", pygame.K_m, sound)
        return [
            *self.game_buttons("Play again"),
            self.speed_button(),
            mute,
            self.back_button("Menu"),
        ]

    def draw(self, surface: pygame.Surface) -> None:
        match, preferences = self.match, self.context.preferences
        best = max(preferences.best_score, match.score)
        note = f"best {best}" + " · not recording" * (not preferences["recording"])
        board = draw_match(surface, stage(surface), match, self.controllers[0].name, note)
        if match.over and match.since_end > _CARD_DELAY:
            verdict = "A new best!" if match.score > self._best_before else f"Your best is {best}."
            detail = f"You scored {match.score}. {verdict}"
            draw_message(surface, board, match, ending_title(match.result), detail)
        elif self.paused:
            draw_message(surface, board, match, "Paused", HOW_TO_RESUME)
        elif not self.started:
            draw_message(surface, board, match, "Ready", HOW_TO_START)
