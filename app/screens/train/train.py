"""The lab: change one thing on the left, press once, and see the new run beside the last few."""

import re
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.ledger import in_words
from app.drawing.text import write_wrapped
from app.screens.ais.watch import start_watching
from app.screens.boards.picker import board_item
from app.screens.common.dialogs import Choice, Rows, suggest_playing
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen, TwoLists, draw_heading
from app.screens.common.working import Working
from app.screens.train.ages import show_ages
from app.screens.train.depth import Depth
from app.screens.train.inside import Inside
from app.screens.train.installing import with_torch
from app.screens.train.learning import carry_on, start_learning
from app.screens.train.report import Report
from app.screens.train.rewards import Rewards
from app.screens.train.sight import Sight
from app.screens.train.whose_data import WhoseData
from app.services.jobs import Job
from app.services.lab.bench import Bench, DqnRun, ImitatorRun, warm_up
from app.services.lab.plans import Learner
from app.services.roster import Listed
from app.services.threads import in_thread
from app.services.training import train_imitator
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item, row_for
from data.classes.classroom import Classroom
from plumbing.errors import InputError, describe
from plumbing.words import count
from training.dqn.run_folder import RunFolder

_NO_RUNS = "Press T to train. Then change one thing, and train again. The runs appear here."


def train_on_own_games(context: Context, learner: Learner) -> Screen:
    context.bench.learner.pick(learner)
    context.bench.imitator.ai = None
    return Train(context)


def _title_of(run: Path) -> str:
    return re.sub(r"^dqn-(\d+)$", r"DQN \1", run.name)


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"


