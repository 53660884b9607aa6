"""Colours and sizes."""

from dataclasses import dataclass

import pygame

from app.drawing.palettes import PALETTES

type Skin = tuple[pygame.Color, ...]  # A snake's colour at the head and at the tail.

# Every module holds these same objects, which `use` repaints.
_COLOURS = {
    name: tuple(map(pygame.Color, codes.split())) for name, codes in PALETTES["Night"].items()
}
[BACKGROUND] = _COLOURS["background"]
[PANEL] = _COLOURS["panel"]
[HOVERED] = _COLOURS["hovered"]
[SELECTED] = _COLOURS["selected"]
[WALL] = _COLOURS["wall"]
[TEXT] = _COLOURS["text"]
[MUTED] = _COLOURS["muted"]
[ACCENT] = _COLOURS["accent"]
[FOOD] = _COLOURS["food"]
[LEAF] = _COLOURS["leaf"]
[GOLD] = _COLOURS["gold"]
[WARNING] = _COLOURS["warning"]
CELLS = _COLOURS["cells"]
OWN_SKIN = _COLOURS["own_skin"]
RIVAL_SKIN = _COLOURS["rival_skin"]
CRASHED_SKIN = _COLOURS["crashed_skin"]
SKINS = {
    "blue": OWN_SKIN,
    "rival": RIVAL_SKIN,
    **{colour: _COLOURS[f"{colour}_skin"] for colour in ("green", "pink", "stone", "red")},
}

# Layouts are written in the pixels of a window of this size, and scaled to the real one.
WINDOW_SIZE = 1100, 720
SMALLEST_WINDOW = 660, 432
BAR_HEIGHT = 64


@dataclass
class Comfort:
    """The window sets these before each frame."""

    is_calm: bool = False
    """Whether to leave out all motion but the snakes' own."""
    smallest_text: float = 0
    """In real pixels."""


COMFORT = Comfort()


def use(palette: str) -> None:
    for name, codes in PALETTES[palette].items():
        for colour, code in zip(_COLOURS[name], codes.split(), strict=True):
            colour.update(code)


def scale_of(surface: pygame.Surface) -> float:
    return min(surface.width / WINDOW_SIZE[0], surface.height / WINDOW_SIZE[1])


def column(
    surface: pygame.Surface, top: float, width: float, left: float | None = None
) -> pygame.Rect:
    """A strip from `top` down to the buttons: centred, or `left` from the layout's edge."""
    scale = scale_of(surface)
    offset = -width / 2 if left is None else left - WINDOW_SIZE[0] / 2
    height = surface.height - (top + BAR_HEIGHT) * scale
    return pygame.Rect(surface.width / 2 + offset * scale, top * scale, width * scale, height)


def place(surface: pygame.Surface, image: pygame.Surface, **anchor: object) -> pygame.Rect:
    """Draw an image by any point of its rectangle, as in `center=(x, y)`."""
    area = image.get_rect(**anchor)
    surface.blit(image, area)
    return area
