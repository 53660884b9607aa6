"""A person and their twin, side by side."""

from dataclasses import replace
from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.match_view import draw_match
from app.drawing.text import write
from app.play.match import Match
from app.screens.clone_me.likeness import Likeness, traits_of
from app.screens.common.screen import Screen
from app.screens.race.race import start_race
from app.services.cloning import Cloned
from app.services.roster import Listed
from app.services.settings.options import SPEED
from app.services.settings.speeds import moves_a_second
from app.widgets.buttons import ENTER_KEYS, Button

_MOVES_OF_REST = 10  # Before a game is shown again.


class Meeting(Screen):
    def __init__(self, context: Context, cloned: Cloned) -> None:
        super().__init__(context)
        self.cloned, self.position = cloned, 0.0
        self.habit = max(traits_of(cloned.twin), key=lambda trait: trait.surprise).sentence

    def buttons(self) -> list[Button]:
        def race() -> Screen:
            return start_race(self.context, Listed.of(self.cloned.twin.model))

        figures = partial(Likeness, self.context, self.cloned)
        return [
            Button("Enter", "Race my twin", ENTER_KEYS, self.replacer(race)),
            Button("F", "The figures", (pygame.K_f,), self.opener(figures)),
            self.back_button("Next steps"),
        ]

    def update(self, seconds: float) -> None:
        self.position += min(seconds, 0.05) * moves_a_second(self.context.options[SPEED], 0)

    def draw(self, surface: pygame.Surface) -> None:
        scale, look = theme.scale_of(surface), self.context.people.present.look
        write(surface, "Meet your twin", 36, center=(surface.width / 2, 52 * scale))
        place = surface.width / 2, 104 * scale
        write(surface, self.habit, 26, theme.GOLD, 1020 * scale, center=place)
        sides = ("You", look, 70), ("Your twin", replace(look, face="twin"), 570)
        for game, (title, own_look, left) in zip(self.cloned.games, sides, strict=True):
            match = Match.replaying(game, self.position % (len(game) + _MOVES_OF_REST))
            area = theme.column(surface, top=192, width=460, left=left)
            area.height = min(area.height, area.width)
            draw_match(surface, area, match, title, "", own_look)
