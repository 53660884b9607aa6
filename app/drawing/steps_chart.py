"""The score of a person's AI after each step of raising it."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from app.drawing import theme
from app.drawing.text import draw_panel, write


class Stage(NamedTuple):
    title: str
    score: float | None = None
    remark: str = ""


def draw_steps(
    surface: pygame.Surface,
    area: pygame.Rect,
    title: str,
    stages: Sequence[Stage],
    yardsticks: Sequence[Stage],
) -> None:
    """A bar for each stage, and below them thinner ones to the same scale."""
    scale, inner = theme.scale_of(surface), draw_panel(surface, area, title)
    top = max(5, *(each.score or 0 for each in (*stages, *yardsticks)))

    def draw_bar(stage: Stage, y: float, thickness: int, colour: pygame.Color) -> None:
        y = write(surface, stage.title, 16, colour, inner.w, topleft=(inner.left, y)).bottom
        bar = pygame.Rect(inner.left, y + 4 * scale, inner.width - 70 * scale, thickness * scale)
        pygame.draw.rect(surface, theme.BACKGROUND, bar, border_radius=round(5 * scale))
        if stage.score is not None:
            bar.width = max(2, round(bar.width * stage.score / top))
            pygame.draw.rect(surface, colour, bar, border_radius=round(5 * scale))
            place = bar.right + 8 * scale, bar.centery
            write(surface, f"{stage.score:.1f}", 12 + thickness / 3, theme.TEXT, midleft=place)
        below = inner.left, bar.bottom + 4 * scale
        write(surface, stage.remark, 14, theme.MUTED, inner.width, topleft=below)

    pitch, colours = inner.height / 4.3, (theme.LEAF, theme.LEAF, theme.GOLD)
    for number, (stage, colour) in enumerate(zip(stages, colours, strict=True)):
        draw_bar(stage, inner.top + (number + 0.08) * pitch, 30, colour)
    for number, (stage, colour) in enumerate(
        zip(yardsticks, (theme.FOOD, theme.MUTED), strict=True)
    ):
        draw_bar(stage, inner.top + (3.25 + number / 2) * pitch, 12, colour)
