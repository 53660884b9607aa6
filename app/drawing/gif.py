"""Saves a game as an animated GIF, drawn by the game's own renderer."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from app.drawing import theme
from app.drawing.board_view import draw_board
from app.drawing.text import label
from app.play.match import Match
from data.games import Game
from plumbing.files import replacing

_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 50, 2500
_CAPTION_HEIGHT = 28


def save_gif(
    path: Path,
    game: Game,
    *,
    size: int,
    frames: int,
    on_progress: Callable[[float], None] = lambda share: None,
) -> None:
    pygame.font.init()
    shown = np.linspace(0, 1, min(frames, len(game) + 1))
    if len(game) >= frames:
        # Start at one move a frame and speed up evenly, so that the opening can be followed.
        shown = (shown * (frames - 1) + shown**2 * (len(game) - frames + 1)) / len(game)
    pictures: list[Image.Image] = []
    for picture in _draw_frames(game, np.rint(shown * len(game)).astype(int), size):
        on_progress(0.8 * len(pictures) / len(shown))
        pictures.append(picture)
    first, *rest = pictures
    durations = [_FRAME_MILLISECONDS] * len(rest) + [_LAST_FRAME_MILLISECONDS]
    with replacing(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _draw_frames(game: Game, moves: np.ndarray, size: int) -> Iterator[Image.Image]:
    rules = game.rules
    cell = size // max(rules.width, rules.height)
    board = pygame.Rect(0, _CAPTION_HEIGHT, cell * rules.width, cell * rules.height)
    surface = pygame.Surface(board.bottomright)
    for move in moves:
        match = Match.replaying(game, move)
        surface.fill(theme.BACKGROUND)
        draw_board(surface, board, match)
        line = _CAPTION_HEIGHT / 2
        theme.place(surface, label(str(match.score), 18, theme.FOOD), midleft=(8, line))
        caption = f"{game.identity.player} · move {match.moves:,}"
        note = label(caption, 13, theme.MUTED, board.width - 56)
        theme.place(surface, note, midright=(board.right - 8, line))
        picture = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        yield picture.quantize(64, Image.Quantize.FASTOCTREE)
