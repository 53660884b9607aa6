"""One habit of a person, beside that of their twin or their champion."""

import pygame

from app.drawing import theme
from app.drawing.text import write


def draw_habit(
    surface: pygame.Surface,
    area: pygame.Rect,
    title: str,
    bars: dict[str, tuple[float, str]],
    size: int = 17,
) -> None:
    """`bars` has the person and then the model, each with a share of a full bar and a figure."""
    scale = theme.scale_of(surface)
    words = write(surface, title, size, theme.TEXT, area.width, topleft=area.topleft)
    middle = words.bottom + (size - 6) * scale
    for (who, (share, figure)), colour in zip(
        bars.items(), (theme.FOOD, theme.ACCENT), strict=True
    ):
        write(surface, who, 13, colour, midleft=(area.left, middle))
        bar = pygame.Rect(0, 0, max(2, share * (area.width - 90 * scale)), 9 * scale)
        bar.midleft = area.left + round(42 * scale), round(middle)
        pygame.draw.rect(surface, colour, bar, border_radius=round(3 * scale))
        write(surface, figure, 13, theme.MUTED, midleft=(bar.right + 8 * scale, middle))
        middle += size * scale
