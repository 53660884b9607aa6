"""What the screens of coaching share. They follow each other: watching, a rescue, the retest."""

from dataclasses import replace
from typing import NamedTuple

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.match_view import draw_match
from app.drawing.text import draw_panel, write, write_wrapped
from app.play.match import Match
from app.services.coaching import Coaching
from plumbing.errors import describe
from plumbing.words import count

ROUND = 5
"""Rescues. After each round, the next step is offered."""


class Caption(NamedTuple):
    """The words beside the board. Nothing covers the board, so that it can be studied."""

    title: str
    detail: str
    colour: pygame.Color = theme.TEXT


def save_clone(context: Context, coaching: Coaching) -> None:
    try:
        coaching.save_if_tested()
    except OSError as error:
        context.notices.show(f"Your rescue is kept, but the clone is not saved: {describe(error)}")


def draw_coaching(
    surface: pygame.Surface,
    coaching: Coaching,
    match: Match,
    caption: Caption,
    note: str = "",
    *,
    by_person: bool = False,
) -> pygame.Rect:
    """Returns where the board lies."""
    look = coaching.person.look
    who, look = ("You", look) if by_person else ("Your clone", replace(look, face="clone"))
    area = theme.column(surface, top=76, width=580, left=40)
    board = draw_match(surface, area, match, who, note, look)
    scale = theme.scale_of(surface)
    inner = draw_panel(surface, theme.column(surface, top=76, width=410, left=650))
    place = inner.left, inner.top + 8 * scale
    title = write_wrapped(surface, caption.title, 30, caption.colour, inner.width, place)
    place = inner.left, title.bottom + 10 * scale
    write_wrapped(surface, caption.detail, 18, theme.TEXT, inner.width, place)
    _draw_progress(surface, inner, coaching)
    return board


def _draw_progress(surface: pygame.Surface, area: pygame.Rect, coaching: Coaching) -> None:
    scale, made = theme.scale_of(surface), coaching.rescues_made
    y = area.bottom - 130 * scale
    write(surface, count(made, "rescue"), 20, theme.TEXT, midright=(area.right, y))
    for number in range(ROUND):
        is_made = made and number <= (made - 1) % ROUND
        centre = area.left + (14 + 38 * number) * scale, y
        pygame.draw.aacircle(surface, theme.LEAF if is_made else theme.WALL, centre, 13 * scale)
    words = ""
    if (figures := coaching.figures) and (coached := figures.coached):
        words = (
            f"Your clone averages {figures.evaluation.mean_score:.1f} now, and "
            f"{coached.without.mean_score:.1f} without your rescues. {coached.verdict}"
        )
    if coaching.is_testing:
        words = "Measuring its score in new games…"
    write_wrapped(surface, words, 16, theme.MUTED, area.width, (area.left, y + 28 * scale))
