"""The work that `Job` does for the screens. Each imports what it needs, in its own process."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import fmean
from threading import Lock
from typing import TYPE_CHECKING

from app.services.jobs import Tell
from app.services.own_clones import CLONE, TWIN, Role, food_lacking
from app.services.training import figures_of
from data.cleaning import MIN_SCORE, TRIM, clean
from data.games import Game
from plumbing.errors import InputError
from plumbing.files import write_new
from plumbing.home import export_paths
from plumbing.words import count

if TYPE_CHECKING:
    from training.imitation.report import Report

COMPARISON_GAMES = 50
_GAMES_TO_JUDGE = {TWIN: 200, CLONE: 50}  # A twin's games are short, and vary more.


def clone_person(tell: Tell, player_id: str, nickname: str) -> None:
    """Tells its progress likewise, then each role's figures and the names of models now gone."""
    from data.reading import read_own_games

    reading = read_own_games(player_id, nickname)
    if lacking := food_lacking(reading.games):
        raise InputError(f"Score {count(lacking, 'more point')}, in one game or several.")
    tell(f"Learning from your {count(len(reading.games), 'game')}.")

    from training.imitation.run import learn, save
    from training.imitation.settings import with_preset

    roles = [TWIN, CLONE] if clean(reading.games, min_score=MIN_SCORE, trim=TRIM).games else [TWIN]
    shares = dict.fromkeys(roles, 0.0)

    def learn_role(role: Role) -> Report:
        def advance(share: float) -> None:
            shares[role] = share
            tell(fmean(shares.values()))

        flags = {"preset": role.preset, "games": _GAMES_TO_JUDGE[role], "held_out": 0}
        return learn(with_preset(flags), lambda line: None, advance, reading)

    with ThreadPoolExecutor() as pool:  # Each alone leaves a core idle much of the time.
        reports = list(pool.map(learn_role, roles))
    figures, gone = {}, []
    for role, report in zip(roles, reports, strict=True):
        earlier = role.made_for(player_id)
        path = role.path_for(nickname, replaceable=earlier)
        save(report, path, **role.ownership(player_id, path))
        for renamed in set(earlier) - {path}:
            renamed.unlink()
            gone.append(renamed.stem)
        figures[role] = figures_of(report, path)
    tell((figures, gone))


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


def make_gif(tell: Tell, game: Game) -> None:
    """Tells its share done, and at last the file."""
    from app.drawing.gif import save_gif

    names = export_paths(game.identity.player, f"scores-{game.score}.gif")
    tell(write_new(names, partial(save_gif, game=game, size=400, frames=400, on_progress=tell)))
