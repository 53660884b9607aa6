"""What a person's games taught: the person beside their twin, and how their clone grew."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.growth_view import draw_growth
from app.drawing.habit_bars import draw_habit
from app.drawing.text import draw_panel, write_wrapped
from app.screens.common.screen import Screen, draw_heading
from app.services.cloning import Cloned
from app.services.growth import what_would_help
from data.mazes import title_of
from plumbing.words import count
from training.imitation.figures import Figures
from training.imitation.likeness import HABITS

_SENTENCES = {
    "left": "You turn left {} of the time.",
    "turns": "You turn on {} of your moves.",
    "doubles": "You follow {} of turns with another.",
    "edge": "You spend {} of moves by the wall.",
    "moves_per_food": "You take {} moves to reach the food.",
    "wall": "You hit a wall in {} of crashes.",
}
_OF_STEERING = "left", "turns", "doubles", "edge"
_FAR_SHORT = 0.75
_ALIKE = 0.03  # Of a full bar.


class Trait(NamedTuple):
    sentence: str
    bars: dict[str, tuple[float, str]]
    surprise: float = -1
    """How far from a plain script's the habit is, in both the person and their twin."""


def traits_of(twin: Figures) -> Iterator[Trait]:
    own, twins, fitted = (
        twin.habits.teachers,
        twin.habits.clone,
        twin.score_was_fitted,
    )
    for name, sentence in _SENTENCES.items():
        mine, theirs, spell = own[name], twins[name], HABITS[name].spell
        if mine is None or theirs is None:
            continue
        usual = twin.habits.greedy[name] or 0
        surprise = abs(mine - usual) - abs(mine - theirs) if name in _OF_STEERING else -1
        if name == "left" and mine < 0.5:
            sentence, mine, theirs = "You turn right {} of the time.", 1 - mine, 1 - theirs
        full = 1.5 * max(mine, theirs) if name == "moves_per_food" else 1
        if name == "wall" and fitted:
            verdict = f"Your twin: {spell(theirs)}, fitted."
        elif abs(mine - theirs) <= _ALIKE * full:
            verdict = "So does your twin."
        else:
            verdict = f"Your twin: {spell(theirs)}."
        yield Trait(
            f"{sentence.format(spell(mine))} {verdict}",
            {"you": (mine / full, spell(mine)), "twin": (theirs / full, spell(theirs))},
            surprise,
        )
    yield _score_trait(twin)


def _score_trait(twin: Figures) -> Trait:
    mine, theirs = twin.teachers.mean_score, twin.evaluation.mean_score
    if twin.score_was_fitted and theirs < _FAR_SHORT * mine:
        sentence = f"You average {mine:.1f}. Even fitted, your twin gets only {theirs:.1f}."
    elif twin.score_was_fitted:
        sentence = (
            f"You average {mine:.1f} on {title_of(twin.board)}. Your twin was fitted to that."
        )
    elif "unfinished" in twin.teachers.endings:
        sentence = f"Your unfinished games average {mine:.1f}. Your twin: {theirs:.1f}."
    else:
        sentence = f"You average {mine:.1f} on {title_of(twin.board)}. Your twin: {theirs:.1f}."
    full = 1.5 * max(1, mine, theirs)
    return Trait(
        sentence, {"you": (mine / full, f"{mine:.1f}"), "twin": (theirs / full, f"{theirs:.1f}")}
    )


class Likeness(Screen):
    animated = False

    def __init__(self, context: Context, cloned: Cloned) -> None:
        super().__init__(context)
        twin, self._clone, self.curve = cloned.twin, cloned.clone, cloned.curve
        self.detail = (
            f"They learned from your {count(twin.games_kept, 'game')}. {twin.other_boards}"
        )
        self.traits = list(traits_of(twin))
        self.advice = what_would_help(self.curve, self._clone.teachers.scores)

    def draw(self, surface: pygame.Surface) -> None:
        scale, whole = theme.scale_of(surface), theme.column(surface, top=120, width=1020)
        draw_heading(surface, whole, "Your twin and your clone", self.detail)
        panel = theme.column(surface, top=120, width=560, left=40)
        chart = theme.column(surface, top=120, width=440, left=620)
        panel.height = chart.height = round(whole.height - 6 * scale)
        rows = draw_panel(surface, panel)
        pitch = rows.height / (len(_SENTENCES) + 1)
        for number, trait in enumerate(self.traits):
            draw_habit(surface, rows.move(0, number * pitch), trait.sentence, trait.bars)
        self._draw_growth(surface, chart)

    def _draw_growth(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        scale, clone = theme.scale_of(surface), self._clone
        inner = draw_panel(
            surface, area, f"Your clone's score on {title_of(clone.board)}, as you played"
        )
        inner.height -= round(76 * scale)
        own, greedy = clone.teachers.mean_score, clone.greedy.mean_score
        draw_growth(surface, inner, self.curve, own, greedy)
        place = inner.left, inner.bottom + 6 * scale
        write_wrapped(surface, self.advice, 15, theme.TEXT, inner.width, place)