class Train(TwoLists):
    def __init__(self, context: Context, classroom: Classroom | None = None) -> None:
        super().__init__(context, Form(pitch=62), Form(pitch=68))
        self.bench = Bench(context.people, classroom) if classroom else context.bench
        self.training: Future[None] | None = None
        in_thread(warm_up)

    @property
    def _is_dqn(self) -> bool:
        return self.bench.learner.value is Learner.DQN

    def _later(self, screen: Callable[[Context, Bench], Screen]) -> Callable[[], None]:
        """For a screen that reads games."""
        return self.opener(Loading, self.context, partial(screen, self.context, self.bench))

    def _imitator_choices(self) -> list[Item]:
        plan = self.bench.imitator
        whose = f"A copy of {plan.ai[1]}" if plan.ai else "Tick people in and out"
        rows = [
            Item("Whose data", self._later(WhoseData), whose),
            Item("What it sees", self._later(Sight), plan.sight.capitalize()),
            *map(row_for, plan.selectors),
        ]
        if self.bench.learner.value is Learner.FOREST:
            about = "Questions that a tree may ask"
            rows.append(Item("Depth", self._later(Depth), about, plan.depth.chosen.title))
            rows.append(Item("Inside the model", self._later(Inside), "Watch a small tree decide"))
        return rows

    def _dqn_choices(self) -> list[Item]:
        context, plan = self.context, self.bench.dqn
        pay = ", ".join(plan.described()[name] for name in ("food", "crash", "move", "win"))
        choose, about = partial(setattr, plan, "board"), "A smaller one is learned sooner"
        earlier = self.opener(Loading, context, self._earlier_runs)
        return [
            Item("Rewards", self.opener(Rewards, context, plan), pay.capitalize()),
            board_item(self, plan.board, choose, about, for_an_ai=True),
            *map(row_for, plan.selectors),
            Item("Earlier DQNs", earlier, "Carry one on, or see it at each age"),
        ]

    def _choices(self) -> list[Item]:
        rows = self._dqn_choices() if self._is_dqn else self._imitator_choices()
        return [row_for(self.bench.learner), *rows, Item("Start training", self._start, lit=True)]

    def _imitator_row(self, run: ImitatorRun, best: float) -> Item:
        figures = run.trained.figures
        score = figures.evaluation.mean_score
        return Item(
            run.label.title,
            self.opener(Loading, self.context, partial(Report, self.context, run, self.bench)),
            run.label.details or f"From {count(figures.pairs_learned, 'example')}",
            group="Newest first",
            cells=(_percent(figures.training_accuracy), _percent(figures.accuracy), f"{score:.1f}"),
            columns=("training", "held out", "score"),
            share=score / best,
        )

    def _dqn_row(self, run: DqnRun, best: float) -> Item:
        scores, is_known = run.outcome.evaluation, run.in_mazes.done()
        in_mazes = run.in_mazes.result() if is_known and not run.in_mazes.exception() else None
        return Item(
            run.label.title,
            lambda: self.open(start_watching(self.context, Listed.of(run.outcome.model))),
            ". ".join(filter(None, [run.label.details, in_words(run.outcome.paid)])),
            group="Newest first",
            cells=(_percent(in_mazes), _percent(scores.win_rate), f"{scores.mean_score:.1f}"),
            columns=("mazes", "wins", "score"),
            share=scores.mean_score / best,
        )

    def _runs(self) -> list[Item]:
        if self._is_dqn:
            dqns = self.bench.dqn_runs.runs
            best = max([1, *(run.outcome.evaluation.mean_score for run in dqns)])
            return [self._dqn_row(run, best) for run in dqns]
        runs = self.bench.imitator_runs.runs
        best = max([1, *(run.trained.figures.evaluation.mean_score for run in runs)])
        return [self._imitator_row(run, best) for run in runs]

    def _key_to_the_runs(self) -> str:
        if self._is_dqn:
            return "Mazes: the share of the food that it eats in mazes that it has never seen."
        figures = self.bench.imitator_runs.runs[0].trained.figures
        key = "The percentages are of moves that it predicts."
        if figures.always_straight_accuracy is None:
            key += " From five games on, some are held out."
        else:
            key += f" Guessing straight on gets {figures.always_straight_accuracy:.0%}."
        own, script = figures.teachers.mean_score, figures.greedy.mean_score
        return f"{key} Its teachers score {own:.1f}, and a simple script {script:.1f}."

    def _start(self) -> None:
        context, bench = self.context, self.bench
        if self._is_dqn:
            self.open(with_torch(context, partial(start_learning, context, bench)))
        elif bench.learner.value is Learner.CNN:
            self.open(with_torch(context, partial(Loading, context, self._start_job)))
        elif bench.imitator.ai:
            self.open(self._start_job())
        elif not self.training:
            self.training, self.busy, self.animated = in_thread(bench.train_forest), True, True

    def _start_job(self) -> Screen:
        context, bench, ai = self.context, self.bench, self.bench.imitator.ai
        try:
            reading, games = (None, f"a copy of {ai[1]}") if ai else bench.lessons()
        except InputError as error:
            return self._failed(describe(error))
        settings = bench.imitator.settings(bench.learner.value, context.rules.board)
        job = Job(train_imitator, settings, reading)
        return Working(context, "Training", self._failed, job, bench.noter(games))

    def _failed(self, problem: str) -> Screen:
        show = Choice if self.bench.classroom else suggest_playing
        return show(self.context, "Nothing was learned", problem)

    def update(self, seconds: float) -> None:
        if (training := self.training) and training.done():
            self.training, self.busy, self.animated = None, False, False
            try:
                training.result()
            except (InputError, OSError) as error:
                self.open(self._failed(describe(error)))

    def buttons(self) -> list[Button]:
        def cross() -> None:
            self.side = int(not self.side and bool(self._runs()))

        if self.training:  # The run must be labelled with the choices that it had.
            return [self.back_button()]
        return [
            self.enter_button("Open" if self.side else "Choose"),
            Button("T", "Start training", (pygame.K_t,), self._start),
            Button("Tab", "Choices" if self.side else "Runs", (pygame.K_TAB,), cross),
            self.back_button(),
        ]

    def handle(self, event: pygame.Event) -> None:
        is_option = self.form.items and self.form.items[self.form.index].adjust
        if self.training:
            return
        if event.type == pygame.KEYDOWN and is_option:
            self.form.handle(event)
        else:
            super().handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        scale, classroom = theme.scale_of(surface), self.bench.classroom
        title = f"Train on the games of {classroom.name}" if classroom else "Train"
        detail = "Change one thing, and see what it does."
        whole = theme.column(surface, top=120, width=1020)
        draw_heading(surface, whole, "Training…" if self.training else title, detail)
        left = theme.column(surface, top=120, width=390, left=40)
        right = theme.column(surface, top=92, width=600, left=460)
        right.height -= round(64 * scale)
        self.forms[0].draw(surface, left, self._choices(), lit=self.side == 0)
        self.forms[1].draw(surface, right, runs := self._runs(), lit=self.side == 1)
        below = right.left, min(right.bottom, right.top + self.forms[1].height) + 4 * scale
        key = self._key_to_the_runs() if runs else _NO_RUNS
        write_wrapped(surface, key, 15, theme.MUTED, right.width, below)

    def _earlier_runs(self) -> Screen:
        runs = RunFolder.newest_first()
        rows = [Item(_title_of(run.path), partial(self._about_run, run.path)) for run in runs]
        detail = f"{count(len(rows), 'run')}, newest first." if rows else "There are none yet."
        return Rows(self.context, "Earlier DQNs", detail, lambda: rows)

    def _about_run(self, run: Path) -> Screen:
        context, minutes = self.context, self.bench.dqn.minutes.value
        go_on = partial(with_torch, context, partial(carry_on, context, run, minutes))
        answers = (
            Item(f"Carry on for {minutes:g} min", go_on),
            Item("See it at each age", partial(show_ages, context, run)),
        )
        return Choice(context, _title_of(run), "", answers)
