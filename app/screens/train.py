"""Choose a learner and its teacher, and train it."""

from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.screens.ages import show_ages
from app.screens.dialogs import Choice, Options, suggest_playing
from app.screens.files import pick_files
from app.screens.installing import with_torch
from app.screens.learning import Learning
from app.screens.loading import Loading
from app.screens.report import Finding, Report
from app.screens.screen import ListScreen, Screen
from app.screens.working import Working
from app.services import training
from app.services.experiments import EXPERIMENTS, Experiment
from app.services.jobs import Job
from app.services.plans import OF_A_DQN, OF_AN_IMITATOR, Plan
from app.services.training import Teachers
from app.widgets.buttons import Button
from app.widgets.list_view import Item, option
from plumbing.home import games_folder
from plumbing.words import count
from training.dqn.run_folder import RunFolder


class Train(ListScreen):
    def __init__(self, context: Context, given: Teachers | None = None, **picks: str) -> None:
        super().__init__(context)
        self.plan, self._given = Plan() if given else context.plan, given
        self.plan.pick(**picks)

    def heading(self) -> tuple[str, str]:
        title = f"Train on the games of {self._given.class_name}" if self._given else "Train"
        return title, "An imitator learns from games. A DQN learns from rewards."

    def _option(self, choice: str, title: str) -> Item:
        value = self.plan[choice]
        return option(title, value.title, partial(self.plan.step, choice), value.about)

    def items(self) -> list[Item]:
        context, plan = self.context, self.plan
        if plan.is_dqn:
            rows, more = (
                [self._option("board", "Board"), self._option("minutes", "Minutes")],
                OF_A_DQN,
            )
        elif self._given:
            rows, more = [], OF_AN_IMITATOR
        else:
            rows, more = [self._option("teacher", "Whose games"), *self._source()], OF_AN_IMITATOR

        def settings() -> list[Item]:
            return [self._option(choice, title) for choice, title in more.items()]

        changed = [
            f"{title}: {plan[each].title}" for each, title in more.items() if plan.picks[each]
        ]
        more_settings = self.opener(
            Options, context, "More settings", "Change one, and see what it does.", settings
        )
        experiments = self.opener(
            Options, context, "Experiments", "Each takes under a minute.", self._experiments
        )
        return [
            self._option("learner", "Learner"),
            *rows,
            Item("More settings", more_settings, " · ".join(changed) or ", ".join(more.values())),
            Item("Start training", self.opener(self._start), lit=True),
            Item("Experiments", experiments, "Three questions, each answered by training"),
            Item(
                "Earlier DQNs",
                self.opener(Loading, context, self._runs),
                "Carry one on, or see it at each age",
            ),
        ]

    def more_buttons(self) -> list[Button]:
        return [Button("T", "Start training", (pygame.K_t,), self.opener(self._start))]

    def _source(self) -> list[Item]:
        context, plan, teacher = self.context, self.plan, self.plan["teacher"].title
        if teacher == "Other people's":
            names = [
                each.name for each in context.preferences.people if each.player_id in plan.people
            ]
            pick = self.opener(Options, context, "Whose games?", "Tick one or more.", self._people)
            return [Item("Choose the people", pick, ", ".join(names) or "Nobody yet")]
        if teacher == "Files":
            names = [path.name for path in plan.files]
            pick = self.opener(pick_files, context, plan.files)
            return [Item("Choose the files", pick, ", ".join(names) or "None yet")]
        if teacher == "An AI's":
            everyone = context.roster.everyone
            now = next((at for at, each in enumerate(everyone) if each.key == plan.ai), 0)
            plan.ai = everyone[now].key

            def step(by: int) -> None:
                plan.ai = everyone[(now + by) % len(everyone)].key

            return [option("Which AI", everyone[now].title, step, everyone[now].about)]
        return []

    def _people(self) -> list[Item]:
        toggle = self.plan.people.symmetric_difference_update
        return [
            Item(
                each.name,
                partial(toggle, [each.player_id]),
                ticked=each.player_id in self.plan.people,
            )
            for each in self.context.preferences.people
        ]

    def _start(self) -> Screen:
        context, plan, flags = self.context, self.plan, self.plan.flags()
        if plan.is_dqn:
            return with_torch(context, partial(Learning, context, flags))
        paths = {
            "Mine": [games_folder(context.preferences.person.player_id)],
            "Other people's": [*map(games_folder, sorted(plan.people))],
            "Files": plan.files,
        }.get(plan["teacher"].title)
        if paths == []:
            return Choice(context, "Whose games?", "Choose the people or the files first.")
        flags |= {"board": context.rules.size} if paths is None else {}
        teachers = self._given or Teachers.in_files(paths or [])
        job = partial(Job, training.train_imitator, flags, teachers)
        title = f"Training a {plan['learner'].title.replace('Forest', 'forest')}"
        mine = not self._given and plan["teacher"].title == "Mine"
        failed = partial(suggest_playing if mine else Choice, context, "Nothing was learned")
        work = partial(Working, context, title, failed, job, partial(Report, context))
        return with_torch(context, work) if plan.needs_torch else work()

    def _experiments(self) -> list[Item]:
        return [Item(each.title, partial(self._try, each), each.about) for each in EXPERIMENTS]

    def _try(self, experiment: Experiment) -> Screen:
        context, title = self.context, experiment.title
        own = Teachers.in_files([games_folder(context.preferences.person.player_id)])
        job = partial(Job, experiment.work, self._given or own)
        work = partial(
            Working,
            context,
            title,
            partial(Choice if self._given else suggest_playing, context, "Not yet"),
            job,
            partial(Finding, context, title),
        )
        return with_torch(context, work) if experiment.needs_torch else work()

    def _runs(self) -> Screen:
        rows = [
            Item(run.path.name, partial(self._about, run.path)) for run in RunFolder.newest_first()
        ]
        detail = f"{count(len(rows), 'run')}, newest first." if rows else "There are none yet."
        return Options(self.context, "Earlier DQNs", detail, lambda: rows)

    def _about(self, run: Path) -> Screen:
        context, minutes = self.context, self.plan["minutes"].flags
        carry_on = partial(with_torch, context, partial(Learning, context, minutes, run))
        answers = (
            Item(f"Carry on for {minutes['minutes']:g} min", carry_on),
            Item("See it at each age", partial(show_ages, context, run)),
        )
        return Choice(context, run.name, "", answers)
