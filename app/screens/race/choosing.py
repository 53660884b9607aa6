"""Chooses a race: a rung of the ladder, today's board, a friend, or any two AIs."""

from datetime import date
from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.snake_view import draw_portrait
from app.drawing.text import draw_panel, write_wrapped
from app.screens.boards.picker import board_button
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, TwoLists, draw_heading
from app.screens.race.daily import Daily
from app.screens.race.duel import choose_second_person
from app.screens.race.race import start_race
from app.services.daily import TODAYS_BOARD, TODAYS_MAZE, Challenge
from app.services.ladder import Ladder, Rung
from app.services.roster import Listed
from app.services.settings.options import NO_CLOCK, RACE_SECONDS
from app.services.threads import in_thread
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item, option


class RaceSetup(TwoLists):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Form(pitch=58), Form())
        self._ladder = self._measured = Ladder.chosen(context.options, context.roster)
        self._measuring = in_thread(self._ladder.measured)
        self.rungs = self._ladder.unmeasured()
        beaten = [at + 1 for at, rung in enumerate(self.rungs[:-1]) if self._is_beaten(rung)]
        self.forms[0].index = max(beaten, default=0)

    def _is_beaten(self, rung: Rung) -> bool:
        return self._ladder.was_beaten(rung.rival, self.context.people.present)

    def update(self, seconds: float) -> None:
        self._ladder = Ladder.chosen(self.context.options, self.context.roster)
        if self._measuring.done() and self._measured != self._ladder:  # One at a time.
            self._measured, self._measuring = self._ladder, in_thread(self._ladder.measured)
        ready = self._measuring.done() and self._measured == self._ladder
        form, before = self.forms[0], self.rungs
        waiting = [rung._replace(strength=None) for rung in before[:-1]]
        self.rungs = self._measuring.result() if ready else waiting + self._ladder.unmeasured()[-1:]
        keys, selected = [rung.rival.key for rung in self.rungs], before[form.index].rival.key
        form.index = keys.index(selected) if selected in keys else min(form.index, len(keys) - 1)

    def _rung(self, rung: Rung) -> Item:
        title = f"Level {rung.level}: {rung.rival.title}" if rung.level else rung.rival.title
        note = "" if rung.strength is None else f"eats about {rung.strength:.0f}"
        if note and rung.rival.score_was_fitted:
            note += ", fitted"
        start = self.opener(start_race, self.context, rung.rival)
        look, is_beaten = self.context.roster.look_of(rung.rival), self._is_beaten(rung)
        return Item(title, start, note=note, ticked=is_beaten, lit=not rung.level, look=look)

    def _daily(self, challenge: Challenge, about: str) -> Item:
        start = self.opener(Loading, self.context, partial(Daily, self.context, challenge))
        standing = challenge.standing(self.context.people.present, date.today())
        return Item(challenge.title, start, about, standing)

    def _other_races(self) -> list[Item]:
        context = self.context
        return [
            self._daily(TODAYS_BOARD, "The same food for everyone, with no clock"),
            self._daily(TODAYS_MAZE, "The same walls too, and new ones each day"),
            Item(
                "Two people",
                self.opener(choose_second_person, context),
                "On one keyboard, or two gamepads",
            ),
            Item("Any AI", self.opener(AnyRace, context), "Race one, or watch two race"),
        ]

    def buttons(self) -> list[Button]:
        return [
            self.enter_button("Race"),
            self.clock_button(),
            self.speed_button(),
            board_button(self),
            self.back_button(),
        ]

    def draw(self, surface: pygame.Surface) -> None:
        timed = self.context.options[RACE_SECONDS] != NO_CLOCK
        detail = "Most food in the time wins." if timed else "With no clock, surviving counts."
        draw_heading(surface, theme.column(surface, top=130, width=1020), "Race", detail)
        left = theme.column(surface, top=130, width=540, left=40)
        right = theme.column(surface, top=130, width=450, left=610)
        self.forms[0].draw(surface, left, [*map(self._rung, self.rungs)], lit=self.side == 0)
        self.forms[1].draw(surface, right, self._other_races(), lit=self.side == 1)
        if self.side == 0:
            rival, scale = self.rungs[self.forms[0].index].rival, theme.scale_of(surface)
            about = pygame.Rect(right.left, right.top + 308 * scale, right.width, 208 * scale)
            inner = draw_panel(surface, about, rival.title)
            picture = pygame.Rect(0, 0, 240 * scale, 116 * scale)
            picture.midbottom = inner.midbottom
            draw_portrait(surface, picture, self.context.roster.look_of(rival))
            write_wrapped(surface, rival.about, 16, theme.MUTED, inner.width, inner.topleft)


class AnyRace(ListScreen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stand_in: Listed | None = None

    def heading(self) -> tuple[str, str]:
        return "Race any AI", "Other people's clones are here too."

    def items(self) -> list[Item]:
        context, stand_in = self.context, self._stand_in
        racer = stand_in.title if stand_in else context.people.present.name
        return [
            option("On the left", racer, self._next_racer, "You, or an AI in your place"),
            *(
                Item(
                    f"Against {each.title}",
                    self.opener(start_race, context, each, stand_in),
                    each.about,
                    look=context.roster.look_of(each),
                )
                for each in context.roster.everyone
            ),
        ]

    def more_buttons(self) -> list[Button]:
        return [self.clock_button(), self.speed_button(), board_button(self)]

    def _next_racer(self, by: int) -> None:
        racers = [None, *self.context.roster.everyone]
        now = racers.index(self._stand_in) if self._stand_in in racers else 0
        self._stand_in = racers[(now + by) % len(racers)]
