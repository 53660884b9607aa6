"""The work that `Job` does for the screens. Each imports what it needs, in its own process."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Lock
from typing import Any, NamedTuple

from app.services.growth import Point
from app.services.jobs import Tell
from app.services.own_clones import CLONE, TWIN, Role, moves_lacking
from app.services.training import figures_of
from data.games import Game
from plumbing.errors import InputError
from plumbing.files import write_new
from plumbing.home import export_paths
from plumbing.progress import OnProgress, part_of, unreported
from plumbing.words import count

COMPARISON_GAMES = 50
_GAMES_TO_JUDGE = {TWIN: 200, CLONE: 50}  # A twin's games are short, and vary more.


class Cloned(NamedTuple):
    figures: dict[Role, dict[str, Any]]
    curve: list[Point]
    gone: list[str]
    """The names of earlier models that these replace."""


def clone_person(tell: Tell, player_id: str, nickname: str) -> None:
    """Tells a line of text, its share done, and at last `Cloned`."""
    from data.reading import read_own_games

    reading = read_own_games(player_id, nickname)
    if lacking := moves_lacking(map(len, reading.games)):
        raise InputError(f"Play {count(lacking, 'more move')}, in one game or several.")
    tell(f"Learning from your {count(len(reading.games), 'game')}.")

    from training.imitation.growth import learning_curve
    from training.imitation.report import Report
    from training.imitation.run import learn, save
    from training.imitation.settings import with_preset

    def learn_role(role: Role, on_progress: OnProgress) -> Report:
        flags = {"preset": role.preset, "games": _GAMES_TO_JUDGE[role], "held_out": 0}
        return learn(with_preset(flags), lambda line: None, on_progress, reading)

    with ThreadPoolExecutor() as pool:  # Each alone leaves a core idle much of the time.
        twin = pool.submit(learn_role, TWIN, unreported)
        clone = learn_role(CLONE, part_of(tell, 0, 0.5))
        curve = learning_curve(clone, part_of(tell, 0.5, 0.85))
    cloned = Cloned({}, [Point.of(report) for report in curve], [])
    for role, report in (TWIN, twin.result()), (CLONE, clone):
        earlier = role.made_for(player_id)
        path = role.path_for(nickname, replaceable=earlier)
        save(report, path, **role.ownership(player_id, path))
        for renamed in set(earlier) - {path}:
            renamed.unlink()
            cloned.gone.append(renamed.stem)
        cloned.figures[role] = figures_of(report, path)
    tell(cloned)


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
