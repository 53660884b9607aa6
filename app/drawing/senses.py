"""Each group of features, drawn on a board."""

from itertools import pairwise

import numpy as np
import pygame
from pygame import Vector2

from app.drawing import theme
from app.drawing.arrows import centre_of, draw_arrow
from app.drawing.insight import tint_regions
from snake_engine.boards import TURNS, Boards
from snake_engine.rules import DX, DY, Direction
from training.imitation.senses import Sense


def draw_sense(surface: pygame.Surface, board: pygame.Rect, boards: Boards, sense: Sense) -> None:
    snake, state, cell = boards.snake(), boards.state[0], board.width / boards.rules.width
    head, width = centre_of(board, boards, snake[0]), 0.13 * cell

    def ray(way: int, obstacles: list[tuple[int, int]]) -> None:
        step, (x, y), cells = Vector2(DX[way], DY[way]), snake[0], 0
        while board.collidepoint(head + (cells + 1) * cell * step):
            if (x + (cells + 1) * DX[way], y + (cells + 1) * DY[way]) in obstacles:
                break
            cells += 1
        end = head + (cells + 0.55) * cell * step
        draw_arrow(surface, head + 0.4 * cell * step, end, width, theme.GOLD)

    match sense:
        case "danger":
            for way in boards.directions(np.arange(len(TURNS))):
                ray(way, snake)
        case "walls":
            for way in Direction:
                ray(way, [])
        case "food":
            food = centre_of(board, boards, (int(state["food_x"]), int(state["food_y"])))
            corner = Vector2(food.x, head.y)
            for start, end in pairwise([head.move_towards(corner, 0.4 * cell), corner, food]):
                draw_arrow(surface, start, end.move_towards(start, 0.3 * cell), width, theme.GOLD)
        case "room":
            tint_regions(veil := pygame.Surface(board.size, pygame.SRCALPHA), boards)
            surface.blit(veil, board)
        case "turns":
            bends = [
                at
                for before, at, after in zip(snake, snake[1:], snake[2:], strict=False)
                if before[0] != after[0] and before[1] != after[1]
            ]
            for bend in bends[:2]:
                centre = centre_of(board, boards, bend)
                pygame.draw.aacircle(surface, theme.GOLD, centre, 0.55 * cell, round(width))
