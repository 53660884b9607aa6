"""A person plays."""

from functools import partial

import pygame

from app.context import Activity, Context
from app.drawing.card import Card
from app.drawing.match_view import draw_match, ending_title, stage
from app.play.controllers import HumanController
from app.screens.live import HOW_TO_START, Live
from app.widgets.buttons import Button
from data.games import ALONE


class Play(Live):
    def __init__(self, context: Context) -> None:
        super().__init__(context, [HumanController(context, ALONE)])

    def restart(self) -> None:
        super().restart()
        self.match, self._before = self.people[0].match, self.context.preferences.person

    def buttons(self) -> list[Button]:
        def going_to(key: int, text: str, activity: Activity) -> Button:
            return Button(chr(key).upper(), text, (key,), partial(self.context.go_to, activity))

        # Not a key that steers: someone who has just crashed is still pressing those.
        onward = [
            going_to(pygame.K_t, "Today's board", Activity.DAILY),
            going_to(pygame.K_g, "My progress", Activity.PROGRESS),
        ]
        return [
            *self.game_buttons("Play again"),
            self.speed_button(),
            self.sound_button(),
            *onward * self.over,
            self.back_button("Menu"),
        ]

    def draw(self, surface: pygame.Surface) -> None:
        match, person, preferences = self.match, self.people[0], self.context.preferences
        speed = person.slowest_speed or self.speed_name
        before = self._before.best(match.rules.size, speed)
        note = f"best {max(before, match.score)}"
        note += " · not recording" * (not preferences["recording"])
        self.frames = [draw_match(surface, stage(surface), match, person.name, note)]
        verdict = f"Your best on {speed} is {before}." * bool(before)
        verdict = f"A new best on {speed}!" if match.score > before else verdict
        if (earlier := self._before.earlier_best(match.rules.size)) > match.score:
            verdict = f"Your best, at an unknown speed, is {earlier}."
        ended = Card(ending_title(match.result), f"You scored {match.score}. {verdict}".strip())
        self.draw_cards(surface, Card("Ready", HOW_TO_START), ended)
