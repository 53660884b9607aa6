"""The banner over a board: how to start, or how the game ended and what to do next."""

from dataclasses import dataclass

import pygame

from app.drawing import theme
from app.drawing.text import label
from app.play.match import Match


@dataclass(frozen=True)
class Banner:
    title: str
    detail: str
    footer: str = ""
    share: float | None = None
    """How full a bar under the footer is."""
    offer: str = ""
    """The words on its button."""


def draw_banner(
    surface: pygame.Surface, board: pygame.Rect, match: Match, banner: Banner
) -> pygame.Rect:
    """It keeps clear of the head, or at the start of the food. Returns where its button lies."""
    scale = theme.scale_of(surface)
    styles = (34, theme.TEXT), (18, theme.MUTED), (16, theme.LEAF)
    lines = [
        label(text, size * scale, ink, 800 * scale)
        for text, (size, ink) in zip(
            (banner.title, banner.detail, banner.footer), styles, strict=True
        )
        if text
    ]
    offer = label(banner.offer, 20 * scale, theme.BACKGROUND, 700 * scale)
    below = 36 + (0 if banner.share is None else 18) + (56 if banner.offer else 0)
    width = max(each.width for each in (*lines, offer)) + 80 * scale
    height = sum(each.height + 3 * scale for each in lines) + below * scale
    area, row = pygame.Rect(0, 0, width, height), match.state["head_y" if match.moves else "food_y"]
    depth = 0.76 if 2 * row < match.rules.height else 0.24
    area.center = board.centerx, round(board.top + depth * board.height)
    area.clamp_ip(board.inflate(surface.width, -16 * scale))

    shade, tint = pygame.Surface(area.size, pygame.SRCALPHA), (*theme.BACKGROUND[:3], 236)
    pygame.draw.rect(shade, tint, shade.get_rect(), border_radius=round(16 * scale))
    surface.blit(shade, area)
    y = area.top + 16 * scale
    for line in lines:
        y = theme.place(surface, line, midtop=(area.centerx, y)).bottom + 3 * scale
    if banner.share is not None:
        bar = pygame.Rect(area.centerx - 130 * scale, y + 4 * scale, 260 * scale, 10 * scale)
        for colour, share in (theme.HOVERED, 1), (theme.LEAF, banner.share):
            pygame.draw.rect(surface, colour, (*bar.topleft, share * bar.w, bar.h), 0, bar.h)
    if not banner.offer:
        return pygame.Rect()
    button = offer.get_rect().inflate(40 * scale, 16 * scale)
    button.midbottom = area.centerx, round(area.bottom - 18 * scale)
    pygame.draw.rect(surface, theme.ACCENT, button, border_radius=round(10 * scale))
    theme.place(surface, offer, center=button.center)
    return button
