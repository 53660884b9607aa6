"""Arrows on a board, which show a move."""

import pygame
from pygame import Vector2

from snake_engine.boards import Boards
from snake_engine.rules import DX, DY


def centre_of(board: pygame.Rect, boards: Boards, cell: tuple[int, int]) -> Vector2:
    return board.topleft + board.width / boards.rules.width * (Vector2(cell) + (0.5, 0.5))


def draw_arrow(
    surface: pygame.Surface, start: Vector2, end: Vector2, width: float, colour: pygame.Color
) -> None:
    along = (end - start).normalize()
    across, neck = (
        along.rotate(90) * width / 2,
        end - along * min(2.2 * width, (end - start).length()),
    )
    outline = [start + across, neck + across, neck + 2.8 * across, end]
    outline += neck - 2.8 * across, neck - across, start - across
    pygame.draw.polygon(surface, colour, outline)
    pygame.draw.aalines(surface, colour, True, outline)


def draw_move(
    surface: pygame.Surface, board: pygame.Rect, boards: Boards, way: int, colour: pygame.Color
) -> None:
    """From the head into the next cell. It stops short of the middle, so food stays in view."""
    cell, step = board.width / boards.rules.width, Vector2(DX[way], DY[way])
    head = centre_of(board, boards, boards.snake()[0])
    draw_arrow(surface, head + 0.4 * cell * step, head + 1.05 * cell * step, 0.18 * cell, colour)
