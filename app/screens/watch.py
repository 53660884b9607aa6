"""An AI plays, from one move at a time to a whole game in seconds."""

import secrets
import time
from functools import partial

import pygame

from app.context import Context
from app.drawing.match_view import draw_match, draw_message, ending_title, stage
from app.play.controllers import AiController
from app.screens.loading import Loading
from app.screens.screen import Screen
from app.services.roster import Listed
from app.widgets.buttons import ENTER_KEYS, Button

SPEEDS = (1, 3, 8, 15, 30, 100, 300, 1000, 3000)  # Moves a second.
_FASTEST_GLIDE = 30
_FRAME_BUDGET = 0.012  # Seconds of thinking in a frame, so that keys still respond.


def start_watching(context: Context, model: Listed) -> Loading:
    return Loading(context, partial(Watch, context, model), "This model cannot play")


class Watch(Screen):
    def __init__(self, context: Context, model: Listed) -> None:
        super().__init__(context)
        self.controller = AiController(context, model)
        self._level = SPEEDS.index(15)
        self.paused = False
        self.restart()

    def restart(self) -> None:
        self.controller.start(secrets.randbits(64))
        self.match, self._moves_due = self.controller.match, 0.0

    def _move(self, glide: float) -> None:
        self.controller.move(glide)
        if glide < 1 or self.match.over:  # Any faster, and the sounds would be a buzz.
            self.context.sound(self.match.result)

    def _step(self) -> None:
        self.paused = True
        if not self.match.over:
            self._move(glide=0)

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _change_speed(self, change: int) -> None:
        self._level = max(0, min(self._level + change, len(SPEEDS) - 1))

    def buttons(self) -> list[Button]:
        slower = pygame.K_DOWN, pygame.K_s, pygame.K_MINUS, pygame.K_KP_MINUS
        faster = pygame.K_UP, pygame.K_w, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS
        keys = pygame.K_SPACE, pygame.K_p, *ENTER_KEYS
        if self.match.over:
            first = Button("Space", "Again", keys, self.restart)
        else:
            first = Button("Space", "Resume" if self.paused else "Pause", keys, self._toggle_pause)
        return [
            first,
            Button("Right", "One move", (pygame.K_RIGHT, pygame.K_d), self._step),
            Button("Down", "Slower", slower, partial(self._change_speed, -1)),
            Button("Up", "Faster", faster, partial(self._change_speed, 1)),
            self.thoughts_button(),
            Button("R", "Restart", (pygame.K_r,), self.restart),
            self.back_button("Menu"),
        ]

    def update(self, seconds: float) -> None:
        seconds, speed = min(seconds, 0.05), SPEEDS[self._level]
        self.match.animate(seconds, max(speed, 12) if self.paused else speed)
        if self.paused or self.match.over:
            return
        deadline = time.perf_counter() + _FRAME_BUDGET
        moves, self._moves_due = divmod(self._moves_due + seconds * speed, 1)
        for _ in range(int(moves)):
            self._move(self._moves_due if speed <= _FASTEST_GLIDE else 1.0)
            if self.match.over or time.perf_counter() > deadline:
                break

    def draw(self, surface: pygame.Surface) -> None:
        match, controller = self.match, self.controller
        pace = "paused" if self.paused else f"{SPEEDS[self._level]:,} a second"
        note = f"move {match.moves:,} · {pace}"
        title, thoughts = f"AI: {controller.name}", controller.thoughts()
        board = draw_match(surface, stage(surface), match, title, note, thoughts=thoughts)
        if match.over:
            detail = f"Scored {match.score} of {match.rules.top_score} in {match.moves:,} moves"
            draw_message(surface, board, match, ending_title(match.result), detail)
