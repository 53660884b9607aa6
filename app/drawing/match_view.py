"""What playing, racing, watching and replaying share: a framed board under its score line."""

import pygame

from app.drawing import theme
from app.drawing.board_view import draw_board
from app.drawing.snake_view import draw_food
from app.drawing.text import label, write
from app.play.match import Match
from app.services.looks import Look
from snake_engine.rules import Result

_HEADER_HEIGHT = 76

_ENDINGS = {
    Result.WALL: "Hit the wall",
    Result.SELF: "Ran into itself",
    Result.WIN: "The board is full!",
    Result.STARVED: "Starved",
}


def ending_title(result: int) -> str:
    return _ENDINGS.get(Result(result), "Unfinished")


def stage(surface: pygame.Surface, part: int = 0, parts: int = 1) -> pygame.Rect:
    """The place for one of several boards side by side."""
    scale = theme.scale_of(surface)
    top, margin = _HEADER_HEIGHT * scale, 24 * scale
    height = surface.height - top - theme.BAR_HEIGHT * scale
    width = min(height, (surface.width - margin * (parts + 1)) / parts)
    left = (surface.width - parts * width - (parts - 1) * margin) / 2
    return pygame.Rect(left + part * (width + margin), top, width, height)


def draw_match(
    surface: pygame.Surface,
    area: pygame.Rect,
    match: Match,
    title: str,
    note: str,
    look: Look = Look(),
    ghost: Match | None = None,
) -> pygame.Rect:
    scale = theme.scale_of(surface)
    board = draw_board(surface, area, match, look, max(2, round(4 * scale)), ghost)

    line = board.top - 30 * scale
    score = label(str(match.score), 32 * scale)
    left = theme.place(surface, score, center=(board.centerx + 16 * scale, line)).left
    draw_food(surface, pygame.Vector2(left - 20 * scale, line), 34 * scale)
    side = (board.width - score.width) / 2 - 28 * scale
    write(surface, title, 21, theme.TEXT, side, midleft=(board.left, line))
    write(surface, note, 16, theme.MUTED, side, midright=(board.right, line))
    return board
