"""An imitator's report."""

from dataclasses import replace
from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.score_chart import Bar, draw_chart, draw_endings, draw_shares
from app.drawing.text import draw_panel, write, write_wrapped
from app.screens.ais.watch import start_watching
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen, draw_heading
from app.screens.common.unread import Unread
from app.screens.race.race import start_race
from app.services.lab.bench import Bench, ImitatorRun
from app.services.looks import RIVAL, Look
from app.services.roster import Listed
from app.widgets.buttons import ENTER_KEYS, Button
from data.mazes import title_of
from training.imitation.likeness import HABITS

_FEATURES_SHOWN = 6


class Report(Screen):
    """It measures what the model relies on, so it is built in a thread."""

    animated = False

    def __init__(
        self, context: Context, run: ImitatorRun, bench: Bench | None = None, remarks: str = ""
    ) -> None:
        from training.imitation.reliance import reliance

        super().__init__(context)
        self.run, self._bench, self.figures = run, bench, (figures := run.trained.figures)
        self._player = run.trained.player
        self.relies_on = reliance(self._player)
        dropped = (f"Left out {games:,}: {why}." for why, games in figures.games_dropped.items())
        sentences = remarks, f"Taught by {figures.taught_by}.", *dropped, figures.other_boards
        self.detail = " ".join(filter(None, sentences))
        self._players = [
            replace(figures.teachers, name=figures.teachers.name.replace("its", "Its", 1)),
            replace(figures.evaluation, name=f"This model on {title_of(figures.board)}"),
            replace(figures.greedy, name="Greedy (scripted)"),
        ]
        self.bars = [Bar(each.name, each, own=each is self._players[0]) for each in self._players]

    @property
    def title(self) -> str:
        return (
            f"{Listed.of(self.run.kept_as).title} is in the menu"
            if self.run.kept_as
            else self.run.label.title
        )

    def _keep(self, bench: Bench) -> None:
        bench.keep(self.run)
        self.context.roster.refresh()

    def buttons(self) -> list[Button]:
        context, run, unread = self.context, self.run, self.run.trained.unread
        model = Listed("", run.label.title, look=Look(RIVAL, face=self._player.card.kind))
        if run.kept_as:
            model = Listed.of(run.kept_as)
        watch = self.opener(start_watching, context, model, self._player)
        buttons = [Button("Enter", "Watch it", ENTER_KEYS, watch)]
        if run.kept_as:
            race = self.opener(start_race, context, model)
            buttons.append(Button("R", "Race it", (pygame.K_r,), race))
        elif self._bench:
            keep = self.opener(Loading, context, partial(self._keep, self._bench))
            buttons.append(Button("K", "Keep it in the menu", (pygame.K_k,), keep))
        if unread:
            show = self.opener(Unread, context, unread)
            buttons.append(Button("I", f"{len(unread):,} not read", (pygame.K_i,), show))
        return [*buttons, self.picture_button("report", self.draw), self.back_button()]

    def draw(self, surface: pygame.Surface) -> None:
        scale, whole = theme.scale_of(surface), theme.column(surface, top=120, width=1020)
        draw_heading(surface, whole, self.title, self.detail)
        quarter = pygame.Rect(
            whole.topleft, ((whole.w - 12 * scale) / 2, (whole.h - 12 * scale) / 2)
        )
        across, down = whole.w - quarter.w, whole.h - quarter.h - 4 * scale
        draw_chart(surface, quarter, self.bars)
        self._draw_likeness(surface, draw_panel(surface, quarter.move(across, 0), "Likeness"))
        third = pygame.Rect(quarter.move(0, down).topleft, ((whole.w - 24 * scale) / 3, quarter.h))
        pitch = (whole.w - third.w) / 2
        draw_endings(surface, draw_panel(surface, third, "How games ended"), self._players)
        self._draw_accuracy(surface, draw_panel(surface, third.move(pitch, 0), "Moves it predicts"))
        title = "What it relies on most"
        relied_on = dict([*self.relies_on.items()][:_FEATURES_SHOWN])
        draw_shares(surface, draw_panel(surface, third.move(2 * pitch, 0), title), relied_on)

    def _draw_accuracy(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        known = {
            "in training games": self.figures.training_accuracy,
            "in held-out games": self.figures.accuracy,
            "by going straight": self.figures.always_straight_accuracy,
        }
        draw_shares(
            surface, area, {title: share for title, share in known.items() if share is not None}
        )
        if self.figures.accuracy is None:
            note = (
                "It has seen these already. With five games or more, some are held out to test it."
            )
        else:
            note = "Held-out games were kept from it for this test, so they show what it learned."
        write_wrapped(
            surface,
            note,
            14,
            theme.MUTED,
            area.width,
            (area.left, area.centery + 0.12 * area.height),
        )

    def _draw_likeness(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        scale, pitch = theme.scale_of(surface), area.height / len(HABITS)
        of_each = self.figures.habits
        columns = [
            ("teachers", of_each.teachers, theme.FOOD),
            ("model", of_each.clone, theme.ACCENT),
            ("greedy", of_each.greedy, theme.MUTED),
        ]
        for number, (who, habits, colour) in enumerate(columns):
            x = area.right - (2 - number) * 76 * scale
            write(surface, who, 14, colour, bottomright=(x, area.top - 6))
            for row, (name, habit) in enumerate(HABITS.items()):
                y = area.top + (row + 0.5) * pitch
                write(surface, habit.spell(habits[name]), 15, colour, midright=(x, y))
                if not number:
                    write(surface, habit.title, 15, midleft=(area.left, y))
