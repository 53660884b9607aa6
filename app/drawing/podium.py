"""The best three clones of a class."""

from collections.abc import Sequence

import pygame

from app.drawing import theme
from app.drawing.text import write
from training.tournament.standings import Standing, WithoutClone

_STEPS = 0, -1, 1  # The first stands in the middle.


def draw_podium(
    surface: pygame.Surface,
    area: pygame.Rect,
    best: Sequence[tuple[int | None, Standing | WithoutClone]],
) -> None:
    scale, width = theme.scale_of(surface), 0.3 * area.width
    for step, (place, each) in zip(_STEPS, best, strict=False):
        if place and isinstance(each, Standing):
            block = pygame.Rect(0, 0, width - 10 * scale, area.height * (0.82 - 0.15 * place))
            block.midbottom = round(area.centerx + step * width), area.bottom
            colour, ink = (
                (theme.GOLD, theme.BACKGROUND) if place == 1 else (theme.PANEL, theme.TEXT)
            )
            pygame.draw.rect(surface, colour, block, border_radius=round(14 * scale))
            below = write(surface, str(place), 64, ink, midtop=block.midtop).midbottom
            write(surface, each.score_with_interval, 28, ink, block.width, midtop=below)
            write(surface, each.name, 34, theme.TEXT, block.width, midbottom=block.midtop)
