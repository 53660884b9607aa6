"""Saves what people want to keep or pass on, where they will find it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Thread

import pygame

from app.services.jobs import Reporter
from app.services.notices import Notices
from app.services.renaming import for_export
from app.services.roster import Listed
from app.services.settings.person import Person
from data.formats.step_table import write_table
from data.games import Game
from data.mazes import write_maze
from models.catalog import model_file
from plumbing.errors import describe
from plumbing.files import numbered, write_bytes, write_new
from plumbing.home import export_paths, exports_folder
from plumbing.words import slug
from snake_engine.rules import Rules


def export_games(games: Sequence[Game], whose: str) -> Path:
    return write_new(export_paths(whose, "games.csv"), partial(write_table, games=games))


def export_model(model: Listed, people: Sequence[Person]) -> Path:
    name, content = for_export(model_file(model.key) or Path(model.key), people)
    return write_new(numbered(exports_folder() / name), partial(write_bytes, content=content))


def export_maze(rules: Rules, name: str) -> Path:
    paths = numbered(exports_folder() / f"{slug(name) or 'maze'}.txt")
    return write_new(paths, partial(write_maze, rules=rules))


def export_gif(reporter: Reporter, game: Game) -> Path:
    from app.drawing.gif import save_gif

    draw = partial(save_gif, game=game, size=400, frames=400, on_progress=reporter.advance)
    return write_new(export_paths(game.identity.player, f"scores-{game.score}.gif"), draw)


def export_picture(picture: pygame.Surface, name: str, notices: Notices) -> None:
    """It goes on in the background, and a notice says how it went."""

    def save() -> None:
        from PIL import Image  # Unlike pygame, it lets the window run while it compresses.

        image = Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
        try:
            exports_folder().mkdir(parents=True, exist_ok=True)
            path = write_new(export_paths(name, "picture.png"), partial(image.save, format="PNG"))
            notices.show(f"Saved {path}")
        except OSError as error:
            notices.show(describe(error))

    Thread(target=save).start()
