"""The work that `Job` does for the screens. Each imports what it needs, in its own process."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from threading import Lock

from app.jobs import Tell
from data.errors import InputError
from data.games import Game
from data.words import count

FEWEST_GAMES_TO_CLONE = 3
COMPARISON_GAMES = 50


def train_forest(tell: Tell, tables: Sequence[Path], out: Path, own_games: bool) -> None:
    """Tells each line of progress as text, its share as a number, and at last the figures."""
    from training.imitation.settings import Settings

    settings = Settings(data=tuple(tables), out=out, games=100, draw=False)
    if own_games:
        _require_enough(tables, settings.min_score, settings.trim)
    from training.imitation.pipeline import imitate

    tell(imitate(settings, say=tell, on_progress=tell))


def _require_enough(tables: Sequence[Path], min_score: int, trim: int) -> None:
    from data.cleaning import clean
    from data.reading import read_games

    games = read_games(table for table in tables if table.exists()).games
    good = len(clean(games, min_score=min_score, trim=trim).games)
    if good < FEWEST_GAMES_TO_CLONE:
        more = count(FEWEST_GAMES_TO_CLONE - good, "more game" if good else "game")
        raise InputError(
            f"Play {more} with a score of {min_score} or more, and there will be enough to clone."
        )


def compare_players(tell: Tell, players: Sequence[str], board: str) -> None:
    """Tells each player with the share of its games played, then its scorecard or its problem."""
    from models.arena import Purpose, game_seeds, play
    from models.catalog import find_player
    from snake_engine.rules import Rules

    seeds, telling, ended = game_seeds(Purpose.REPORT, 0, COMPARISON_GAMES), Lock(), Counter[str]()

    def advance(name: str, games: int) -> None:
        with telling:
            ended[name] += games
            tell((name, ended[name] / len(seeds)))

    for name in players:
        advance(name, 0)
        try:
            on_progress = partial(advance, name)
            card = play(find_player(name), Rules.parse(board), seeds, on_progress=on_progress)
            tell((name, card.as_json()))
        except (InputError, OSError) as error:
            tell((name, str(error)))


def make_gif(tell: Tell, game: Game, out: Path) -> None:
    from app.gif import save_gif

    save_gif(out, game, size=400, frames=400, on_progress=tell)
