"""`copyhead gif`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from app.drawing.gif import save_gif
from data.games import Game
from models.arena import Purpose, game_seeds, play
from models.catalog import model_file, named_player
from plumbing.command_line import parse
from plumbing.files import write_json
from plumbing.flags import POSITIONAL, Within, shown_as
from plumbing.outputs import check_outputs
from training.flags import GameFlags


class Settings(GameFlags):
    """Save one game as an animated GIF: the first that `compare` plays with the same seed."""

    player: Annotated[str, POSITIONAL, shown_as("PLAYER")] = ""  # A player's name or a model file.
    out: Path = Path("copyhead.gif")  # Where to save it.
    size: Annotated[int, Within(128, 1024)] = 320  # The board's longer side in pixels.
    frames: Annotated[int, Within(2, 2000)] = 400  # A longer game is sped up to fit this many.


def main(arguments: Sequence[str]) -> None:
    settings = parse(Settings(), arguments, "gif")
    check_outputs([model_file(settings.player)], gif=settings.out, json=settings.json)
    seeds = game_seeds(Purpose.REPORT, settings.seed, 1)
    games: list[Game] = []
    scores = play(named_player(settings.player), settings.rules, seeds, on_game=games.append)
    [game] = games
    save_gif(settings.out, game, size=settings.size, frames=settings.frames)
    print(f"Saved {settings.out}: score {game.score} in {len(game):,} moves ({game.ending}).")
    if settings.json:
        write_json(settings.json, scores.summary())
