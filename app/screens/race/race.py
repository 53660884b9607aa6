"""A race against an AI."""

from dataclasses import replace
from functools import partial

import pygame

from app.context import Activity, Context
from app.drawing.banner import Banner
from app.play.controllers import AiController, HumanController
from app.play.moments import Moment
from app.screens.common.loading import Loading
from app.screens.play.live import HOW_TO_START
from app.screens.race.contest import Contest
from app.services.ladder import Ladder
from app.services.roster import Listed
from app.widgets.buttons import ENTER_KEYS, Button
from data.games import RACE

_FAILURE = "This race cannot start"


def start_race(context: Context, rival: Listed, stand_in: Listed | None = None) -> Loading:
    return Loading(context, partial(Race, context, rival, stand_in), _FAILURE)


class Race(Contest):
    def __init__(self, context: Context, rival: Listed, stand_in: Listed | None = None) -> None:
        """A `stand_in` takes the person's place."""
        first = AiController(context, stand_in) if stand_in else HumanController(context, RACE)
        self._rival, self._ladder = rival, Ladder.chosen(context.options, context.roster)
        super().__init__(context, [first, AiController(context, rival)])

    def restart(self) -> None:
        super().restart()
        self._won = False

    def move(self, glide: float) -> None:
        super().move(glide)
        settled = self.over or self.controllers[1].match.over  # They may leave before the end.
        if self.people and settled and self.lead > 0 and not self._won:
            self._won = True
            self.context.scores.note_victory(
                self.people[0].player_id, self._rival.name, timed=self._ladder.is_timed
            )
            self.context.sound(Moment.VICTORY)
            self.people[0].match.cheer(Moment.VICTORY)

    def verdict(self) -> Banner:
        level = next(
            (at for at, each in enumerate(self._ladder.levels, 1) if each.key == self._rival.key),
            None,
        )
        banner = super().verdict()
        return replace(banner, title=f"You beat level {level}!") if self._won and level else banner

    def next_step(self) -> Button | None:
        def climb() -> None:
            def race() -> Race:
                return Race(self.context, self._ladder.above(self._rival))

            self.give_way_to(Loading(self.context, race, _FAILURE))

        if not self._won:
            return super().next_step()
        if self._ladder.leads_on_from(self._rival):
            return Button("Enter", "Next level", ENTER_KEYS, climb)
        choose = partial(self.context.go_to, Activity.RACE)
        return super().next_step() or Button("Enter", "Choose a race", ENTER_KEYS, choose)

    def draw(self, surface: pygame.Surface) -> None:
        self.draw_boards(surface)
        self.draw_banners(surface, Banner("Most food wins", HOW_TO_START), self.verdict())
