"""Plays a recorded game back, and scrubs through it."""

import math
from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.match_view import draw_match, ending_title, stage
from app.play.match import Match
from app.screens.dialogs import Choice
from app.screens.screen import Screen
from app.screens.working import Working
from app.services import tasks
from app.services.preferences import moves_a_second
from app.widgets.buttons import ENTER_KEYS, Button
from data.games import Game
from snake_engine.rules import Result


class Replay(Screen):
    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context)
        self.game, self.paused, self.track = game, False, pygame.Rect()
        self._dragging = False
        self._seek(1)  # Compiles the kernels while the loading screen still shows.
        self._seek(0)

    def _seek(self, position: float) -> None:
        self.position = max(0, min(position, len(self.game)))
        self.match = Match.replaying(self.game, self.position)

    def _jump(self, moves: int) -> None:
        self.paused = True
        self._seek((math.floor if moves > 0 else math.ceil)(self.position) + moves)

    def _toggle_pause(self) -> None:
        if self.position == len(self.game):
            self._seek(0)
        self.paused = not self.paused

    def _save_gif(self) -> None:
        def saved(path: Path) -> Screen:
            return Choice(self.context, "Saved the GIF", str(path))

        job = tasks.make_gif, self.game
        self.open(Working(self.context, "Drawing the GIF", "No GIF was saved", job, saved))

    def buttons(self) -> list[Button]:
        pause_keys = pygame.K_SPACE, pygame.K_p, *ENTER_KEYS
        return [
            Button("Space", "Play" if self.paused else "Pause", pause_keys, self._toggle_pause),
            Button("Left", "Step back", (pygame.K_LEFT,), partial(self._jump, -1)),
            Button("Right", "Step on", (pygame.K_RIGHT,), partial(self._jump, 1)),
            self.speed_button(),
            Button("G", "Save as GIF", (pygame.K_g,), self._save_gif),
            self.back_button(),
        ]

    def handle(self, event: pygame.Event) -> None:
        whole, tenth = len(self.game), max(1, len(self.game) // 10)
        leaps = {
            pygame.K_HOME: -whole,
            pygame.K_END: whole,
            pygame.K_DOWN: -tenth,
            pygame.K_UP: tenth,
        }
        if event.type == pygame.KEYDOWN and event.key in leaps:
            self._jump(leaps[event.key])
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = self.track.inflate(30, 30).collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self.paused = True
            self._seek(round(whole * (event.pos[0] - self.track.left) / self.track.width))

    def update(self, seconds: float) -> None:
        if not self.paused:
            speed = moves_a_second(self.context.preferences["speed"], self.match.score)
            self._seek(self.position + min(seconds, 0.05) * speed)
            self.paused = self.position == len(self.game)

    def draw(self, surface: pygame.Surface) -> None:
        scale, area, game = theme.scale_of(surface), stage(surface), self.game
        area.height -= round(34 * scale)
        ended = self.position == len(game)
        note = (
            ending_title(self.match.result)
            if ended
            else f"move {math.ceil(self.position):,} of {len(game):,}"
        )
        board = draw_match(surface, area, self.match, game.identity.player, note)
        self.track = track = pygame.Rect(
            board.left, board.bottom + 22 * scale, board.width, 6 * scale
        )
        pygame.draw.rect(surface, theme.WALL, track, border_radius=track.height)
        for meal in (game.steps["result"] == Result.FOOD).nonzero()[0].tolist():
            x = track.left + track.width * (meal + 1) / len(game)
            surface.fill(theme.FOOD, (x, track.top, max(1, 2 * scale), track.height))
        knob = track.left + track.width * self.position / len(game), track.centery
        pygame.draw.aacircle(surface, theme.ACCENT, knob, 9 * scale)
