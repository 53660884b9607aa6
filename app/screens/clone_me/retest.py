"""The clone learns from a rescue, and is shown the same position."""

from collections.abc import Callable
from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.play.match import Match
from app.screens.clone_me.coaching import ROUND, Caption, draw_coaching, save_clone
from app.screens.common.screen import Screen
from app.services.coaching import Coaching, Lesson
from app.services.settings.options import SPEED
from app.services.settings.speeds import moves_a_second
from app.services.threads import in_thread
from app.widgets.buttons import ENTER_KEYS, Button
from data.games import AI, Game
from models.hindsight import are_safe
from snake_engine.rules import Result
from training.imitation.coaching import TRIES, Trouble

_SECONDS_TO_LOOK = 0.7
_SLOWEST = 8  # Moves a second.


class Retest(Screen):
    repeats_keys = False

    def __init__(
        self,
        context: Context,
        coaching: Coaching,
        trouble: Trouble,
        rescue: Game,
        again: Callable[[], Screen],
        next_game: Callable[[], Screen],
    ) -> None:
        super().__init__(context)
        self.coaching, self.trouble = coaching, trouble
        self._again, self._next_game = again, next_game
        self._learning = in_thread(partial(coaching.teach, trouble, rescue))
        self.match = Match(trouble.position(AI))
        self.lesson: Lesson | None = None
        self.got_out: bool | None = None
        self._wait = _SECONDS_TO_LOOK

    def buttons(self) -> list[Button]:
        if not self.lesson:
            return []
        go_on = self.replacer(self._next_game)
        again = Button("R", "Show it again", (pygame.K_r,), self.replacer(self._again))
        if self.coaching.rescues_made % ROUND:
            next_game = Button(
                "Enter", "Next game", (*ENTER_KEYS, pygame.K_SPACE, pygame.K_n), go_on
            )
            return [next_game, again, self.back_button("Done")]
        done = Button("Enter", "On to practice", (*ENTER_KEYS, pygame.K_ESCAPE), self.close)
        return [done, Button("Space", "Keep coaching", (pygame.K_SPACE, pygame.K_n), go_on), again]

    def update(self, seconds: float) -> None:
        speed = max(_SLOWEST, moves_a_second(self.context.options[SPEED], 0))
        self.match.animate(seconds, speed)
        self._wait = max(0, self._wait - seconds)
        if not self._learning.done():
            return
        self.lesson = self._learning.result()
        save_clone(self.context, self.coaching)
        if self.got_out is None and not self._wait:
            self._move()
            self._wait = 1 / speed

    def _move(self) -> None:
        match = self.match
        match.move(int(self.coaching.clone.act(match.boards)[0]), glide=0)
        if self.trouble.has_ended(match.boards)[0]:
            self.got_out = bool(are_safe(match.boards)[0])
        self.context.sound(Result.WIN if self.got_out else match.result)

    def caption(self) -> Caption:
        if not self.lesson:
            return Caption("Rescued!", "Your clone is learning from your moves…", theme.LEAF)
        if self.got_out is None:
            return Caption("Its turn again", "Here is the same position. Does it get out now?")
        detail = (
            f"In {TRIES} tries from this position, it got out {self.lesson.escapes_before} times "
            f"before your rescue, and {self.lesson.escapes_now} times after it."
        )
        if self.got_out:
            return Caption("It got out!", detail, theme.LEAF)
        return Caption("Not this time", f"{detail}\n\nIt may help to show it again.", theme.FOOD)

    def draw(self, surface: pygame.Surface) -> None:
        draw_coaching(surface, self.coaching, self.match, self.caption())
