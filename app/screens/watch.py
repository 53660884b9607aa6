"""An AI plays, from one move at a time to a whole game in seconds."""

import secrets
import time
from functools import partial

import pygame

from app.buttons import Button
from app.context import Context
from app.match import Match
from app.match_view import draw_match, ending_title
from app.model_list import ListedModel
from app.screens.screen import Screen
from data.games import AI
from models.learned import LearnedPlayer
from snake_engine.rules import Rules

SPEEDS = (1, 3, 8, 15, 30, 100, 300, 1000, 3000)  # Moves a second.
_FASTEST_GLIDE = 30
_FRAME_BUDGET = 0.012  # Seconds of thinking in a frame, so that keys still respond.


class Watch(Screen):
    """Shows a model's games. They are not recorded: the games folder is for people's."""

    def __init__(self, context: Context, model: ListedModel) -> None:
        super().__init__(context)
        self._player = LearnedPlayer.load(model.path, model.title)
        self._level = SPEEDS.index(15)
        self.paused = False
        self.restart()
        self._move()  # Compiles the remaining kernels while the loading screen still shows.
        self.restart()

    def restart(self) -> None:
        self.match = Match(Rules.parse(self.context.preferences.board), AI, secrets.randbits(64))
        self._moves_due = 0.0

    def _move(self, glide: float = 1.0) -> None:
        self.match.move(int(self._player.act(self.match.boards)[0]), glide=glide)

    def _step(self) -> None:
        self.paused = True
        if not self.match.over:
            self._move()

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _change_speed(self, change: int) -> None:
        self._level = max(0, min(self._level + change, len(SPEEDS) - 1))

    def buttons(self) -> list[Button]:
        slower = pygame.K_DOWN, pygame.K_s, pygame.K_MINUS, pygame.K_KP_MINUS
        faster = pygame.K_UP, pygame.K_w, pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS
        if self.match.over:
            first = Button("Space", "Again", (pygame.K_SPACE, pygame.K_RETURN), self.restart)
        else:
            pause = "Resume" if self.paused else "Pause"
            first = Button("Space", pause, (pygame.K_SPACE, pygame.K_p), self._toggle_pause)
        return [
            first,
            Button("Right", "One move", (pygame.K_RIGHT, pygame.K_d), self._step),
            Button("Down", "Slower", slower, partial(self._change_speed, -1)),
            Button("Up", "Faster", faster, partial(self._change_speed, 1)),
            Button("R", "Restart", (pygame.K_r,), self.restart),
            self.back_button(),
        ]

    def update(self, seconds: float) -> None:
        if self.paused or self.match.over:
            self.match.glide = 1.0
            return
        speed, deadline = SPEEDS[self._level], time.perf_counter() + _FRAME_BUDGET
        self._moves_due += min(seconds, 0.05) * speed
        self.match.glide += min(seconds, 0.05) * speed
        moves, self._moves_due = divmod(self._moves_due, 1)
        for _ in range(int(moves)):
            self._move(self._moves_due if speed <= _FASTEST_GLIDE else 1.0)
            if self.match.over or time.perf_counter() > deadline:
                break

    def draw(self, surface: pygame.Surface) -> None:
        match, message = self.match, None
        if match.over:
            detail = f"Scored {match.score} of {match.rules.top_score} in {match.moves:,} moves"
            message = ending_title(match), detail
        pace = "paused" if self.paused else f"{SPEEDS[self._level]:,} a second"
        draw_match(
            surface, match, f"AI: {self._player.name}", f"move {match.moves:,} · {pace}", message
        )
