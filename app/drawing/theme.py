"""Colours and sizes."""

import pygame

# Blue against orange stays distinct under the common kinds of colour blindness.
BACKGROUND = pygame.Color("#11161f")
PANEL = pygame.Color("#1c2431")
HOVERED = pygame.Color("#27344a")
SELECTED = pygame.Color("#28466b")
CELLS = pygame.Color("#1d2735"), pygame.Color("#212d3d")
WALL = pygame.Color("#46566e")
TEXT = pygame.Color("#eef2f7")
MUTED = pygame.Color("#9aa9bd")
ACCENT = pygame.Color("#7cc7ff")
FOOD = pygame.Color("#ffa13d")
LEAF = pygame.Color("#5fd3a6")
WARNING = pygame.Color("#7a3414")

Skin = tuple[str, str]  # A snake's colour at the head and at the tail.
OWN_SKIN = "#7cc7ff", "#3566c9"
RIVAL_SKIN = "#d3bfff", "#7d5fd3"

# Layouts are written in the pixels of a window of this size, and scaled to the real one.
WINDOW_SIZE = 1100, 720
SMALLEST_WINDOW = 660, 432
BAR_HEIGHT = 64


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
