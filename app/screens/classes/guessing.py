"""Person or twin? Two games side by side, with nothing but the play to tell them apart."""

from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.match_view import draw_match, stage
from app.drawing.text import write
from app.play.match import Match
from app.screens.common.dialogs import Choice, draw_statement
from app.screens.common.screen import Screen
from app.services.classes.riddles import Riddle, Riddles
from app.services.looks import Look
from app.services.settings.options import SPEED
from app.services.settings.speeds import moves_a_second
from app.widgets.buttons import ENTER_KEYS, Button
from data.classes.classroom import Classroom


class Guessing(Screen):
    def __init__(self, context: Context, classroom: Classroom) -> None:
        super().__init__(context)
        self._class, self._riddles = classroom, Riddles(classroom)
        self.riddle: Riddle | None = None
        self.vote: int | None = None
        self._position = 0.0

    def close(self) -> None:
        self._riddles.job.cancel()
        super().close()

    def _reveal(self, side: int) -> None:
        assert self.riddle
        self.vote = side
        right = side == self.riddle.person
        self.context.notices.try_saving(
            lambda: self._class.change(lambda own: own.guesses.append(right))
        )

    def buttons(self) -> list[Button]:
        again = Button(
            "Space", "Watch again", (pygame.K_SPACE,), partial(setattr, self, "_position", 0)
        )
        if not self.riddle:
            return [self.back_button()]
        if self.vote is not None:
            onward = Button(
                "Enter", "Next pupil", ENTER_KEYS, partial(setattr, self, "riddle", None)
            )
            return [onward, again, self.back_button()]
        return [
            Button("Left", "The person is on the left", (pygame.K_LEFT,), partial(self._reveal, 0)),
            Button(
                "Right", "The person is on the right", (pygame.K_RIGHT,), partial(self._reveal, 1)
            ),
            again,
            self.back_button(),
        ]

    def update(self, seconds: float) -> None:
        self._riddles.update()
        if problem := self._riddles.job.problem:
            self.give_way_to(Choice(self.context, "Not yet", problem))
        elif not self.riddle:
            self.riddle, self.vote, self._position = self._riddles.next_riddle(), None, 0.0
        speed = self._class.speed if self._class.speed in SPEED.values else "Normal"
        self._position += min(seconds, 0.05) * moves_a_second(speed, 0)

    def headline(self) -> str:
        assert self.riddle
        guesses = self._class.guesses
        tally = f" The room has {sum(guesses)} of {len(guesses)} right."
        if self.vote is None:
            return f"One is {self.riddle.pupil}, and one their twin. Which is the person?"
        return f"{'Right!' if self.vote == self.riddle.person else 'Fooled!'}{tally}"

    def draw(self, surface: pygame.Surface) -> None:
        if not self.riddle:
            draw_statement(surface, "Person or twin?", "Training a twin.")
            return
        scale = theme.scale_of(surface)
        write(
            surface, self.headline(), 30, theme.TEXT, surface.width, midtop=(surface.width / 2, 8)
        )
        for side, game in enumerate(self.riddle.games):
            title, is_person = ("Left", "Right")[side], side == self.riddle.person
            if self.vote is not None:
                title = self.riddle.pupil if is_person else "The twin"
            look = Look(face="twin" if self.vote is not None and not is_person else "")
            area = stage(surface, side, 2)
            area.top, area.height = round(area.top + 44 * scale), round(area.height - 48 * scale)
            draw_match(surface, area, Match.replaying(game, self._position), title, "", look)
