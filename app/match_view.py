"""The layout that playing and watching share: a score line, the board, and a message over it."""

import pygame

from app import theme
from app.board_view import draw_board
from app.buttons import BAR_HEIGHT
from app.match import Match
from snake_engine.rules import Result

_HEADER_HEIGHT = 84

_ENDINGS = {
    Result.WALL: "Hit the wall",
    Result.SELF: "Hit its own body",
    Result.WIN: "The board is full!",
    Result.STARVED: "Starved",
}


def ending_title(match: Match) -> str:
    return _ENDINGS[Result(int(match.state["result"]))]


def draw_match(
    surface: pygame.Surface, match: Match, title: str, note: str, message: tuple[str, str] | None
) -> None:
    scale = theme.scale_of(surface)
    top, margin = _HEADER_HEIGHT * scale, 16 * scale
    area = pygame.Rect(
        margin, top, surface.width - 2 * margin, surface.height - top - BAR_HEIGHT * scale
    )
    board = draw_board(surface, area, match)
    wall = max(2, round(4 * scale))
    pygame.draw.rect(surface, theme.WALL, board.inflate(2 * wall, 2 * wall), wall, wall)

    line = board.top - 26 * scale
    score = theme.label(str(match.score), 52 * scale, theme.FOOD)
    side = (board.width - score.width) / 2 - margin
    theme.place(surface, score, center=(board.centerx, line))
    theme.place(surface, theme.label(title, 28 * scale, widest=side), midleft=(board.left, line))
    theme.place(
        surface, theme.label(note, 24 * scale, theme.MUTED, side), midright=(board.right, line)
    )
    if message:
        # The message keeps clear of the head, or at the start of the food.
        row = match.state["head_y" if match.moves else "food_y"]
        centre = (
            board.centerx,
            board.top + board.height * (0.76 if 2 * row < match.rules.height else 0.24),
        )
        theme.place(surface, _message_card(*message, scale), center=centre)


def _message_card(title: str, detail: str, scale: float) -> pygame.Surface:
    heading, text = theme.label(title, 46 * scale), theme.label(detail, 25 * scale, theme.MUTED)
    size = max(heading.width, text.width) + 64 * scale, 112 * scale
    card = pygame.Surface(size, pygame.SRCALPHA)
    shade = *theme.BACKGROUND[:3], 228
    pygame.draw.rect(card, shade, card.get_rect(), border_radius=round(16 * scale))
    theme.place(card, heading, center=(card.width / 2, 41 * scale))
    theme.place(card, text, center=(card.width / 2, 80 * scale))
    return card
