"""Draws a snake and its food."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Vector2

from app.drawing import theme
from app.drawing.characters import FACES, PATTERNS, face_picture, pattern_picture
from app.services.looks import Look

_THICKNESS = 0.37  # The body's radius, in cells.
_SHADES = 48
_EYE, _PUPIL = "#eef2f7", "#11161f"

type Point = tuple[int, int]


def draw_food(surface: pygame.Surface, centre: Vector2, size: float) -> None:
    pygame.draw.aacircle(surface, theme.FOOD, centre + (0, 0.04 * size), 0.33 * size)
    shine = theme.FOOD.lerp(_EYE, 0.55)
    pygame.draw.aacircle(surface, shine, centre - (0.13 * size, 0.08 * size), 0.07 * size)
    leaf = pygame.Rect(centre + (0, -0.43 * size), (0.27 * size, 0.16 * size))
    pygame.draw.ellipse(surface, theme.LEAF, leaf)


def draw_body(surface: pygame.Surface, spine: Sequence[Point], cell: int, skin: theme.Skin) -> None:
    """A rounded body along points in pixels, head first. It darkens towards the tail."""
    radius, shades = max(1, round(_THICKNESS * cell)), _shades(*map(tuple, skin))
    per_segment = (_SHADES - 1) / max(8, len(spine))
    behind = None
    for index in reversed(range(len(spine))):
        (x, y), (next_x, next_y) = spine[index], spine[max(0, index - 1)]
        colour, level = shades[int(index * per_segment)], y == next_y
        if level != behind or index < 2 or index > len(spine) - 3:  # Straight runs need no discs.
            surface.blit(_disc(radius, colour), (x - radius, y - radius))
        tile = _tile(cell, colour)
        if level:
            surface.blit(tile, (min(x, next_x), y - radius), (0, 0, abs(x - next_x), 2 * radius))
        else:
            surface.blit(tile, (x - radius, min(y, next_y)), (0, 0, 2 * radius, abs(y - next_y)))
        behind = level


def draw_snake(
    surface: pygame.Surface,
    spine: Sequence[Point],
    cell: int,
    look: Look,
    facing: Vector2,
    gaze: Vector2 | None,
    skin: theme.Skin | None = None,
) -> None:
    """`skin` is in place of its own colours."""
    skin = skin or theme.SKINS[look.colour]
    draw_body(surface, spine, cell, skin)
    if look.pattern in PATTERNS:
        shade = tuple(skin[-1].lerp(_PUPIL, 0.45))
        upright, level = (pattern_picture(look.pattern, cell, shade, turn) for turn in (0, 90))
        half = upright.width // 2
        surface.fblits(
            (level if y == ahead_y else upright, (x - half, y - half))
            for (_, ahead_y), (x, y) in pairwise(spine)
        )
    draw_eyes(surface, Vector2(spine[0]), facing, gaze, cell)
    if look.face in FACES:
        turn = round(facing.angle_to((0, 1)))
        theme.place(surface, face_picture(look.face, cell, tuple(skin[0]), turn), center=spine[0])


def draw_portrait(surface: pygame.Surface, area: pygame.Rect, look: Look) -> None:
    """A head that faces the viewer, with a little of its body behind it."""
    cell, facing = round(0.72 * area.height), Vector2(0, 1)
    x, y = area.right - cell // 2, area.centery + cell // 12
    spine = [(x, y), (x - round(0.8 * cell), y), (area.left + round(0.4 * cell), y)]
    draw_snake(surface, spine, cell, look, facing, facing)


def draw_eyes(
    surface: pygame.Surface, head: Vector2, facing: Vector2, gaze: Vector2 | None, cell: int
) -> None:
    """Eyes that look along `gaze`, or are crossed out if there is none."""
    for side in -1, 1:
        eye = head + cell * (0.04 * facing + 0.2 * side * facing.rotate(90))
        pygame.draw.aacircle(surface, _EYE, eye, 0.17 * cell)
        if gaze is None:
            for slant in Vector2(1, 1), Vector2(1, -1):
                arm = 0.08 * cell * slant
                pygame.draw.line(surface, _PUPIL, eye - arm, eye + arm, 1 + cell // 20)
        else:
            pupil = eye + 0.06 * cell * (gaze or facing).normalize()
            pygame.draw.aacircle(surface, _PUPIL, pupil, 0.09 * cell)


def draw_logo(surface: pygame.Surface, area: pygame.Rect) -> None:
    """A small snake about to eat, in a square area."""
    cell = area.width // 3
    left, top = area.left + cell // 2, area.top + cell // 2
    cells = (1, 0), (0, 0), (0, 1), (1, 1), (2, 1), (2, 2), (1, 2), (0, 2)
    spine = [(left + cell * x, top + cell * y) for x, y in cells]
    draw_food(surface, Vector2(left + 2 * cell, top), cell)
    draw_body(surface, spine, cell, theme.OWN_SKIN)
    draw_eyes(surface, Vector2(spine[0]), Vector2(1, 0), Vector2(1, 0), cell)


def icon(size: int) -> pygame.Surface:
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.rect(picture, theme.PANEL, picture.get_rect(), border_radius=size // 5)
    draw_logo(picture, picture.get_rect().scale_by(0.76))
    return picture


@lru_cache(maxsize=8)
def _shades(head: tuple[int, ...], tail: tuple[int, ...]) -> list[tuple[int, ...]]:
    return [tuple(pygame.Color(head).lerp(tail, shade / (_SHADES - 1))) for shade in range(_SHADES)]


@lru_cache(maxsize=512)
def _tile(cell: int, colour: tuple[int, ...]) -> pygame.Surface:
    """SDL's opaque fills and copies bypass the cache, so blending a small area is far quicker."""
    tile = pygame.Surface((cell, cell), pygame.SRCALPHA)
    tile.fill(colour)
    return tile


@lru_cache(maxsize=512)
def _disc(radius: int, colour: tuple[int, ...]) -> pygame.Surface:
    """A smooth disc exactly as wide as a link of the body."""
    large = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.circle(large, colour, (4 * radius, 4 * radius), 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))
