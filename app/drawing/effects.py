"""What a moment looks like. Each effect fades once, so nothing flashes."""

import math
import random

import pygame
from pygame import Vector2

from app.drawing import theme
from app.drawing.text import label
from app.play.moments import Moment

_SPARK_SECONDS, _CONFETTI_SECONDS, _WORD_SECONDS = 0.45, 2.5, 0.9
_WORDS = {Moment.NEAR_MISS: "Phew!", Moment.NEW_BEST: "New best!"}
_rng = random.Random(0)
_CONFETTI = [(_rng.random(), _rng.random(), _rng.uniform(0, 180)) for _ in range(70)]


def draw_sparks(
    surface: pygame.Surface, centre: Vector2, cell: int, seconds: float, colour: pygame.Color
) -> None:
    if (spent := seconds / _SPARK_SECONDS) < 1 and not theme.COMFORT.is_calm:
        for angle in range(20, 360, 45):
            spark = centre + Vector2(cell * (0.4 + 0.7 * spent**0.5), 0).rotate(angle)
            pygame.draw.aacircle(surface, colour, spark, 0.1 * cell * (1 - spent))


def draw_moment(
    surface: pygame.Surface, board: pygame.Rect, at: Vector2, moment: Moment, seconds: float
) -> None:
    """A word where it happened, and confetti over the board for a triumph."""
    is_calm, scale = theme.COMFORT.is_calm, board.width / 560
    if moment in _WORDS and seconds < _WORD_SECONDS:
        word = label(_WORDS[moment], 22 * scale, theme.BACKGROUND)
        rise = 44 + (0 if is_calm else 30 * seconds)
        plate = word.get_rect(center=at - (0, rise * scale)).inflate(16 * scale, 0).clamp(board)
        pygame.draw.rect(surface, theme.GOLD, plate, border_radius=plate.height)
        surface.blit(word, word.get_rect(center=plate.center))
    if moment in (Moment.VICTORY, Moment.FULL_BOARD):
        width = max(2, round(6 * scale))
        pygame.draw.rect(surface, theme.GOLD, board.inflate(2 * width, 2 * width), width, width)
        if seconds < _CONFETTI_SECONDS and not is_calm:
            _draw_confetti(surface, board, seconds / _CONFETTI_SECONDS)


def _draw_confetti(surface: pygame.Surface, board: pygame.Rect, spent: float) -> None:
    colours = theme.GOLD, theme.FOOD, theme.LEAF, theme.ACCENT
    for number, (across, lateness, angle) in enumerate(_CONFETTI):
        if 0 < (fallen := 2 * spent - lateness) < 1:
            sway = 0.02 * math.sin(9 * fallen + angle)
            centre = Vector2(board.x + board.w * (across + sway), board.y + board.h * fallen)
            arm = Vector2(board.width / 70, 0).rotate(angle + 400 * fallen)
            colour = colours[number % len(colours)]
            pygame.draw.line(surface, colour, centre - arm, centre + arm, 1 + board.width // 90)
