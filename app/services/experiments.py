"""Three ready experiments. Each is work for a `Job`, and ends by telling an `Outcome`."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from app.services import training
from app.services.jobs import Tell
from app.services.own_clones import CLONE
from data.games import finished
from data.reading import Reading
from models.arena import Scorecard, margin_of_mean
from plumbing.errors import InputError
from plumbing.home import games_folder
from plumbing.progress import OnProgress, part_of
from plumbing.words import count

if TYPE_CHECKING:
    from training.imitation.report import Report

GAMES = 100
_BASELINE = "Your forest"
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


def _learn(
    tell: Tell, reading: Reading, name: str, on_progress: OnProgress, **changes: Any
) -> Report:
    """The baseline is the person's own clone, on the board that they have played most."""
    sizes = [game.rules.size for game in finished(reading.games) or reading.games]
    flags = {"preset": CLONE.preset, "board": max(sizes, key=sizes.count), "games": GAMES}
    tell(f"Training: {name}")
    return training.learn_from(
        flags | {"held_out": 0} | changes, reading, lambda line: None, on_progress
    )


def _cards(reports: dict[str, Report], **more: Card) -> dict[str, Card]:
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


def more_moves(tell: Tell, player_id: str) -> None:
    from training.imitation.growth import MOVES, learning_curve

    whole = _learn(tell, _own_games(player_id), _BASELINE, part_of(tell, 0, 0.5))
    tell("Training: the same, from fewer moves")
    *earlier, _ = learning_curve(whole, part_of(tell, 0.5, 0.9))
    if not earlier:
        raise InputError(f"This needs at least {2 * MOVES[0]} of your moves: play some more.")
    reports = {f"From your first {each.settings.moves:,} moves": each for each in earlier}
    cards = _cards(reports | {_BASELINE: whole})
    first, last = next(iter(cards.values())), cards[_BASELINE]
    sentence = (
        f"Your forest averages {first['mean_score']:.1f} from your first {MOVES[0]} moves, and "
        f"{last['mean_score']:.1f} from all {whole.found.cleaned.pairs:,}."
    )
    tell(Outcome(f"{sentence} {verdict(first, last)}", cards))


def trimming(tell: Tell, player_id: str) -> None:
    reading, untrimmed = _own_games(player_id), "With your crashes left in"
    reports = {
        _BASELINE: _learn(tell, reading, _BASELINE, part_of(tell, 0, 0.5)),
        untrimmed: _learn(tell, reading, untrimmed, part_of(tell, 0.5, 1), trim=0, dead_ends=True),
    }
    cards = _cards(reports)
    usual, crashing = cards[_BASELINE], cards[untrimmed]
    sentence = (
        f"Your forest averages {usual['mean_score']:.1f}. If it also learns each game's last five "
        f"moves, and those into dead ends, it averages {crashing['mean_score']:.1f}."
    )
    tell(Outcome(f"{sentence} {verdict(usual, crashing)}", cards))


def three_kinds(tell: Tell, player_id: str) -> None:
    reading = _own_games(player_id)
    reports = {
        _BASELINE: _learn(tell, reading, _BASELINE, part_of(tell, 0, 0.15)),
        "Your CNN": _learn(tell, reading, "Your CNN", part_of(tell, 0.15, 0.5), model="cnn"),
    }
    board, moves = reports[_BASELINE].found.rules.size, reports[_BASELINE].found.cleaned.pairs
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
        f"From your {count(moves, 'move')}, the forest averages {forest} "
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
    Experiment("Does playing more help?", "Forests learn from more and more moves", more_moves),
    Experiment("Why trim the last five moves?", "One forest learns your crashes too", trimming),
    Experiment("Forest, CNN or DQN?", "Two copy you, and one teaches itself", three_kinds, True),
]
