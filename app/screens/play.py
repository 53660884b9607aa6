"""A person plays, and every game is recorded."""

import secrets
from functools import cache

import pygame

from app.buttons import Button
from app.context import Context
from app.match import Match
from app.match_view import draw_match, ending_title
from app.preferences import SPEEDS
from app.screens.screen import Screen
from app.steering import DIRECTION_KEYS, Steering
from data.games import HUMAN, Identity
from snake_engine.rules import Direction, Rules

NICKNAME = "Player 1"


class Play(Screen):
    """Waits for the first key, runs the game, and saves it however it ends."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        compile_recording()
        self._new_game()

    def _new_game(self) -> None:
        preferences = self.context.preferences
        self.match = Match(Rules.parse(preferences.board), HUMAN, secrets.randbits(64))
        self.paused = False
        self._steering = Steering(Direction(self.match.state["heading"]))
        self._best_before = preferences.best_score
        self._identity: Identity | None = None  # Set from the first key until the game is saved.

    def restart(self) -> None:
        self._save()
        self._new_game()

    def close(self) -> None:
        self._save()
        super().close()

    def _save(self) -> None:
        if self._identity:
            self.context.recorder.record(self.match.record(self._identity))
            self.context.preferences.note_score(self.match.score)
            self.context.preferences.retry()
            self._identity = None

    def _toggle_pause(self) -> None:
        self.paused = not self.paused and self._identity is not None

    def buttons(self) -> list[Button]:
        if self.match.over:
            keys = pygame.K_SPACE, pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_r
            commands = [Button("Space", "Play again", keys, self.restart)]
        else:
            pause = "Resume" if self.paused else "Pause"
            commands = [
                Button("Space", pause, (pygame.K_SPACE, pygame.K_p), self._toggle_pause),
                Button("R", "Restart", (pygame.K_r,), self.restart),
            ]
        return [*commands, self.speed_button(), self.back_button()]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.WINDOWFOCUSLOST:
            self.paused = self._identity is not None
        if event.type != pygame.KEYDOWN or event.key not in DIRECTION_KEYS or self.match.over:
            return
        if self._steering.press(DIRECTION_KEYS[event.key]):
            self.paused = False
            if not self._identity:
                player_id = self.context.preferences.player_id
                self._identity = Identity(player=NICKNAME, player_id=player_id, source=HUMAN)
                self._move(glide=0.0)

    def update(self, seconds: float) -> None:
        match = self.match
        if self.paused or not match.moves:
            return
        match.glide += seconds * SPEEDS[self.context.preferences.speed]
        if match.glide >= 1 and not match.over:
            # One move at most, and little carried over, so a stall never makes the snake jump.
            self._move(glide=min(match.glide - 1, 0.4))

    def _move(self, glide: float) -> None:
        self.match.move(self._steering.next_move(), glide=glide)
        if self.match.over:
            self._save()

    def draw(self, surface: pygame.Surface) -> None:
        match, message = self.match, None
        best = max(self.context.preferences.best_score, match.score)
        if match.over:
            verdict = "A new best!" if match.score > self._best_before else f"Your best is {best}."
            message = ending_title(match), f"You scored {match.score}. {verdict}"
        elif self.paused:
            message = "Paused", "Press Space, or steer, to go on"
        elif not match.moves:
            message = "Ready", "Press an arrow key or W, A, S, D"
        draw_match(surface, match, "You", f"best {best}", message)


@cache
def compile_recording() -> None:
    """Run every kernel that a game needs, so that none compiles in the middle of one."""
    rehearsal = Match(Rules(), HUMAN, 0)
    rehearsal.move(Direction.RIGHT)
    rehearsal.record(Identity())
