"""Two snakes race for food on two boards, with one seed and one speed."""

import math
import time

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.insight import outline_move
from app.drawing.match_view import draw_match, draw_message, ending_title, stage
from app.drawing.text import write
from app.play.controllers import AiController, HumanController
from app.play.thoughts import thoughts_of
from app.screens.live import HOW_TO_RESUME, HOW_TO_START, Live
from app.services.roster import Listed
from app.widgets.buttons import Button
from data.games import RACE
from models.learned import LearnedPlayer
from snake_engine.boards import Boards
from snake_engine.rules import Result

_FRAME_BUDGET = 0.012  # Seconds of skipping in a frame.


class Race(Live):
    """The clock runs by the moves, so a slow computer takes none away from anyone."""

    def __init__(self, context: Context, rival: Listed, stand_in: Listed | None = None) -> None:
        """A `stand_in` takes the person's place."""
        first = AiController(context, stand_in) if stand_in else HumanController(context, RACE)
        self._rival = rival
        super().__init__(context, [first, AiController(context, rival)])

    def restart(self) -> None:
        super().restart()
        self.seconds_left = float(self.context.preferences["race_seconds"])
        self._skipping = False

    @property
    def over(self) -> bool:
        return self.seconds_left <= 1e-6 or super().over

    @property
    def lead(self) -> int:
        return self.controllers[0].match.score - self.controllers[1].match.score

    def move(self, glide: float) -> None:
        self.seconds_left -= 1 / self.speed
        super().move(glide)
        if self.over and self.person:
            self.person.finish()
            if self.lead > 0:
                self.context.preferences.note_victory(self._rival.title)
                self.context.sound(Result.WIN)

    def update(self, seconds: float) -> None:
        deadline = time.perf_counter() + _FRAME_BUDGET
        while self._skipping and not self.over and time.perf_counter() < deadline:
            self.move(glide=1)
        super().update(seconds)

    def _skip(self) -> None:
        self._skipping, self.paused = True, False

    def buttons(self) -> list[Button]:
        buttons = self.game_buttons("Race again")
        if not self.over and (not self.person or self.person.match.over):
            buttons.append(Button("F", "Skip to the finish", (pygame.K_f,), self._skip))
        if any(each.learned for each in self.controllers):
            buttons.append(self.thoughts_button())
        return [*buttons, self.back_button()]

    def draw(self, surface: pygame.Surface) -> None:
        boards = []
        for part, skin in enumerate((theme.OWN_SKIN, theme.RIVAL_SKIN)):
            controller = self.controllers[part]
            match = controller.match
            note = ending_title(match.result) if match.over else ""
            area = stage(surface, part, 2).move(0, 10 * theme.scale_of(surface))
            area.height -= round(30 * theme.scale_of(surface))  # Room for the thoughts.
            boards.append(draw_match(surface, area, match, controller.name, note, skin))
            if controller.learned and self.context.preferences["thoughts"] and not match.over:
                _draw_thoughts(surface, boards[-1], controller.learned, match.boards)
        self._draw_clock(surface, boards[0].union(boards[1]))
        match = self.controllers[0].match
        if self.over:
            draw_message(surface, boards[0].union(boards[1]), match, *self._verdict())
        elif self.paused:
            how = HOW_TO_RESUME if self.person else "Press Space to go on"
            draw_message(surface, boards[0], match, "Paused", how)
        elif not self.started:
            draw_message(surface, boards[0], match, "Most food wins", HOW_TO_START)

    def _draw_clock(self, surface: pygame.Surface, boards: pygame.Rect) -> None:
        scale, left = theme.scale_of(surface), max(0, math.ceil(self.seconds_left - 1e-6))
        colour = theme.FOOD if left <= 10 else theme.TEXT
        place = boards.centerx, boards.top - 66 * scale
        write(surface, f"{left // 60}:{left % 60:02}", 34, colour, center=place)

    def _verdict(self) -> tuple[str, str]:
        low, high = sorted(each.match.score for each in self.controllers)
        winner = self.controllers[self.lead < 0]
        title = "You win!" if winner is self.person else f"{winner.name} wins"
        return title if self.lead else "A draw", f"{high} to {low}"


def _draw_thoughts(
    surface: pygame.Surface, board: pygame.Rect, model: LearnedPlayer, boards: Boards
) -> None:
    thoughts, y = thoughts_of(model, boards), board.bottom + 6 * theme.scale_of(surface)
    for at, thought in enumerate(thoughts):
        ink, x = theme.TEXT if thought.highest else theme.MUTED, (at + 0.5) / len(thoughts)
        write(
            surface, f"{thought.move}: {thought.text}", 14, ink, midtop=(board.x + x * board.w, y)
        )
        if thought.highest:
            outline_move(surface, board, boards, thought.direction, theme.TEXT)
