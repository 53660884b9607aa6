"""A person plays."""

from functools import partial

import pygame

from app.context import Activity, Context
from app.drawing.banner import Banner
from app.drawing.match_view import draw_match, ending_title, stage
from app.play.controllers import HumanController
from app.play.moments import Moment
from app.screens.play.live import HOW_TO_START, Live
from app.services.settings.options import RECORDING
from app.widgets.buttons import Button
from data.games import ALONE
from snake_engine.rules import Result


class Play(Live):
    def __init__(self, context: Context) -> None:
        super().__init__(context, [HumanController(context, ALONE)])

    def restart(self) -> None:
        super().restart()
        self.match, self._before = self.people[0].match, self.context.people.present

    def move(self, glide: float) -> None:
        super().move(glide)
        best = self._before.best(self.match.rules.board, self.people[0].slowest_speed)
        if best and self.match.score == best + 1 and self.match.result == Result.FOOD:
            self.match.cheer(Moment.NEW_BEST)
            self.context.sound(Moment.NEW_BEST)

    def buttons(self) -> list[Button]:
        def going_to(key: int, text: str, activity: Activity) -> Button:
            return Button(chr(key).upper(), text, (key,), partial(self.context.go_to, activity))

        buttons = [*self.game_buttons("Play again"), self.speed_button()]
        if self.over:  # With no key that steers: someone who has just crashed still presses those.
            buttons.append(going_to(pygame.K_t, "Today's board", Activity.DAILY))
            buttons.append(going_to(pygame.K_g, "My progress", Activity.PROGRESS))
        return [*buttons, self.sound_button(), self.back_button("Menu")]

    def draw(self, surface: pygame.Surface) -> None:
        match, person = self.match, self.people[0]
        speed = person.slowest_speed or self.speed_name
        before = self._before.best(match.rules.board, speed)
        note = f"best {max(before, match.score)}"
        if not self.context.options[RECORDING]:
            note += " · not recording"
        self.frames = [draw_match(surface, stage(surface), match, person.name, note, person.look)]
        earlier = self._before.earlier_best(match.rules.board)
        if earlier > match.score and not before:
            verdict = f"Your best, at an unknown speed, is {earlier}."
        elif match.score > before:
            verdict = f"A new best on {speed}!"
        else:
            verdict = f"Your best on {speed} is {before}." if before else ""
        ended = Banner(ending_title(match.result), f"You scored {match.score}. {verdict}".strip())
        self.draw_banners(surface, Banner("Ready", HOW_TO_START), ended)
