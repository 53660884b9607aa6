"""Chooses who races whom."""

from functools import partial

from app.context import Context
from app.screens.loading import Loading
from app.screens.race import Race
from app.screens.screen import ListScreen
from app.services.roster import Listed
from app.widgets.buttons import Button
from app.widgets.list_view import Item, option


def start_race(context: Context, rival: Listed, stand_in: Listed | None = None) -> Loading:
    return Loading(context, partial(Race, context, rival, stand_in), "This race cannot start")


class RaceSetup(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stand_in: Listed | None = None

    def heading(self) -> tuple[str, str]:
        rules = "The same food and the same speed. A snake that crashes keeps its score."
        return "Race an AI", rules

    def items(self) -> list[Item]:
        preferences, ladder = self.context.preferences, self.context.roster.ladder
        others = [each for each in self.context.roster.everyone if each not in ladder]
        racer = self._stand_in.title if self._stand_in else preferences.person.name
        seconds = f"{preferences['race_seconds']} s"
        return [
            *(self._opponent(f"Level {rung + 1}: ", each) for rung, each in enumerate(ladder)),
            option("On the left", racer, self._next_racer, "You, or an AI in your place"),
            option("Time", seconds, partial(preferences.step, "race_seconds")),
            *(self._opponent("Against ", each) for each in others),
        ]

    def more_buttons(self) -> list[Button]:
        return [self.speed_button(), self.board_button()]

    def _opponent(self, prefix: str, rival: Listed) -> Item:
        def start() -> None:
            self.open(start_race(self.context, rival, self._stand_in))

        beaten = rival.title in self.context.preferences.person.beaten
        return Item(prefix + rival.title, start, rival.about, "beaten" * beaten)

    def _next_racer(self, by: int) -> None:
        racers = [None, *self.context.roster.everyone]
        now = racers.index(self._stand_in) if self._stand_in in racers else 0
        self._stand_in = racers[(now + by) % len(racers)]
