"""What a person's games taught: the person beside their twin, and how their clone grew."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.growth_view import draw_growth
from app.drawing.habit_bars import draw_habit
from app.drawing.text import draw_panel, write_wrapped
from app.screens.ais.watch import start_watching
from app.screens.common.dialogs import Choice
from app.screens.common.screen import draw_heading
from app.screens.race.race import start_race
from app.services.cloning import Cloned
from app.services.growth import what_would_help
from app.services.roster import Listed
from app.widgets.list_view import ROW_PITCH, Item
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
_FAR_SHORT = 0.75
_ALIKE = 0.03  # Of a full bar.


class Trait(NamedTuple):
    sentence: str
    bars: dict[str, tuple[float, str]]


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


class Likeness(Choice):
    def __init__(self, context: Context, cloned: Cloned) -> None:
        twin, clone, curve = cloned.twin, cloned.clone, cloned.curve
        twin_model, clone_model = Listed.of(twin.model), Listed.of(clone.model)
        answers = [
            Item("Race my twin", partial(start_race, context, twin_model), "You, mistakes and all"),
            Item("Watch my twin", partial(start_watching, context, twin_model)),
            Item("Next steps", lambda: None, "Coach your clone, then send it to practise"),
        ]
        detail = f"{twin_model.title} and {clone_model.title} are in the menu, "
        detail += f"learned from your {count(twin.games_kept, 'game')}. {twin.other_boards}"
        super().__init__(context, "Meet your twin", detail, answers)
        self.traits, self.curve, self._clone = list(traits_of(twin)), curve, clone
        self.advice = what_would_help(curve, clone.teachers.scores)

    def draw(self, surface: pygame.Surface) -> None:
        scale = theme.scale_of(surface)
        draw_heading(surface, theme.column(surface, top=120, width=1020), *self.heading())
        panel = theme.column(surface, top=120, width=560, left=40)
        panel.height -= round(6 * scale)
        rows = draw_panel(surface, panel)
        pitch = rows.height / (len(_SENTENCES) + 1)
        for number, trait in enumerate(self.traits):
            draw_habit(surface, rows.move(0, number * pitch), trait.sentence, trait.bars)
        chart = theme.column(surface, top=120, width=440, left=620)
        answers = chart.copy()
        answers.height = round(len(self.items()) * ROW_PITCH * scale) + 4
        answers.bottom = chart.bottom
        chart.height -= answers.height + round(6 * scale)
        self._draw_growth(surface, chart)
        self.form.draw(surface, answers, self.items())

    def _draw_growth(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        scale, clone = theme.scale_of(surface), self._clone
        inner = draw_panel(
            surface, area, f"Your clone's score on {title_of(clone.board)}, as you played"
        )
        inner.height -= round(48 * scale)
        own, greedy = clone.teachers.mean_score, clone.greedy.mean_score
        draw_growth(surface, inner, self.curve, own, greedy)
        place = inner.left, inner.bottom + 6 * scale
        write_wrapped(surface, self.advice, 15, theme.TEXT, inner.width, place)
