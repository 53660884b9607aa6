"""The card that "Clone me" ends on: each habit of the person's beside their twin's."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.score_chart import Bar, draw_chart
from app.drawing.text import write
from app.screens.dialogs import Choice
from app.screens.race import start_race
from app.screens.screen import draw_heading
from app.screens.watch import start_watching
from app.services.roster import Listed
from app.widgets.list_view import ROW_PITCH, Item
from data.cleaning import MIN_SCORE
from plumbing.words import count
from training.imitation.likeness import HABITS, Habits

_SENTENCES = {
    "left": "You turn left {} of the time.",
    "turns": "You turn on {} of your moves.",
    "doubles": "You follow {} of turns with another.",
    "edge": "You spend {} of moves by the wall.",
    "moves_per_food": "You take {} moves to reach the food.",
    "wall": "You hit a wall in {} of crashes.",
}
_ALIKE = 0.03  # Of a full bar.


class Trait(NamedTuple):
    sentence: str
    shares: tuple[float, float]
    """The person's and the twin's, of a full bar."""
    figures: tuple[str, str]


def traits_of(own: Habits, twins: Habits) -> Iterator[Trait]:
    for name, sentence in _SENTENCES.items():
        mine, theirs, spell = own[name], twins[name], HABITS[name].spell
        if mine is None or theirs is None:
            continue
        if name == "left" and mine < 0.5:
            sentence, mine, theirs = sentence.replace("left", "right"), 1 - mine, 1 - theirs
        full = 1.5 * max(mine, theirs) if name == "moves_per_food" else 1
        alike = abs(mine - theirs) <= _ALIKE * full
        verdict = "So does your twin." if alike else f"Your twin: {spell(theirs)}."
        yield Trait(
            f"{sentence.format(spell(mine))} {verdict}",
            (mine / full, theirs / full),
            (spell(mine), spell(theirs)),
        )


class Likeness(Choice):
    """`twin` and `clone` are the figures of imitation runs. A beginner may have no clone yet."""

    def __init__(
        self, context: Context, twin: dict[str, Any], clone: dict[str, Any] | None
    ) -> None:
        def race(figures: dict[str, Any]) -> partial[Any]:
            return partial(start_race, context, Listed.of(figures["model"]))

        watch = partial(start_watching, context, Listed.of(twin["model"]))
        answers = [
            Item("Race my twin", race(twin), "You, mistakes and all"),
            *([Item("Race my clone", race(clone), "You without your crashes")] if clone else []),
            Item("Watch my twin", watch),
        ]
        names = " and ".join(figures["model"].stem for figures in (twin, clone) if figures)
        detail = f"{names} {'are' if clone else 'is'} in the menu, "
        detail += f"learned from your {count(twin['games_kept'], 'game')}."
        if not clone:
            detail += f" Score {MIN_SCORE} to get a clone without your crashes too."
        super().__init__(context, "Meet your twin", detail, answers)
        self.traits = list(traits_of(twin["habits"]["teachers"], twin["habits"]["clone"]))
        you = "You, unfinished" if "unfinished" in twin["teachers"]["endings"] else "You"
        self.bars = [
            Bar(f"{you} on {twin['board']}", twin["teachers"], own=True),
            Bar("Your twin", twin["evaluation"]),
            Bar("Greedy (scripted)", twin["greedy"]),
        ]
        if clone:  # The games that pass its filter may be mostly on another board.
            elsewhere = f" on {clone['board']}" * (clone["board"] != twin["board"])
            self.bars.insert(2, Bar(f"Your clone{elsewhere}", clone["evaluation"]))

    def draw(self, surface: pygame.Surface) -> None:
        scale = theme.scale_of(surface)
        draw_heading(surface, theme.column(surface, top=130, width=1020), *self.heading())
        panel = theme.column(surface, top=130, width=560, left=40)
        panel.height -= round(6 * scale)
        pygame.draw.rect(surface, theme.PANEL, panel, border_radius=round(12 * scale))
        rows = panel.inflate(-44 * scale, -28 * scale)
        pitch = rows.height / len(_SENTENCES)
        for number, trait in enumerate(self.traits):
            _draw_trait(surface, rows.move(0, number * pitch), trait)
        chart = theme.column(surface, top=130, width=440, left=620)
        answers = chart.copy()
        answers.height = round(len(self.items()) * ROW_PITCH * scale) + 4
        answers.bottom, chart.height = chart.bottom, chart.height - answers.height
        draw_chart(surface, chart, self.bars)
        self.form.draw(surface, answers, self.items())


def _draw_trait(surface: pygame.Surface, area: pygame.Rect, trait: Trait) -> None:
    scale = theme.scale_of(surface)
    words = write(surface, trait.sentence, 18, theme.TEXT, area.width, topleft=area.topleft)
    middle = words.bottom + 11 * scale
    sides = zip(("you", "twin"), (theme.FOOD, theme.ACCENT), strict=True)
    for (who, colour), share, figure in zip(sides, trait.shares, trait.figures, strict=True):
        write(surface, who, 13, colour, midleft=(area.left, middle))
        bar = pygame.Rect(0, 0, max(2, share * (area.width - 90 * scale)), 9 * scale)
        bar.midleft = area.left + round(42 * scale), round(middle)
        pygame.draw.rect(surface, colour, bar, border_radius=round(3 * scale))
        write(surface, figure, 13, theme.MUTED, midleft=(bar.right + 8 * scale, middle))
        middle += 17 * scale
