"""What playing and racing share: snakes that move to one beat, steered or not."""

import secrets
from collections.abc import Sequence

import pygame

from app.context import Context
from app.play.controllers import Controller, HumanController
from app.play.steering import DIRECTION_KEYS
from app.screens.screen import Screen
from app.services.preferences import moves_a_second
from app.widgets.buttons import ENTER_KEYS, Button

HOW_TO_START = "Press an arrow key or W, A, S, D"
HOW_TO_RESUME = "Press Space, or steer, to go on"


class Live(Screen):
    """With a person, it waits for their first key, and saves their game however it ends."""

    repeats_keys = False

    def __init__(self, context: Context, controllers: Sequence[Controller]) -> None:
        super().__init__(context)
        self.controllers = controllers
        self.person = controllers[0] if isinstance(controllers[0], HumanController) else None
        self.restart()

    def restart(self) -> None:
        seed = secrets.randbits(64)
        for controller in self.controllers:
            controller.finish()
            controller.start(seed)
        self.started, self.paused = not self.person, False
        self._beat = 0.0  # The next move is due at 1.

    def close(self) -> None:
        self.controllers[0].finish()
        super().close()

    @property
    def over(self) -> bool:
        return all(controller.match.over for controller in self.controllers)

    @property
    def steers(self) -> bool:
        return self.person is not None and not self.person.match.over

    @property
    def speed(self) -> float:
        score = max(controller.match.score for controller in self.controllers)
        return moves_a_second(self.context.preferences["speed"], score)

    def _toggle_pause(self) -> None:
        self.paused = not self.paused and self.started

    def game_buttons(self, again: str) -> list[Button]:
        if self.over:
            return [Button("Space", again, (pygame.K_SPACE, *ENTER_KEYS, pygame.K_r), self.restart)]
        pause_keys = pygame.K_SPACE, pygame.K_p, *ENTER_KEYS
        return [
            Button("Space", "Resume" if self.paused else "Pause", pause_keys, self._toggle_pause),
            Button("R", "Restart", (pygame.K_r,), self.restart),
        ]

    def handle(self, event: pygame.Event) -> None:
        if not self.person or self.over or self.person.match.over:
            return
        if event.type == pygame.WINDOWFOCUSLOST:
            self.paused = self.started
        direction = DIRECTION_KEYS.get(event.key) if event.type == pygame.KEYDOWN else None
        if direction is not None and self.person.steering.press(direction):
            self.paused = False
            if not self.started:
                self.started = True
                self.move(glide=0.0)

    def update(self, seconds: float) -> None:
        if self.paused or not self.started:
            return
        self._beat += seconds * self.speed
        for controller in self.controllers:
            controller.match.animate(seconds, self.speed)
        if self._beat >= 1 and not self.over:
            # One move at most, and little carried over, so a stall never makes the snake jump.
            self._beat = min(self._beat - 1, 0.4)
            self.move(glide=self._beat)

    def move(self, glide: float) -> None:
        for controller in self.controllers:
            if not controller.match.over:
                controller.move(glide)
                if controller is self.controllers[0]:
                    self.context.sound(controller.match.result)
