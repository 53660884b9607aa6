"""Draws text in the bundled font, or in one of the system's for scripts that it lacks."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import pygame
from arabic_reshaper import reshape
from bidi import get_display

from app.drawing import theme
from plumbing.words import printable

_BUNDLED = str(Path(__file__).parents[1] / "assets" / "MPLUSRounded1c-Bold.ttf")
# Families with wide coverage that come with Linux, macOS or Windows.
_OTHER_FAMILIES = (
    *("notosanscjksc", "notosanscjkjp", "pingfangsc", "applesdgothicneo", "microsoftyahei"),
    *("malgungothic", "wenquanyizenhei", "segoeui", "nirmalaui", "leelawadeeui", "dejavusans"),
    *("arialunicodems", "freeserif", "unifont"),
)
_LONGEST = 900
_SHRUNKEN = 0.6  # Of its size: how small a line may get.

type Point = tuple[float, float]


def label(
    text: str, size: float, colour: pygame.Color = theme.TEXT, widest: float = 1e5
) -> pygame.Surface:
    """One line of text. To fit `widest` it is made smaller, and only then cut short."""
    smallest = int(_SHRUNKEN * size)
    return _render(text, _readable(size), tuple(colour), int(widest), smallest=smallest)


def _readable(size: float) -> int:
    return round(max(size, theme.COMFORT.smallest_text))


def write(
    surface: pygame.Surface, text: str, size: float, *style: Any, **anchor: object
) -> pygame.Rect:
    """Draw a `label`, with its size in the layout's pixels, by any point of its rectangle."""
    return theme.place(surface, label(text, size * theme.scale_of(surface), *style), **anchor)


def write_wrapped(
    surface: pygame.Surface, text: str, size: float, colour: pygame.Color, width: float, at: Point
) -> pygame.Rect:
    """Draw lines of text below and to the right of a point."""
    size = _readable(size * theme.scale_of(surface))
    lines = _render(text, size, tuple(colour), int(width), align=pygame.FONT_LEFT)
    return theme.place(surface, lines, topleft=at)


def draw_panel(surface: pygame.Surface, area: pygame.Rect, title: str = "") -> pygame.Rect:
    """Returns the room inside it, below its title."""
    scale = theme.scale_of(surface)
    pygame.draw.rect(surface, theme.PANEL, area, border_radius=round(12 * scale))
    inner = area.inflate(-36 * scale, -24 * scale)
    if title:
        taken = write(surface, title, 17, theme.TEXT, inner.w, topleft=inner.topleft).height
        inner.top, inner.height = round(inner.top + 1.3 * taken), round(inner.h - 1.3 * taken)
    return inner


def split_off_bottom(
    surface: pygame.Surface, area: pygame.Rect, height: float
) -> tuple[pygame.Rect, pygame.Rect]:
    """Room for two panels, of which the lower has this height in the layout's pixels."""
    scale, upper, lower = theme.scale_of(surface), area.copy(), area.copy()
    lower.height = round(height * scale)
    lower.bottom, upper.height = area.bottom, area.height - lower.height - round(6 * scale)
    return upper, lower


def paragraph(text: str, size: float, colour: pygame.Color, width: float) -> pygame.Surface:
    """Text wrapped into centred lines."""
    return _render(text, _readable(size), tuple(colour), int(width))


def as_shown(text: str) -> str:
    """SDL draws from left to right, so it is given Hebrew and Arabic in that order, joined up."""
    return text if text.isascii() else str(get_display(reshape(text), base_dir="L"))


@lru_cache(maxsize=512)
def font_file(text: str) -> str:
    if _covers(_BUNDLED, text):
        return _BUNDLED
    others = filter(None, map(pygame.font.match_font, _OTHER_FAMILIES))
    return next((path for path in others if _covers(path, text)), _BUNDLED)


def _covers(path: str, text: str) -> bool:
    """SDL measures a letter that the font lacks as it does U+FFFF, which is no letter."""
    missing, *letters = font_of(path, 96).metrics("\uffff" + "".join(filter(str.isalpha, text)))
    return missing not in letters


class _Font(pygame.Font):
    def render(self, text: Any, *arguments: Any, **options: Any) -> pygame.Surface:
        """SDL refuses text with no width, such as the mark that follows an emoji."""
        return super().render(text if self.size(text)[0] else " ", *arguments, **options)


@lru_cache(maxsize=96)
def font_of(path: str, size: int, align: int = pygame.FONT_CENTER) -> pygame.Font:
    font = _Font(path, size)
    font.align = align
    return font


@lru_cache(maxsize=1024)
def _render(
    text: str,
    size: int,
    colour: tuple[int, ...],
    width: int,
    *,
    smallest: int | None = None,
    align: int = pygame.FONT_CENTER,
) -> pygame.Surface:
    """With a `smallest` size it is one line. Without, it wraps."""
    wrap = smallest is None
    text = (
        "\n".join(map(printable, text[:_LONGEST].split("\n")))
        if wrap
        else printable(text[:_LONGEST])
    )
    path = font_file(as_shown(text).replace("\n", ""))
    font = font_of(path, max(1, size), align)
    while smallest and size > smallest and font.size(as_shown(text))[0] > width:
        font = font_of(path, size := size - 1, align)
    while not wrap and (needed := font.size(as_shown(text))[0]) > width and len(text) > 1:
        fitting = min(len(text) - 2, int(len(text) * max(0, width) / needed) + 1)
        text = text[:fitting].rstrip() + "…"
    return font.render(as_shown(text), True, colour, wraplength=width * wrap)
