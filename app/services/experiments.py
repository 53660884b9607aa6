"""Three ready experiments. Each is work for a `Job`, and ends by telling an `Outcome`."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, NamedTuple

import numpy as np

from app.services import training
from app.services.jobs import Tell
from data.games import finished
from data.reading import Reading
from models.arena import Scorecard, margin_of_mean
from plumbing.errors import InputError
from plumbing.home import games_folder
from plumbing.words import count

GAMES = 100
_DQN_SECONDS = 15

type Card = dict[str, Any]  # A scorecard's JSON.


class Outcome(NamedTuple):
    sentence: str
    cards: dict[str, Card]
    """Each model's scores, and then those of `greedy` and of the person."""


def _own_games(player_id: str) -> Reading:
    reading = training.read_some([games_folder(player_id)])
    if len(reading.games) < 2:
        raise InputError("This needs at least two of your games: play another.")
    return reading


def _learn_each(
    tell: Tell, reading: Reading, recipes: dict[str, Any], parts: int
) -> dict[str, Any]:
    """A report for each set of flags. All play on the board that the person has played most."""
    sizes = [game.rules.size for game in finished(reading.games) or reading.games]
    shared, reports = {"board": max(sizes, key=sizes.count), "min_score": 0, "games": GAMES}, {}
    for number, (name, flags) in enumerate(recipes.items()):

        def pass_on(news: object, done: int = number) -> None:
            if isinstance(news, float):
                tell((done + news) / parts)

        tell(f"Training: {name}")
        reports[name] = training.learn_from(pass_on, shared | flags, reading)
    return reports


def _cards(reports: dict[str, Any], **more: Card) -> dict[str, Card]:
    *_, last = reports.values()
    cards = {name: report.clone.scores.as_json() for name, report in reports.items()} | more
    cards["Greedy (scripted)"] = last.greedy.scores.as_json()
    return cards | {"You": Scorecard.of_games("You", last.found.own_games).as_json()}


def verdict(first: Card, second: Card) -> str:
    """Whether two players who met the same food differ by more than luck."""
    gaps = np.subtract(second["scores"], first["scores"])
    mean, margin = gaps.mean(), margin_of_mean(gaps) or 0
    if abs(mean) <= margin:
        return f"In {GAMES} games each, that gap could be luck."
    return f"In {GAMES} games each, that gap of {abs(mean):.1f} ± {margin:.1f} is more than luck."


def _two_forests(tell: Tell, reading: Reading, recipes: dict[str, Any], sentence: str) -> None:
    cards = _cards(_learn_each(tell, reading, recipes, 2))
    first, second, *_ = cards.values()
    means = f"{first['mean_score']:.1f}", f"{second['mean_score']:.1f}"
    tell(Outcome(f"{sentence.format(*means)} {verdict(first, second)}", cards))


def more_games(tell: Tell, player_id: str) -> None:
    reading = _own_games(player_id)
    best = max(game.score for game in reading.games)
    # The usual view comes with a prior that plays well from nothing, and would hide the effect.
    recipes = {"From your best game": {"min_score": best, "latest": 1, "view": "flooded"}}
    recipes["From all your games"] = {"view": "flooded"}
    sentence = "A forest averages {} after your best game alone, and {} after all of them."
    _two_forests(tell, reading, recipes, sentence)


def trimming(tell: Tell, player_id: str) -> None:
    recipes = {"Every move": {"trim": 0, "dead_ends": True}}
    recipes["Without the last five"] = {"trim": 5, "dead_ends": True}
    sentence = "A forest averages {} from all your moves, and {} without each game's last five."
    _two_forests(tell, _own_games(player_id), recipes, sentence)


def three_kinds(tell: Tell, player_id: str) -> None:
    reading, recipes = _own_games(player_id), {"Your forest": {}, "Your CNN": {"model": "cnn"}}
    reports = _learn_each(tell, reading, recipes, 4)
    board = reports["Your forest"].found.rules.size
    tell(f"Training: a new DQN, for {_DQN_SECONDS} seconds")
    with ExitStack() as held:
        flags = {"board": board, "minutes": _DQN_SECONDS / 60, "points": 3, "check_games": GAMES}
        run = training.open_run(held, flags)
        run.train(on_evaluation=lambda: tell(0.5 + 0.45 * run.share_done))
        scores, figures = run.conclude()
    names = [training.keep(report).stem for report in reports.values()]
    cards = _cards(reports, **{"A new DQN": scores.as_json()})
    forest, cnn, dqn, *_ = (f"{card['mean_score']:.1f}" for card in cards.values())
    sentence = (
        f"From your {count(sum(map(len, reading.games)), 'move')}, the forest averages {forest} "
        f"and the CNN {cnn}. From {figures['steps']:,} moves of its own, the DQN averages {dqn}. "
        f"They are in the menu as {', '.join(names)} and {figures['model'].stem}."
    )
    tell(Outcome(sentence, cards))


class Experiment(NamedTuple):
    title: str
    about: str
    work: Callable[[Tell, str], None]
    needs_torch: bool = False


EXPERIMENTS = [
    Experiment("One game, or all of them?", "Two forests learn from your games", more_games),
    Experiment("Why trim the last five moves?", "One forest learns your crashes too", trimming),
    Experiment("Forest, CNN or DQN?", "Two copy you, and one teaches itself", three_kinds, True),
]
