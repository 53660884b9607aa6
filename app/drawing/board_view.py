"""Draws a board, with its effects: for the window and for GIFs."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pygame
from pygame import Vector2

from app.drawing import theme
from app.drawing.effects import draw_moment, draw_sparks
from app.drawing.snake_view import draw_body, draw_food, draw_snake
from app.play.match import Match
from app.play.moments import Moment
from app.services.looks import Look
from snake_engine.rules import DX, DY, Result

_POP_SECONDS, _SHAKE_SECONDS = 0.2, 0.35


def draw_board(
    surface: pygame.Surface,
    area: pygame.Rect,
    match: Match,
    look: Look = Look(),
    wall: int = 1,
    ghost: Match | None = None,
) -> pygame.Rect:
    """Draw the board as large as fits in `area`, and return where it lies."""
    heading = match.state["heading"]
    frame, cell = draw_cells(surface, area, match.boards.walls()[0], wall)
    corner, facing = Vector2(frame.topleft) + Vector2(cell // 2), Vector2(DX[heading], DY[heading])
    food, meal = corner + cell * Vector2(match.food), corner + cell * Vector2(match.last_meal)
    if ghost:
        faded = tuple(colour.lerp(theme.CELLS[0], 0.66) for colour in theme.CRASHED_SKIN)
        draw_body(surface, _spine(ghost, corner, cell), cell, faded)
    if match.result in (Result.FOOD, Result.WIN) and match.glide < 1:
        draw_food(surface, meal, cell * (1 - match.glide**2))
    if match.result != Result.WIN:
        draw_food(surface, food, cell * min(1, 0.3 + match.since_meal / _POP_SECONDS))

    dead = match.over and match.result != Result.WIN
    if dead and not theme.COMFORT.is_calm and (left := 1 - match.since_end / _SHAKE_SECONDS) > 0:
        corner += 0.13 * cell * left * math.sin(55 * match.since_end) * facing
    spine = _spine(match, corner, cell)
    head = Vector2(spine[0])
    has_lost = dead and match.moment is not Moment.VICTORY  # A winner stays in colour.
    gaze, skin = (None, theme.CRASHED_SKIN) if has_lost else (food - head, None)
    draw_snake(surface, spine, cell, look, facing, gaze, skin)

    draw_sparks(surface, meal, cell, match.since_meal, theme.FOOD)
    if dead:
        draw_sparks(surface, head + 0.5 * cell * facing, cell, match.since_end, theme.TEXT)
    if match.moment:
        at = corner + cell * Vector2(match.moment_at)
        draw_moment(surface, frame, at, match.moment, match.since_moment)
    return frame


def draw_cells(
    surface: pygame.Surface, area: pygame.Rect, walls: np.ndarray, wall: int
) -> tuple[pygame.Rect, int]:
    """A board with only its maze on it. Returns where it lies, and the side of a cell."""
    height, width = walls.shape
    cell = max(1, min(area.width // width, area.height // height))
    cells = _floor(walls.tobytes(), width, cell, *(each[:3] for each in (*theme.CELLS, theme.WALL)))
    frame = theme.place(surface, cells, center=area.center)
    pygame.draw.rect(surface, theme.WALL, frame.inflate(2 * wall, 2 * wall), wall, wall)
    return frame, cell


def _spine(match: Match, corner: Vector2, cell: int) -> list[tuple[int, int]]:
    """The snake's centre line in pixels, from head to tail, part of the way through its move."""
    cells: list[Sequence[float] | Vector2] = [*match.boards.snake()]
    if match.glide < 1:
        old_head, old_tail = map(Vector2, match.ends_before)
        cells = [
            old_head.lerp(cells[0], match.glide),
            *cells[1:],
            old_tail.lerp(cells[-1], match.glide),
        ]
    left, top = map(round, corner)
    return [(left + round(cell * x), top + round(cell * y)) for x, y in cells]


@lru_cache(maxsize=8)
def _floor(walls: bytes, width: int, cell: int, *colours: Sequence[int]) -> pygame.Surface:
    """A checkerboard in the first two colours, and the walls in the third."""
    is_wall = np.frombuffer(walls, bool).reshape(-1, width).T
    kinds = np.where(is_wall, 2, np.indices(is_wall.shape).sum(axis=0) % 2)
    small = pygame.Surface(kinds.shape)
    pygame.surfarray.blit_array(small, np.array(colours)[kinds])
    return pygame.transform.scale_by(small, cell)
