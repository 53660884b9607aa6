"""Draws the top screen in every theme, at awkward sizes, and finds text that cannot be read."""

import re
from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pygame

from app.drawing import text, theme
from app.drawing.palettes import PALETTES
from app.widgets.buttons import along_the_bottom, draw_buttons

_JARGON = re.compile(
    r"hinted_board|\bpairs\b|temperature|called habits|\b(rf|cnn|dqn)-\d+\b(?!\.)|[a-z]_[a-z]+$"
)
_SIZES = theme.SMALLEST_WINDOW, (1280, 720)
_LARGER_TEXT = 17


class Shown(NamedTuple):
    words: str
    ink: pygame.Rect
    contrast: float
    is_cut: bool


def _luminance(colour):
    shares = np.array(colour[:3]) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def contrast(first, second):
    """As WCAG 2 defines it."""
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def text_on(screen, size):
    surface, shown, made = pygame.Surface(size), [], {}
    render, place = text._render, theme.place

    def noting_render(words, points, colour, width, **options):
        picture = render(words, points, colour, width, **options)
        least = options.get("smallest")
        is_cut = least and render(words, least, colour, 10**5, smallest=least).width > width
        made[id(picture)] = picture, words, colour, bool(is_cut)
        return picture

    def noting_place(target, picture, **anchor):
        ink = picture.get_bounding_rect(128) if id(picture) in made else None
        if ink and target is surface:
            _, words, colour, is_cut = made[id(picture)]
            ink.move_ip(picture.get_rect(**anchor).topleft)
            is_cut |= surface.get_clip() == surface.get_rect() and not surface.get_rect().contains(
                ink
            )
            if ink := ink.clip(surface.get_clip()):  # A list scrolls.
                behind = pygame.transform.average_color(surface, ink)
                shown.append(Shown(words, ink, contrast(colour, behind), is_cut))
        return place(target, picture, **anchor)

    with patch.object(text, "_render", noting_render), patch.object(theme, "place", noting_place):
        surface.fill(theme.BACKGROUND)
        screen.draw(surface)
        buttons, _ = along_the_bottom(screen.buttons(), surface, print)
        draw_buttons(buttons, surface, (-1, -1))
    return shown


def faults_in(window):
    """A path is the one thing that may be cut short."""
    screen, faults = window.screens[-1], set()
    sizes = [(size, larger) for size in _SIZES for larger in (0, _LARGER_TEXT)]
    for palette, (size, larger) in zip(PALETTES, sizes, strict=True):
        theme.use(palette)
        theme.COMFORT.smallest_text = larger * size[1] / theme.WINDOW_SIZE[1]
        shown, where = text_on(screen, size), f"({palette}, {size}, {larger})"
        prose = [each for each in shown if not re.search(r"[/\\]", each.words)]
        faults |= {f"faint: {each.words} {where}" for each in shown if each.contrast < 4.5}
        faults |= {f"cut: {each.words} {where}" for each in prose if each.is_cut}
        faults |= {f"jargon: {each.words}" for each in prose if _JARGON.search(each.words)}
        for first, second in combinations(shown, 2):
            if first.ink.inflate(-1, -1).colliderect(second.ink.inflate(-1, -1)):
                faults.add(f"overlap: {first.words} | {second.words} {where}")
    window._theme = ""
    window.frame([], 0)
    return sorted(faults)
