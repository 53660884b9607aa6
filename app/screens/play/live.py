"""What playing and racing share: snakes that move to one beat, steered or not."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import pygame

from app.context import Activity, Context
from app.drawing.banner import Banner, draw_banner
from app.play.controllers import Controller, HumanController
from app.play.pointing import Pointing
from app.play.steering import DIRECTION_KEYS, seat_of
from app.screens.common.screen import Screen
from app.services.own_clones import MOVES_TO_CLONE
from app.services.settings.options import RECORDING, SPEED
from app.services.settings.speeds import moves_a_second
from app.widgets.buttons import ENTER_KEYS, Button
from plumbing.words import count
from snake_engine.rules import Direction, Rules

HOW_TO_START = "Press an arrow key or W, A, S, D, or click"
_BANNER_DELAY = 0.35  # Seconds in which a crash is seen before the banner covers it.


class Live(Screen):
    """It waits for each person's first key, and saves their game however it ends."""

    repeats_keys = False

    def __init__(self, context: Context, controllers: Sequence[Controller]) -> None:
        super().__init__(context)
        self.controllers = controllers
        self.people = [each for each in controllers if isinstance(each, HumanController)]
        self.frames: list[pygame.Rect] = []
        """Where each board was last drawn."""
        self.restart()

    def deal(self) -> tuple[Rules, int]:
        """The next game's rules and seed."""
        return self.context.rules, secrets.randbits(64)

    def restart(self) -> None:
        self.finish()
        rules, seed = self.deal()
        for controller in self.controllers:
            controller.start(rules, seed)
        self.started, self.paused = not self.people, False
        self._beat = 0.0  # The next move is due at 1.
        self._seconds_over, self._pointing, self._offer_area = 0.0, Pointing(), pygame.Rect()

    def finish(self) -> None:
        for person in self.people:
            person.finish()

    def close(self) -> None:
        self.finish()
        super().close()

    @property
    def over(self) -> bool:
        return all(controller.match.over for controller in self.controllers)

    @property
    def steers(self) -> bool:
        return not self.over and not all(person.match.over for person in self.people)

    @property
    def speed_name(self) -> str:
        return self.context.options[SPEED]

    @property
    def speed(self) -> float:
        return moves_a_second(self.speed_name, max(each.match.score for each in self.controllers))

    def _toggle_pause(self) -> None:
        self.paused = not self.paused and self.started

    def next_step(self) -> Button | None:
        """What the banner offers once the game is over."""
        if len(self.people) == 1 and self.people[0].moves_to_clone == 0:
            clone = partial(self.context.go_to, Activity.CLONE_ME)
            return Button("Enter", "Meet your twin", ENTER_KEYS, clone)
        return None

    def game_buttons(self, again: str) -> list[Button]:
        if self.over:
            replay = Button("Space", again, (pygame.K_SPACE, *ENTER_KEYS, pygame.K_r), self.restart)
            return [*filter(None, [self.next_step()]), replay]
        pause_keys = pygame.K_SPACE, pygame.K_p, *ENTER_KEYS
        return [
            Button("Space", "Resume" if self.paused else "Pause", pause_keys, self._toggle_pause),
            Button("R", "Restart", (pygame.K_r,), self.restart),
        ]

    def handle(self, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if not self.steers:
            if clicked and self._offer_area.collidepoint(event.pos) and (step := self.next_step()):
                step.action()
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.paused = self.started
        elif event.type == pygame.KEYDOWN and event.key in DIRECTION_KEYS:
            self._steer(self.people[seat_of(event) % len(self.people)], DIRECTION_KEYS[event.key])
        elif hasattr(event, "pos") and self.frames:
            self._point(event)

    def _point(self, event: pygame.Event) -> None:
        on_right_board = len(self.people) > 1 and event.pos[0] > self.frames[0].right
        seat = 1 if on_right_board else 0
        person, frame = self.people[seat], self.frames[seat]
        cell = frame.width / person.match.rules.width
        head = frame.topleft + cell * (pygame.Vector2(person.match.head) + (0.5, 0.5))
        direction = self._pointing.direction(event, head, person.steering.planned, cell)
        if direction is not None:
            self._steer(person, direction)

    def _steer(self, person: HumanController, direction: Direction) -> None:
        if not person.match.over and (person.steer(direction) or len(self.people) > 1):
            person.is_ready = True
            self.paused = False
            if not self.started and all(each.is_ready for each in self.people):
                self.started = True
                self.move(glide=0.0)

    def update(self, seconds: float) -> None:
        if self.over:
            self._seconds_over += seconds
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
                controller.move(glide, self.speed_name)
                is_fast_forwarded = glide == 1
                is_heard = controller in (self.people or self.controllers[:1])
                if is_heard and not is_fast_forwarded:
                    self.context.sound(controller.match.result)

    def draw_banners(self, surface: pygame.Surface, ready: Banner | None, ended: Banner) -> None:
        """Whichever is due, if any."""
        everything, match = self.frames[0].unionall(self.frames), self.controllers[0].match
        self._offer_area = pygame.Rect()
        if self._seconds_over > _BANNER_DELAY:
            self._offer_area = draw_banner(surface, everything, match, self._with_next_step(ended))
        elif self.paused:
            how = "Press Space, or steer, to go on" if self.steers else "Press Space to go on"
            draw_banner(surface, self.frames[0], match, Banner("Paused", how))
        elif ready and not self.started:
            draw_banner(surface, self.frames[0], match, ready)

    def _with_next_step(self, banner: Banner) -> Banner:
        if step := self.next_step():
            banner = replace(banner, offer=f"{step.text} ({step.key_name})")
        if len(self.people) != 1 or (lacking := self.people[0].moves_to_clone) is None:
            return banner
        if not lacking:
            return replace(banner, footer="You have played enough for an AI to copy you.", share=1)
        if not self.context.options[RECORDING]:
            return replace(banner, footer="Recording is off, so no AI can learn from this game.")
        footer = f"{count(lacking, 'more move')}, and an AI can learn to play like you."
        return replace(banner, footer=footer, share=1 - lacking / MOVES_TO_CLONE)
