"""Saves a game as an animated GIF, drawn by the game's own renderer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from app import theme
from app.board_view import draw_board
from app.match import Match
from app.text import label
from data.command_line import flag, parse_flags, run_command
from data.files import check_writable, replacing, write_json
from data.games import Game
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from training.flags import GameFlags

_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 50, 2500
_CAPTION_HEIGHT = 28


@dataclass(frozen=True, kw_only=True)
class Settings(GameFlags):
    """Save one game as an animated GIF: the first that `compare` plays with the same seed."""

    player: str = flag("", "a player's name or a model file", positional=True, metavar="PLAYER")
    out: Path = flag(Path("copyhead.gif"), "where to save it")
    size: int = flag(320, "the board's longer side in pixels", least=128, most=1024)
    frames: int = flag(400, "a longer game is sped up to fit this many", least=2, most=2000)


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


def main(arguments: Sequence[str]) -> None:
    settings = Settings(**parse_flags(Settings, arguments, "gif"))
    check_writable(settings.out, settings.json)
    seeds = game_seeds(Purpose.REPORT, settings.seed, 1)
    games: list[Game] = []
    scores = play(find_player(settings.player), settings.rules, seeds, on_game=games.append)
    [game] = games
    save_gif(settings.out, game, size=settings.size, frames=settings.frames)
    print(f"Saved {settings.out}: score {game.score} in {len(game):,} moves ({game.ending}).")
    if settings.json:
        write_json(settings.json, scores.as_json())


if __name__ == "__main__":
    run_command(main)
