"""Choose a learner and its teacher, and train it."""

from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.screens.boards.picker import board_item
from app.screens.common.dialogs import Choice, Rows, suggest_playing
from app.screens.common.files import pick_files
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen
from app.screens.common.working import Working
from app.screens.train.ages import show_ages
from app.screens.train.installing import with_torch
from app.screens.train.learning import carry_on, start_learning
from app.screens.train.report import Finding, Report
from app.services.experiments import EXPERIMENTS, Experiment
from app.services.jobs import Job
from app.services.plans import Learner, Plan, Selector, Source
from app.services.settings.options import BOARD
from app.services.training import Teachers, train_imitator
from app.widgets.buttons import Button
from app.widgets.list_view import Item, option
from plumbing.home import games_folder
from plumbing.words import count
from training.dqn.run_folder import RunFolder


def train_on_own_games(context: Context, learner: Learner) -> Screen:
    context.plan.learner.pick(learner)
    context.plan.source.pick(Source.OWN)
    return Train(context)


def _row[Value](selector: Selector[Value]) -> Item:
    return option(selector.title, selector.chosen.title, selector.step, selector.chosen.about)


class Train(ListScreen):
    """It shows the choices of `services/plans.py`. It may be given a class's games to use."""

    def __init__(self, context: Context, a_class: Teachers | None = None) -> None:
        super().__init__(context)
        self.plan, self._class = Plan() if a_class else context.plan, a_class

    def heading(self) -> tuple[str, str]:
        title = f"Train on the games of {self._class.class_name}" if self._class else "Train"
        return title, "An imitator learns from games. A DQN learns from rewards."

    def items(self) -> list[Item]:
        context, plan = self.context, self.plan
        rows = [_row(plan.learner)]
        if plan.learner.value is Learner.DQN:
            choose, about = partial(setattr, plan, "board"), "A smaller board is learned sooner"
            rows += board_item(self, plan.board, choose, about, for_an_ai=True), _row(plan.minutes)
        elif not self._class:
            rows += _row(plan.source), *self._rows_for_the_source()
        experiments = self.opener(
            Rows, context, "Experiments", "Each takes about a minute, or less.", self._experiments
        )
        earlier = self.opener(Loading, context, self._earlier_runs)
        return [
            *rows,
            self._more_settings(),
            Item("Start training", self.opener(self._start), lit=True),
            Item("Experiments", experiments, "Four questions, each answered by training"),
            Item("Earlier DQNs", earlier, "Carry one on, or see it at each age"),
        ]

    def more_buttons(self) -> list[Button]:
        return [Button("T", "Start training", (pygame.K_t,), self.opener(self._start))]

    def _more_settings(self) -> Item:
        is_dqn = self.plan.learner.value is Learner.DQN
        knobs = self.plan.dqn_knobs if is_dqn else self.plan.imitator_knobs
        changed = [f"{knob.title}: {knob.chosen.title}" for knob in knobs if knob.is_changed]
        summary = " · ".join(changed) or ", ".join(knob.title for knob in knobs)
        hint = "Change one, and see what it does."
        show = self.opener(Rows, self.context, "More settings", hint, lambda: [*map(_row, knobs)])
        return Item("More settings", show, summary)

    def _rows_for_the_source(self) -> list[Item]:
        context, plan = self.context, self.plan
        match plan.source.value:
            case Source.OWN:
                return []
            case Source.OTHER_PEOPLE:
                people = context.people.everyone
                names = ", ".join(each.name for each in people if each.player_id in plan.player_ids)
                pick = self.opener(Rows, context, "Whose games?", "Tick one or more.", self._people)
                return [Item("Choose the people", pick, names or "Nobody yet")]
            case Source.FILES:
                names = ", ".join(path.name for path in plan.files)
                pick = self.opener(pick_files, context, plan.files)
                return [Item("Choose the files", pick, names or "None yet")]
            case Source.AI:
                board, choose = context.options[BOARD], partial(context.options.set, BOARD)
                return [self._which_ai(), board_item(self, board, choose, "Where it plays")]

    def _which_ai(self) -> Item:
        everyone, plan = self.context.roster.everyone, self.plan
        now = next((at for at, each in enumerate(everyone) if each.key == plan.ai), 0)
        plan.ai = everyone[now].key

        def step(by: int) -> None:
            plan.ai = everyone[(now + by) % len(everyone)].key

        return option("Which AI", everyone[now].title, step, everyone[now].about)

    def _people(self) -> list[Item]:
        ticked = self.plan.player_ids
        return [
            Item(
                each.name,
                partial(ticked.symmetric_difference_update, [each.player_id]),
                ticked=each.player_id in ticked,
            )
            for each in self.context.people.everyone
        ]

    def _start(self) -> Screen:
        context, plan = self.context, self.plan
        if plan.learner.value is Learner.DQN:
            return with_torch(context, partial(start_learning, context, plan.dqn_config()))
        paths = self._paths_to_learn_from()
        if not paths and plan.source.value is not Source.AI:
            return Choice(context, "Whose games?", "Choose the people or the files first.")
        teachers = self._class or Teachers.in_files(paths)
        job = Job(train_imitator, plan.imitation_settings(context.rules.board), teachers)
        from_own_games = plan.source.value is Source.OWN and not self._class
        failed = partial(
            suggest_playing if from_own_games else Choice, context, "Nothing was learned"
        )

        def working(title: str) -> Screen:
            return Working(context, title, failed, job, partial(Report, context))

        if plan.learner.value is Learner.CNN:
            return with_torch(context, partial(working, "Training a CNN"))
        return working("Training a forest")

    def _paths_to_learn_from(self) -> list[Path]:
        match self.plan.source.value:
            case Source.OWN:
                return [games_folder(self.context.people.present.player_id)]
            case Source.OTHER_PEOPLE:
                return [*map(games_folder, sorted(self.plan.player_ids))]
            case Source.FILES:
                return self.plan.files
            case Source.AI:
                return []

    def _experiments(self) -> list[Item]:
        return [Item(each.title, partial(self._run, each), each.about) for each in EXPERIMENTS]

    def _run(self, experiment: Experiment) -> Screen:
        context, title = self.context, experiment.title
        own = Teachers.in_files([games_folder(context.people.present.player_id)])
        job = Job(experiment.work, self._class or own)
        failed = partial(Choice if self._class else suggest_playing, context, "Not yet")

        def working() -> Screen:
            return Working(context, title, failed, job, partial(Finding, context, title))

        return with_torch(context, working) if experiment.needs_torch else working()

    def _earlier_runs(self) -> Screen:
        runs = RunFolder.newest_first()
        rows = [Item(run.path.name, partial(self._about_run, run.path)) for run in runs]
        detail = f"{count(len(rows), 'run')}, newest first." if rows else "There are none yet."
        return Rows(self.context, "Earlier DQNs", detail, lambda: rows)

    def _about_run(self, run: Path) -> Screen:
        context, minutes = self.context, self.plan.minutes.value
        go_on = partial(with_torch, context, partial(carry_on, context, run, minutes))
        answers = (
            Item(f"Carry on for {minutes:g} min", go_on),
            Item("See it at each age", partial(show_ages, context, run)),
        )
        return Choice(context, run.name, "", answers)
