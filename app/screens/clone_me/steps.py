"""The three steps in which a person raises an AI, and its score after each."""

from dataclasses import replace
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.steps_chart import Stage, draw_steps
from app.screens.clone_me.coaching import ROUND, save_clone
from app.screens.clone_me.meeting import Meeting
from app.screens.clone_me.practice import Practice
from app.screens.clone_me.watching import watch_next_game
from app.screens.common.dialogs import Choice
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen, draw_heading
from app.screens.race.race import start_race
from app.screens.train.installing import with_torch
from app.services.cloning import Cloned
from app.services.coaching import Coaching
from app.services.practice import Champion, PracticePlan
from app.services.roster import Listed
from app.services.selectors import Selector
from app.services.settings.options import RECORDING
from app.widgets.list_view import Form, Item, option
from data.mazes import title_of
from plumbing.words import count

_COACH, _PRACTISE = 1, 2  # Their rows.


class Steps(ListScreen):
    animated = True

    def __init__(self, context: Context, cloned: Cloned) -> None:
        super().__init__(context)
        self.cloned, self.clone, self.plan = cloned, cloned.clone, PracticePlan()
        self.champion, self._person = cloned.champion, context.people.present
        self._coaching: Coaching | None = None
        self.form, self._suggested = Form(pitch=62), 0

    def heading(self) -> tuple[str, str]:
        return "Clone me", "Raise your own AI. It knows only what you and its practice teach it."

    @property
    def _rescues(self) -> int:
        return self.clone.coached.rescues if self.clone.coached else 0

    @property
    def _next_row(self) -> int:
        if self.champion:
            return len(self._steps())
        return _COACH if self._rescues < ROUND else _PRACTISE

    def items(self) -> list[Item]:
        models = {"twin": self.cloned.twin.model, "clone": self.clone.model}
        if self.champion:
            models = {"champion": self.champion.model} | models
        return [*self._steps(), *(self._race(role, path) for role, path in models.items())]

    def _steps(self) -> list[Item]:
        return [
            Item(
                "1  Learn from my games",
                self.opener(Meeting, self.context, self.cloned),
                "See how like you your twin is",
                count(self.cloned.twin.games_kept, "game"),
            ),
            Item(
                "2  Coach",
                self.opener(self._coach),
                "Steer your clone out of trouble, and it learns from you",
                count(self._rescues, "rescue") if self._rescues else "",
            ),
            Item(
                "3  Practise",
                self.opener(with_torch, self.context, self._practise),
                "Your twin learns from rewards, and becomes your champion",
                "again" if self.champion else "",
            ),
            _option(self.plan.likeness),
            _option(self.plan.minutes),
        ]

    def _race(self, role: str, path: Path) -> Item:
        race = self.opener(start_race, self.context, Listed.of(path))
        return Item(
            f"Race my {role}", race, group="Try them", look=replace(self._person.look, face=role)
        )

    def _coach(self) -> Screen:
        context = self.context

        def begin() -> Screen:
            self._coaching = self._coaching or Coaching(context.people, context.scores)
            return watch_next_game(context, self._coaching)

        def record() -> Screen:
            context.options.set(RECORDING, True)
            return self._coach()

        if context.options[RECORDING]:
            return Loading(context, begin, "Coaching cannot start")
        answers = Item("Turn recording on", record), Item("Back", lambda: None)
        detail = "Your clone can learn only from rescues that are recorded."
        return Choice(context, "Recording is off", detail, answers)

    def _practise(self) -> Screen:
        def note_champion() -> None:
            self.champion = Champion.of(self._person.player_id)

        return Practice(self.context, self.cloned.twin, self.plan, note_champion)

    def update(self, seconds: float) -> None:
        if self._coaching:
            save_clone(self.context, self._coaching)
            self.clone = self._coaching.figures or self.clone
        if self._suggested != self._next_row:
            self.form.index = self._suggested = self._next_row

    def stages(self) -> list[Stage]:
        clone, coached, champion = self.clone, self.clone.coached, self.champion
        from_games = coached.without if coached else clone.evaluation
        stages = [
            Stage("1  Your clone, from your games", from_games.mean_score),
            Stage("2  Your clone, after coaching", remark="Not coached yet."),
            Stage("3  Your champion, after practice", remark="No practice yet."),
        ]
        if coached:
            stages[1] = Stage(stages[1].title, clone.evaluation.mean_score, coached.verdict)
        if champion:
            remark = f"It fills the board in {champion.win_rate:.0%} of its games."
            stages[2] = Stage(stages[2].title, champion.mean_score, remark)
        if champion and champion.board != clone.board:
            stages[2] = Stage(
                stages[2].title, remark=f"It practised on {title_of(champion.board)}."
            )
        return stages

    def draw(self, surface: pygame.Surface) -> None:
        draw_heading(surface, theme.column(surface, top=116, width=1020), *self.heading())
        self.form.draw(surface, theme.column(surface, top=116, width=500, left=40), self.items())
        chart, clone = theme.column(surface, top=116, width=500, left=560), self.clone
        chart.height -= round(6 * theme.scale_of(surface))
        yardsticks = [
            Stage("You", clone.teachers.mean_score),
            Stage("Greedy (scripted)", clone.greedy.mean_score),
        ]
        draw_steps(
            surface, chart, f"Mean score on {title_of(clone.board)}", self.stages(), yardsticks
        )


def _option[Value](selector: Selector[Value]) -> Item:
    chosen = selector.chosen
    return option(f"     {selector.title}", chosen.title, selector.step, f"       {chosen.about}")
