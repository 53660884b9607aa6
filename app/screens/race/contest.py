"""Two snakes race for food on two boards, with one seed and one speed."""

import math
import time
from dataclasses import replace

import pygame

from app.drawing import theme
from app.drawing.arrows import draw_move
from app.drawing.banner import Banner
from app.drawing.match_view import draw_match, ending_title, stage
from app.drawing.text import write
from app.play.moments import Moment
from app.play.thoughts import thoughts_of
from app.screens.play.live import Live
from app.services.looks import RIVAL
from app.services.settings.options import NO_CLOCK, RACE_SECONDS, THOUGHTS
from app.widgets.buttons import Button
from models.learned import LearnedPlayer
from snake_engine.boards import Boards

# Seconds of each frame that go on moves, while fast-forwarding and while skipping.
_HURRY_BUDGET, _SKIP_BUDGET = 0.002, 0.012
_HURRY_AFTER = 0.6  # Seconds in which the last person's crash is seen.


class Contest(Live):
    """The clock runs by the moves, so a slow computer takes none away from anyone."""

    def restart(self) -> None:
        super().restart()
        seconds = self.context.options[RACE_SECONDS]
        self.seconds_left = math.inf if seconds == NO_CLOCK else float(seconds)
        self._skipping = False

    @property
    def over(self) -> bool:
        return self.seconds_left <= 1e-6 or super().over

    @property
    def lead(self) -> int:
        return self.controllers[0].match.score - self.controllers[1].match.score

    @property
    def _seconds_of_hurry(self) -> float:
        """Since fast-forwarding began. Negative until then."""
        ends = [each.match.since_end if each.match.over else 0 for each in self.people]
        return min(ends, default=0) - _HURRY_AFTER

    def move(self, glide: float) -> None:
        self.seconds_left -= 1 / self.speed
        super().move(glide)
        if self.over:
            self.finish()
            winner = self.controllers[0 if self.lead > 0 else 1].match
            if self.lead and winner.moment is not Moment.VICTORY:
                winner.cheer(Moment.VICTORY)

    def update(self, seconds: float) -> None:
        if self._skipping:
            self._rush(math.inf, _SKIP_BUDGET)
        elif self._seconds_of_hurry > 0 and not self.paused:
            self._rush(4 ** min(self._seconds_of_hurry, 10), _HURRY_BUDGET)
        super().update(seconds)

    def _rush(self, moves: float, budget: float) -> None:
        deadline = time.perf_counter() + budget
        while moves >= 1 and not self.over and time.perf_counter() < deadline:
            self.move(glide=1)
            moves -= 1

    def _skip(self) -> None:
        self._skipping, self.paused = True, False

    def buttons(self) -> list[Button]:
        buttons = self.game_buttons("Race again")
        if not self.over and not self.steers:
            buttons.append(Button("F", "Skip to the finish", (pygame.K_f,), self._skip))
        if any(each.learned for each in self.controllers):
            buttons.append(self.thoughts_button())
        return [*buttons, self.back_button()]

    def draw_boards(self, surface: pygame.Surface) -> None:
        self.frames, scale = [], theme.scale_of(surface)
        for part, controller in enumerate(self.controllers):
            match, look = controller.match, controller.look
            if part and look == self.controllers[0].look:
                look = replace(look, colour=RIVAL)
            note = ending_title(match.result) if match.over else ""
            area = stage(surface, part, 2).move(0, 10 * scale)
            area.height -= round(30 * scale)  # Room for the thoughts.
            self.frames.append(draw_match(surface, area, match, controller.name, note, look))
            if controller.learned and self.context.options[THOUGHTS] and not match.over:
                _draw_thoughts(surface, self.frames[-1], controller.learned, match.boards)
        place = surface.width / 2, self.frames[0].top - 66 * scale
        if self._seconds_of_hurry > 0 and not self.over:
            write(surface, "Fast-forwarding", 24, theme.ACCENT, center=place)
        elif self.seconds_left == math.inf:
            write(surface, "No clock", 24, theme.MUTED, center=place)
        else:
            left = max(0, math.ceil(self.seconds_left - 1e-6))
            colour = theme.FOOD if left <= 10 else theme.TEXT
            write(surface, f"{left // 60}:{left % 60:02}", 34, colour, center=place)

    def verdict(self) -> Banner:
        low, high = sorted(each.match.score for each in self.controllers)
        winner = self.controllers[0 if self.lead >= 0 else 1]
        is_the_only_person = len(self.people) == 1 and winner is self.people[0]
        title = "You win!" if is_the_only_person else f"{winner.name} wins"
        return Banner(title if self.lead else "A draw", f"{high} to {low}")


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
            draw_move(surface, board, boards, thought.direction, theme.TEXT)
