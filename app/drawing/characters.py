"""Faces and patterns. Each differs from the others in shape, so colour is never the only sign."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Vector2

type _Point = tuple[float, float]
type _Shape = tuple[str, Sequence[_Point], float]
"""A colour, points and a width. One point is a disc; a width of 0 fills the outline."""

_DARK, _WHITE, _GOLD, _RED, _GREEN, _CYAN = (
    "#11161f",
    "#ffffff",
    "#ffc933",
    "#ff5470",
    "#3dbb6a",
    "#4de3ff",
)
_SKIN = "skin"
_FINE = 4  # Drawn this many times larger, and then shrunk, for smooth edges.
_SPAN = 2  # Cells that a face's picture spans.


def _both(colour: str, points: Sequence[_Point], width: float = 0) -> list[_Shape]:
    """On the right of the face, and mirrored on the left."""
    return [(colour, points, width), (colour, [(-x, y) for x, y in points], width)]


def _ring(colour: str, x: float, y: float, radius: float, width: float) -> _Shape:
    around = (Vector2(radius, 0).rotate(angle) for angle in range(0, 361, 20))
    return colour, [(x + each.x, y + each.y) for each in around], width


def _box(x: float, y: float, across: float, down: float) -> list[_Point]:
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
    return [(x + right * across, y + below * down) for right, below in corners]


# In cells from the head's centre, as it faces down the screen. The eyes are at (±0.2, 0.04).
_VISOR = (_DARK, [(-0.26, 0.04), (0.26, 0.04)], 0.38)
_TONGUE = [(_RED, [(0, 0.34), (0, 0.52)], 0.07), *_both(_RED, [(0, 0.5), (0.1, 0.62)], 0.06)]
FACES: dict[str, list[_Shape]] = {
    "twin": [
        (_DARK, [(-0.36, -0.2), (0.36, -0.2)], 0.13),
        *_both(_GOLD, [(0, -0.2), (0.3, -0.42), (0.3, -0.12)]),
    ],
    "clone": [
        (_DARK, [(0, -0.14), (0, -0.5)], 0.08),
        (_DARK, [(0, -0.55)], 0.34),
        (_GOLD, [(0, -0.55)], 0.24),
    ],
    "champion": [
        (
            _GOLD,
            [
                (-0.32, -0.14),
                (-0.44, -0.6),
                (-0.18, -0.4),
                (0, -0.68),
                (0.18, -0.4),
                (0.44, -0.6),
                (0.32, -0.14),
            ],
            0,
        ),
        (_RED, [(0, -0.3)], 0.15),
    ],
    "sleepy": [
        *_both(_SKIN, [(0.2, 0.04)], 0.36),
        *_both(_DARK, [(0.08, 0.04), (0.2, 0.12), (0.32, 0.04)], 0.06),
    ],
    "drowsy": [
        *_both(_SKIN, _box(0.19, -0.05, 0.17, 0.09)),
        *_both(_DARK, [(0.05, 0.04), (0.35, 0.04)], 0.05),
    ],
    "dawdler": [
        (_RED, [(0.08, 0.32), (0.22, 0.5)], 0.18),
        (_GREEN, [(-0.1, -0.2), (-0.3, -0.46)], 0.12),
    ],
    "keen": [*_TONGUE, *_both(_DARK, [(0.1, -0.2), (0.2, -0.26), (0.3, -0.2)], 0.05)],
    "sharp": _both(_DARK, [(0.04, -0.02), (0.38, -0.22)], 0.1),
    "swift": [
        _ring(_DARK, 0.2, 0.04, 0.19, 0.08),
        _ring(_DARK, -0.2, 0.04, 0.19, 0.08),
        *_both(_WHITE, [(0.36, -0.04), (0.66, -0.4), (0.34, -0.28)]),
    ],
    "greedy": [
        (_DARK, [(-0.18, 0.27), (0.18, 0.27)], 0.12),
        *_both(_WHITE, [(0.05, 0.26), (0.21, 0.26), (0.13, 0.54)]),
    ],
    "dqn": [_VISOR, *_both(_CYAN, [(0.1, 0.04), (0.28, 0.04)], 0.12)],
    "dqn-board": [_VISOR, (_CYAN, [(0, 0.04)], 0.26)],
    "dqn-sprint": [
        _VISOR,
        (_GOLD, [(-0.3, 0.1), (-0.06, -0.04), (0.04, 0.12), (0.3, -0.02)], 0.08),
    ],
    "cnn": _both(_DARK, _box(0.2, 0.04, 0.19, 0.17), 0.08),
    "rf": [
        (_GREEN, [(-0.2, -0.14), (0, -0.72), (0.2, -0.14)], 0),
        *_both(_GREEN, [(0.1, -0.14), (0.38, -0.58), (0.42, -0.1)]),
    ],
    "solver": [_ring(_DARK, 0.2, 0.04, 0.2, 0.07), (_DARK, [(0.38, 0.1), (0.46, 0.44)], 0.04)],
    "cycle": [_ring(_GOLD, 0, -0.36, 0.2, 0.08)],
    "random": [
        (_WHITE, [(0.2, 0)], 0.5),
        (_DARK, [(0.3, -0.06)], 0.14),
        (_RED, [(-0.1, 0.34), (-0.2, 0.48)], 0.14),
    ],
}
STAR = [Vector2(0, 0.45 if at % 2 else 1).rotate(36 * at) for at in range(10)]
PATTERNS: dict[str, list[_Shape]] = {
    "stripes": [(_SKIN, _box(0, 0, 0.36, 0.12), 0)],
    "spots": [(_SKIN, [(0.12, -0.1)], 0.26), (_SKIN, [(-0.14, 0.14)], 0.2)],
    "diamonds": [(_SKIN, [(0, -0.34), (0.24, 0), (0, 0.34), (-0.24, 0)], 0)],
    "stars": [(_GOLD, [(0.3 * each.x, 0.3 * each.y) for each in STAR], 0)],
}


@lru_cache(maxsize=256)
def face_picture(face: str, cell: int, skin: tuple[int, ...], turn: int) -> pygame.Surface:
    """`turn` is in degrees anticlockwise from facing down."""
    return pygame.transform.rotate(_picture(FACES[face], cell, skin), turn)


@lru_cache(maxsize=256)
def pattern_picture(pattern: str, cell: int, colour: tuple[int, ...], turn: int) -> pygame.Surface:
    picture = pygame.transform.rotate(_picture(PATTERNS[pattern], cell, colour), turn)
    return picture.subsurface(picture.get_rect().scale_by(0.8 / _SPAN)).copy()


def _picture(shapes: Sequence[_Shape], cell: int, skin: tuple[int, ...]) -> pygame.Surface:
    unit = _FINE * cell
    large = pygame.Surface((_SPAN * unit, _SPAN * unit), pygame.SRCALPHA)
    large.fill((*skin[:3], 0))
    for name, points, width in shapes:
        colour = skin if name == _SKIN else name
        places = [large.get_rect().center + unit * Vector2(point) for point in points]
        if not width:
            pygame.draw.polygon(large, colour, places)
            continue
        for start, end in zip(places, places[1:] or places, strict=False):
            steps = 1 + int(2 * _FINE * start.distance_to(end) / (width * unit))
            for step in range(steps + 1):  # A row of discs has round ends, and no gaps at a bend.
                pygame.draw.circle(large, colour, start.lerp(end, step / steps), width * unit / 2)
    return pygame.transform.smoothscale(large, (_SPAN * cell, _SPAN * cell))
