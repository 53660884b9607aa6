"""The clone plays until it is in trouble, and the game rewinds."""

from enum import Enum, auto
from functools import partial

import pygame

from app.context import Context
from app.drawing.match_view import ending_title
from app.play.match import Match
from app.play.steering import DIRECTION_KEYS
from app.screens.clone_me.coaching import Caption, draw_coaching, save_clone
from app.screens.clone_me.rescue import Rescue
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.services.coaching import Coaching
from app.services.settings.options import SPEED
from app.services.settings.speeds import moves_a_second
from app.widgets.buttons import ENTER_KEYS, Button

_SECONDS_A_GAME, _SECONDS_AT_THE_END, _SECONDS_TO_REWIND = 4, 1.0, 0.6
_SLOWEST_HURRY = 25  # Moves a second.
_LAST_MOVES = 8  # Shown at the person's own speed, so that they see what went wrong.


class Phase(Enum):
    PLAYING = auto()
    ENDED = auto()
    REWINDING = auto()


def watch_next_game(context: Context, coaching: Coaching) -> Screen:
    return Loading(context, partial(Watching, context, coaching))


class Watching(Screen):
    """It plays the whole game first, so it is built in a thread."""

    repeats_keys = False

    def __init__(self, context: Context, coaching: Coaching) -> None:
        super().__init__(context)
        self.coaching, self.trouble = coaching, coaching.next_trouble()
        self.game, self._hurries = self.trouble.game, True
        self.phase = Phase.PLAYING
        self.position, self.match = 0.0, Match.replaying(self.game, 0)

    @property
    def steers(self) -> bool:
        return True

    def buttons(self) -> list[Button]:
        def change_pace() -> None:
            self._hurries = not self._hurries

        def skip() -> None:
            self._take_over(len(self.game))

        return [
            Button("Space", "Skip to the trouble", (pygame.K_SPACE, *ENTER_KEYS), skip),
            Button("T", "Take over", (pygame.K_t,), lambda: self._take_over(self.match.moves)),
            Button("F", "Slow down" if self._hurries else "Hurry", (pygame.K_f,), change_pace),
            self.back_button("Done"),
        ]

    def handle(self, event: pygame.Event) -> None:
        is_playing = self.phase is Phase.PLAYING
        if is_playing and event.type == pygame.KEYDOWN and event.key in DIRECTION_KEYS:
            self._take_over(self.match.moves)

    def _take_over(self, move: int) -> None:
        next_game = partial(watch_next_game, self.context, self.coaching)
        trouble = self.trouble.from_move(move)
        self.give_way_to(Rescue(self.context, self.coaching, trouble, next_game))

    @property
    def _speed(self) -> float:
        if self._hurries and self.position < len(self.game) - _LAST_MOVES:
            return max(_SLOWEST_HURRY, len(self.game) / _SECONDS_A_GAME)
        return moves_a_second(self.context.options[SPEED], 0)

    def update(self, seconds: float) -> None:
        save_clone(self.context, self.coaching)
        seconds, end, takeover = min(seconds, 0.1), len(self.game), self.trouble.takeover
        self.match.animate(seconds, 0)
        if self.phase is Phase.PLAYING:
            stop = end - _LAST_MOVES if self.position < end - _LAST_MOVES else end
            self._seek(min(stop, self.position + seconds * self._speed))
            if self.position == end:
                self.phase = Phase.ENDED
                self.match.begin_effects()
                self.context.sound(self.match.result)
        elif self.phase is Phase.REWINDING:
            self._seek(self.position - seconds * (end - takeover) / _SECONDS_TO_REWIND)
            if self.position <= takeover:
                self._take_over(takeover)
        elif self.match.since_end > _SECONDS_AT_THE_END:
            if self.game.ending == "win":
                self.give_way_to(watch_next_game(self.context, self.coaching))
            self.phase = Phase.REWINDING

    def _seek(self, position: float) -> None:
        self.position = max(0, position)
        self.match = Match.replaying(self.game, self.position)

    def draw(self, surface: pygame.Surface) -> None:
        if self.phase is Phase.PLAYING:
            caption = Caption(
                "Your clone is playing",
                "When it gets into trouble, the game rewinds and you steer it out.\n\n"
                "Press an arrow key to take over sooner.",
            )
        else:
            caption = Caption(ending_title(int(self.game.steps["result"][-1])), "Rewinding…")
        draw_coaching(surface, self.coaching, self.match, caption)
