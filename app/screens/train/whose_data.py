"""Each person's share of the examples, and their habits beside the latest model's."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.screens.common.files import pick_files
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen, draw_heading
from app.services.lab.bench import Bench
from app.services.lab.people import Teacher
from app.widgets.list_view import Form, Item, option
from data.people import key_of
from plumbing.words import count
from training.imitation.likeness import HABITS, Habits

_SHOWN = {"turns": "turns", "left": "left", "doubles": "doubles", "edge": "by a wall"}
_COLUMNS = ("share", *_SHOWN.values())


def _cells(share: str, habits: Habits) -> tuple[str, ...]:
    return share, *(HABITS[name].spell(habits[name]) for name in _SHOWN)


class WhoseData(ListScreen):
    """It reads games, so it is built in a thread."""

    enter_text = "Tick"

    def __init__(self, context: Context, bench: Bench) -> None:
        super().__init__(context)
        self._bench, self.form = bench, Form(pitch=68)
        self._teachers = bench.gather().teachers
        self._habits = {each.key: each.habits for each in self._teachers}  # Too slow for a frame.

    def heading(self) -> tuple[str, str]:
        return "Whose data", "The shares are of the latest model's examples. Who is it most like?"

    def use_files(self, files: Sequence[Path]) -> Screen | None:
        if self._bench.classroom:
            return None
        self._bench.files = [*dict.fromkeys([*self._bench.files, *files])]
        self.close()
        return Loading(self.context, partial(WhoseData, self.context, self._bench))

    def _row(self, teacher: Teacher, examples: dict[str, int]) -> Item:
        own = sum(examples.get(key, 0) for key in set(map(key_of, teacher.records)))
        share = own / sum(examples.values()) if examples else None
        return Item(
            teacher.name,
            partial(self._bench.flip, teacher),
            count(sum(map(len, teacher.records)), "move"),
            ticked=self._bench.is_ticked(teacher),
            group="Habits",
            cells=_cells("-" if share is None else f"{share:.0%}", self._habits[teacher.key]),
            columns=_COLUMNS,
            share=share,
        )

    def _which_ai(self) -> Item:
        plan = self._bench.imitator
        choices = [None, *((each.key, each.title) for each in self.context.roster.everyone)]
        now = choices.index(plan.ai) if plan.ai in choices else 0

        def step(by: int) -> None:
            plan.ai = choices[(now + by) % len(choices)]

        about = "In place of these games. It corrects its pupil too"
        return option("Copy an AI", plan.ai[1] if plan.ai else "No", step, about)

    def items(self) -> list[Item]:
        bench, plan, rows = self._bench, self._bench.imitator, []
        latest = next((run.trained for run in bench.imitator_runs.runs), None)
        if latest:
            cells = _cells("", latest.figures.habits.clone)
            model = Item("The latest model", lambda: None, lit=True, group="Habits", cells=cells)
            rows.append(replace(model, columns=_COLUMNS))
        rows += [self._row(each, latest.examples if latest else {}) for each in self._teachers]
        flip = partial(setattr, plan, "equal_people", not plan.equal_people)
        about = "However much each has played"
        more = [Item("Weigh them equally", flip, about, ticked=plan.equal_people)]
        if not bench.classroom:
            add = self.opener(pick_files, self.context, [], self.use_files)
            more += Item("Add files", add, "Games that others have exported"), self._which_ai()
        return rows + [replace(each, group="More") for each in more]

    def draw(self, surface: pygame.Surface) -> None:
        area = theme.column(surface, top=120, width=900)
        draw_heading(surface, area, *self.heading())
        self.form.draw(surface, area, self.items())
