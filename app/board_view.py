"""Draws a board: for the window and for GIFs."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import Vector2

from app import theme
from app.match import Match
from snake_engine.rules import DX, DY, Result

_THICKNESS = 0.37  # The body's radius, in cells.


def draw_board(surface: pygame.Surface, area: pygame.Rect, match: Match) -> pygame.Rect:
    """Draw the board as large as fits in `area`, and return where it lies."""
    rules, state = match.rules, match.state
    cell = max(2, min(area.width // rules.width, area.height // rules.height))
    frame = theme.place(surface, _checkerboard(rules.width, rules.height, cell), center=area.center)
    corner = Vector2(frame.topleft) + Vector2(cell // 2)
    if state["result"] != Result.WIN:
        _draw_food(
            surface, corner + cell * Vector2(int(state["food_x"]), int(state["food_y"])), cell
        )
    spine = [corner + cell * point for point in _spine(match)]
    facing = Vector2(DX[state["heading"]], DY[state["heading"]])
    draw_snake(surface, spine, facing, cell, dead=match.over and state["result"] != Result.WIN)
    return frame


def _spine(match: Match) -> list[Vector2]:
    """The snake's centre line from head to tail, part of the way through its last move."""
    cells = [Vector2(cell) for cell in match.boards.snake()]
    if match.glide >= 1:
        return cells
    old_head, old_tail = map(Vector2, match.ends_before)
    head, tail = old_head.lerp(cells[0], match.glide), old_tail.lerp(cells[-1], match.glide)
    return [head, *cells[1:], tail]


@lru_cache(maxsize=4)
def _checkerboard(width: int, height: int, cell: int) -> pygame.Surface:
    board = pygame.Surface((width * cell, height * cell))
    for x in range(width):
        for y in range(height):
            board.fill(theme.CELLS[(x + y) % 2], (x * cell, y * cell, cell, cell))
    return board


def _draw_food(surface: pygame.Surface, centre: Vector2, cell: int) -> None:
    pygame.draw.aacircle(surface, theme.FOOD, centre + (0, 0.04 * cell), 0.33 * cell)
    leaf = pygame.Rect(centre + (0, -0.43 * cell), (0.27 * cell, 0.16 * cell))
    pygame.draw.ellipse(surface, theme.LEAF, leaf)


def draw_snake(
    surface: pygame.Surface, spine: Sequence[Vector2], facing: Vector2, cell: int, *, dead: bool
) -> None:
    """Draw a rounded snake along points in pixels, head first. It darkens towards the tail."""
    radius = max(1, round(_THICKNESS * cell))
    head_colour = theme.CRASHED if dead else theme.HEAD
    points = [(round(point.x), round(point.y)) for point in spine]
    for index in reversed(range(len(points))):
        colour = head_colour.lerp(theme.TAIL, index / max(8, len(points)))
        x, y = points[index]
        surface.blit(_disc(radius, tuple(colour)), (x - radius, y - radius))
        if index:
            next_x, next_y = points[index - 1]
            link = pygame.Rect(min(x, next_x), min(y, next_y), abs(x - next_x), abs(y - next_y))
            link.inflate_ip((0, 2 * radius) if y == next_y else (2 * radius, 0))
            surface.fill(colour, link)
    for side in -1, 1:
        eye = spine[0] + cell * (0.06 * facing + 0.19 * side * facing.rotate(90))
        pygame.draw.aacircle(surface, theme.TEXT, eye, 0.14 * cell)
        if dead:
            for slant in Vector2(1, 1), Vector2(1, -1):
                arm = 0.07 * cell * slant
                pygame.draw.line(surface, theme.BACKGROUND, eye - arm, eye + arm, 1 + cell // 24)
        else:
            pygame.draw.aacircle(surface, theme.BACKGROUND, eye + 0.04 * cell * facing, 0.08 * cell)


@lru_cache(maxsize=1024)
def _disc(radius: int, colour: tuple[int, ...]) -> pygame.Surface:
    """A smooth disc exactly as wide as a link of the body."""
    large = pygame.Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill((*colour[:3], 0))
    pygame.draw.circle(large, colour, (4 * radius, 4 * radius), 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def draw_logo(surface: pygame.Surface, area: pygame.Rect) -> None:
    """A small snake about to eat, in a square area."""
    cell = area.width // 3
    corner = Vector2(area.topleft) + Vector2(cell // 2)
    cells = (1, 0), (0, 0), (0, 1), (1, 1), (2, 1), (2, 2), (1, 2), (0, 2)
    _draw_food(surface, corner + (2 * cell, 0), cell)
    spine = [corner + cell * Vector2(place) for place in cells]
    draw_snake(surface, spine, Vector2(1, 0), cell, dead=False)
