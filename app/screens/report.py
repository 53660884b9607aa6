"""What training an imitator ends on, and what an experiment ends on."""

from typing import Any

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.score_chart import Bar, draw_chart, draw_endings, draw_shares
from app.drawing.text import draw_panel, write, write_wrapped
from app.screens.race import start_race
from app.screens.screen import Screen, draw_heading
from app.screens.unread import Unread
from app.screens.watch import start_watching
from app.services.experiments import Outcome
from app.services.roster import Listed
from app.widgets.buttons import ENTER_KEYS, Button
from training.imitation.likeness import HABITS

_FEATURES_SHOWN = 6
_ACCURACIES = {
    "training_accuracy": "in training games",
    "accuracy": "in held-out games",
    "always_straight_accuracy": "by going straight",
}


class Report(Screen):
    animated = False

    def __init__(self, context: Context, figures: dict[str, Any], remarks: str = "") -> None:
        super().__init__(context)
        self.figures, name = figures, figures["model"].stem
        self.title = f"{name} is in the menu"
        dropped = [
            f" Left out {games:,}: {why.partition(' (--')[0]}."
            for why, games in figures["games_dropped"].items()
        ]
        self.detail = f"{remarks} Taught by {figures['taught_by']}.{''.join(dropped)}"
        self.detail = f"{self.detail} {figures['other_boards']}".strip()
        self.bars = [
            Bar(figures["teachers"]["name"].capitalize(), figures["teachers"], own=True),
            Bar(f"{name} on {figures['board']}", figures["evaluation"]),
            Bar("Greedy (scripted)", figures["greedy"]),
        ]

    def buttons(self) -> list[Button]:
        context, problems = self.context, self.figures["problems"]
        model, unread = Listed.of(self.figures["model"]), self.opener(Unread, context, problems)
        return [
            Button("Enter", "Watch it", ENTER_KEYS, self.opener(start_watching, context, model)),
            Button("R", "Race it", (pygame.K_r,), self.opener(start_race, context, model)),
            *[Button("I", f"{len(problems):,} not read", (pygame.K_i,), unread)] * bool(problems),
            self.picture_button(model.title, self.draw),
            self.back_button(),
        ]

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
        draw_endings(surface, draw_panel(surface, third, "How games ended"), self.bars)
        self._draw_accuracy(surface, draw_panel(surface, third.move(pitch, 0), "Moves it predicts"))
        title = "What it relies on most"
        relied_on = dict([*self.figures["relies_on"].items()][:_FEATURES_SHOWN])
        draw_shares(surface, draw_panel(surface, third.move(2 * pitch, 0), title), relied_on)

    def _draw_accuracy(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        known = {title: self.figures[name] for name, title in _ACCURACIES.items()}
        draw_shares(
            surface, area, {title: share for title, share in known.items() if share is not None}
        )
        if self.figures["accuracy"] is None:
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
        columns = {"teachers": theme.FOOD, "clone": theme.ACCENT, "greedy": theme.MUTED}
        for number, (who, colour) in enumerate(columns.items()):
            x, habits = area.right - (2 - number) * 76 * scale, self.figures["habits"][who]
            write(surface, who.replace("clone", "model"), 14, colour, bottomright=(x, area.top - 6))
            for row, (name, habit) in enumerate(HABITS.items()):
                y = area.top + (row + 0.5) * pitch
                write(surface, habit.spell(habits[name]), 15, colour, midright=(x, y))
                if not number:
                    write(surface, habit.title, 15, midleft=(area.left, y))


class Finding(Screen):
    animated = False

    def __init__(self, context: Context, title: str, outcome: Outcome) -> None:
        super().__init__(context)
        self.title, self.sentence = title, outcome.sentence
        *_, people = outcome.cards
        self.bars = [Bar(name, card, own=name == people) for name, card in outcome.cards.items()]

    def buttons(self) -> list[Button]:
        return [self.picture_button("experiment", self.draw), self.back_button()]

    def draw(self, surface: pygame.Surface) -> None:
        area, scale = theme.column(surface, top=110, width=900), theme.scale_of(surface)
        draw_heading(surface, area, self.title)
        place = area.left, area.top - 34 * scale
        top = (
            write_wrapped(surface, self.sentence, 19, theme.TEXT, area.w, place).bottom + 16 * scale
        )
        draw_chart(surface, pygame.Rect(area.left, top, area.w, area.bottom - top), self.bars)
