"""A champion practises, with its habits beside its person's."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import override

import pygame

from app.context import Context
from app.drawing.curve import draw_curve
from app.drawing.habit_bars import draw_habit
from app.drawing.text import draw_panel, split_off_bottom
from app.screens.race.race import start_race
from app.screens.train.learning import Learning
from app.services.jobs import Job
from app.services.practice import PracticePlan, habits_of, practise
from app.services.roster import Listed
from app.services.threads import in_thread
from app.services.training import DqnUpdate
from app.widgets.buttons import ENTER_KEYS, Button
from models.learned import LearnedPlayer
from snake_engine.rules import Rules
from training.imitation.figures import Figures
from training.imitation.likeness import EARLY_SCORE, HABITS, Habits

_SHOWN = "turns", "left", "doubles"


class Practice(Learning):
    """Nothing is kept until the end, so leaving early costs nobody their earlier champion."""

    def __init__(
        self, context: Context, twin: Figures, plan: PracticePlan, on_done: Callable[[], object]
    ) -> None:
        self._person, minutes = context.people.present, plan.minutes.value
        job = Job(practise, self._person, twin.model, plan.likeness.value, minutes)
        super().__init__(context, job, minutes)
        self.look = replace(self._person.look, face="champion")
        self._own_habits, self._on_done = twin.habits.teachers, on_done
        self.habits: Habits = dict.fromkeys(HABITS)
        self._measured: LearnedPlayer | None = None
        self._measuring: Future[Habits] | None = None

    @override
    def buttons(self) -> list[Button]:
        if not (outcome := self.dqn.outcome):
            return [self.back_button("Cancel")]
        race = self.replacer(start_race, self.context, Listed.of(outcome.model))
        return [Button("Enter", "Race my champion", ENTER_KEYS, race), self.back_button()]

    @override
    def update(self, seconds: float) -> None:
        was_done = self.dqn.outcome
        super().update(seconds)
        if (outcome := self.dqn.outcome) and not was_done:
            self.context.people.note_clones(self._person.player_id, [outcome.model.stem], [])
            self._on_done()
        if self._measuring and self._measuring.done():
            self.habits, self._measuring = self._measuring.result(), None
        if (player := self.dqn.player) and player is not self._measured and not self._measuring:
            self._measured, self._measuring = player, in_thread(partial(habits_of, player))

    @override
    def status(self, latest: DqnUpdate) -> str:
        if self.dqn.outcome or latest.share_done == 1:
            return super().status(latest)
        return (
            f"{latest.share_done:.0%} done. It began as your twin. It is rewarded for food and "
            "for staying alive, and paid for moving as you would."
        )

    @override
    def draw_chart(
        self, surface: pygame.Surface, area: pygame.Rect, latest: DqnUpdate, rules: Rules
    ) -> None:
        curve, habits = split_off_bottom(surface, area, 212)
        draw_curve(surface, curve, latest.curve, rules.top_score)
        rows = draw_panel(surface, habits, f"Its habits and yours, up to a score of {EARLY_SCORE}")
        for number, name in enumerate(_SHOWN):
            habit, values = HABITS[name], {"you": self._own_habits[name], "it": self.habits[name]}
            bars = {who: (value or 0, habit.spell(value)) for who, value in values.items()}
            row = rows.move(0, number * rows.height / len(_SHOWN))
            draw_habit(surface, row, habit.title.capitalize(), bars, size=14)
