"""Colours and text."""

from functools import lru_cache

import pygame

# Blue against orange stays distinct under the common kinds of colour blindness.
BACKGROUND = pygame.Color("#11161f")
PANEL = pygame.Color("#1c2431")
HOVERED = pygame.Color("#202a39")
SELECTED = pygame.Color("#28466b")
CELLS = pygame.Color("#1d2735"), pygame.Color("#212d3d")
WALL = pygame.Color("#46566e")
TEXT = pygame.Color("#eef2f7")
MUTED = pygame.Color("#9aa9bd")
HEAD = pygame.Color("#7cc7ff")
TAIL = pygame.Color("#3566c9")
CRASHED = pygame.Color("#c9d1dc")
FOOD = pygame.Color("#ffa13d")
LEAF = pygame.Color("#5fd3a6")
WARNING = pygame.Color("#7a3414")

WINDOW_SIZE = 840, 760
SMALLEST_WINDOW = 480, 440
_OVERSAMPLING = 3


def scale_of(surface: pygame.Surface) -> float:
    """How much larger than at WINDOW_SIZE everything is drawn."""
    return min(surface.width / WINDOW_SIZE[0], surface.height / WINDOW_SIZE[1])


def panel_colour(area: pygame.Rect) -> pygame.Color:
    hovered = pygame.mouse.get_focused() and area.collidepoint(pygame.mouse.get_pos())
    return HOVERED if hovered else PANEL


def label(
    text: str, size: float, colour: pygame.Color = TEXT, widest: float = 1e5
) -> pygame.Surface:
    """One line of text, cut short with an ellipsis if it is wider than `widest`."""
    return _render(text, round(size), tuple(colour), int(widest), wrap=False)


def paragraph(text: str, size: float, colour: pygame.Color, width: float) -> pygame.Surface:
    """Text wrapped into centred lines."""
    return _render(text, round(size), tuple(colour), int(width), wrap=True)


def place(surface: pygame.Surface, image: pygame.Surface, **anchor: object) -> pygame.Rect:
    """Draw an image by any point of its rectangle, as in `center=(x, y)`."""
    return surface.blit(image, image.get_rect(**anchor))


@lru_cache(maxsize=32)
def _font(size: int) -> pygame.Font:
    font = pygame.Font(None, size)
    font.align = pygame.FONT_CENTER
    return font


@lru_cache(maxsize=512)
def _render(
    text: str, size: int, colour: tuple[int, ...], width: int, *, wrap: bool
) -> pygame.Surface:
    # Drawn large and shrunk, because letters snapped to whole pixels are unevenly spaced.
    font, width = _font(_OVERSAMPLING * max(1, size)), _OVERSAMPLING * width
    text = "".join(letter if letter.isprintable() else " " for letter in text[:400]) or " "
    while not wrap and font.size(text)[0] > width and len(text) > 1:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    large = font.render(text, True, colour, wraplength=width * wrap)
    return pygame.transform.smoothscale_by(large, 1 / _OVERSAMPLING)
