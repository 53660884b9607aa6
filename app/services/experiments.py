"""Three ready experiments. Each is work for a `Job`, and ends by telling an `Outcome`."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from app.services import training
from app.services.jobs import Tell
from app.services.own_clones import CLONE
from app.services.training import Teachers
from data.games import finished
from data.reading import Reading
from models.arena import Scorecard, margin_of_mean
from plumbing.errors import InputError
from plumbing.progress import OnProgress, part_of
from plumbing.words import count

if TYPE_CHECKING:
    from training.imitation.report import Report

GAMES = 100
_DQN_SECONDS = 15

type Card = dict[str, Any]  # A scorecard's JSON.


class Outcome(NamedTuple):
    sentence: str
    cards: dict[str, Card]
    """Each model's scores, and then those of `greedy` and of the person."""


class _Words(NamedTuple):
    """For the teachers: one person, or a class."""

    your: str
    you: str

    @classmethod
    def of(cls, teachers: Teachers) -> Self:
        return cls("the class's", "The class") if teachers.class_name else cls("your", "You")

    @property
    def forest(self) -> str:
        """The baseline of every experiment."""
        return f"{self.your.capitalize()} forest"


def _games_of(teachers: Teachers) -> Reading:
    reading = teachers.read()
    if len(reading.games) < 2:
        raise InputError("This needs at least two games: play another.")
    return reading


def _learn(
    tell: Tell, reading: Reading, name: str, on_progress: OnProgress, **changes: Any
) -> Report:
    """The baseline has a person's clone's recipe, on the board that was played most."""
    sizes = [game.rules.size for game in finished(reading.games) or reading.games]
    flags = {"preset": CLONE.preset, "board": max(sizes, key=sizes.count), "games": GAMES}
    tell(f"Training: {name}")
    return training.learn_from(
        flags | {"held_out": 0} | changes, reading, lambda line: None, on_progress
    )


def _cards(reports: dict[str, Report], words: _Words, **more: Card) -> dict[str, Card]:
    *_, last = reports.values()
    cards = {name: report.clone.scores.as_json() for name, report in reports.items()} | more
    cards["Greedy (scripted)"] = last.greedy.scores.as_json()
    return cards | {words.you: Scorecard.of_games(words.you, last.found.own_games).as_json()}


def verdict(first: Card, second: Card) -> str:
    """Whether two players who met the same food differ by more than luck."""
    gaps = np.subtract(second["scores"], first["scores"])
    mean, margin = gaps.mean(), margin_of_mean(gaps) or 0
    if abs(mean) <= margin:
        return f"In {GAMES} games each, that gap could be luck."
    return f"In {GAMES} games each, that gap of {abs(mean):.1f} ± {margin:.1f} is more than luck."


def more_moves(tell: Tell, teachers: Teachers) -> None:
    from training.imitation.growth import MOVES, learning_curve

    words = _Words.of(teachers)
    whole = _learn(tell, _games_of(teachers), words.forest, part_of(tell, 0, 0.5))
    tell("Training: the same, from fewer moves")
    *earlier, _ = learning_curve(whole, part_of(tell, 0.5, 0.9))
    if not earlier:
        raise InputError(f"This needs at least {2 * MOVES[0]} moves: play some more.")
    reports = {f"From {words.your} first {each.settings.moves:,} moves": each for each in earlier}
    cards = _cards(reports | {words.forest: whole}, words)
    first, last = next(iter(cards.values())), cards[words.forest]
    sentence = (
        f"{words.forest} averages {first['mean_score']:.1f} from "
        f"{words.your} first {MOVES[0]} moves, and "
        f"{last['mean_score']:.1f} from all {whole.found.cleaned.pairs:,}."
    )
    tell(Outcome(f"{sentence} {verdict(first, last)}", cards))


def trimming(tell: Tell, teachers: Teachers) -> None:
    words = _Words.of(teachers)
    reading, untrimmed = _games_of(teachers), "With the crashes left in"
    reports = {
        words.forest: _learn(tell, reading, words.forest, part_of(tell, 0, 0.5)),
        untrimmed: _learn(tell, reading, untrimmed, part_of(tell, 0.5, 1), trim=0, dead_ends=True),
    }
    cards = _cards(reports, words)
    usual, crashing = cards[words.forest], cards[untrimmed]
    sentence = (
        f"{words.forest} averages {usual['mean_score']:.1f}. If it also learns each game's last "
        f"five moves, and those into dead ends, it averages {crashing['mean_score']:.1f}."
    )
    tell(Outcome(f"{sentence} {verdict(usual, crashing)}", cards))


def three_kinds(tell: Tell, teachers: Teachers) -> None:
    words = _Words.of(teachers)
    reading, cnn_name = _games_of(teachers), f"{words.your.capitalize()} CNN"
    reports = {
        words.forest: _learn(tell, reading, words.forest, part_of(tell, 0, 0.15)),
        cnn_name: _learn(tell, reading, cnn_name, part_of(tell, 0.15, 0.5), model="cnn"),
    }
    board, moves = reports[words.forest].found.rules.size, reports[words.forest].found.cleaned.pairs
    tell(f"Training: a new DQN, for {_DQN_SECONDS} seconds")
    with ExitStack() as held:
        flags = {"board": board, "minutes": _DQN_SECONDS / 60, "points": 3, "check_games": GAMES}
        run = training.open_run(held, flags)
        run.train(on_evaluation=lambda: tell(0.5 + 0.45 * run.share_done))
        scores, figures = run.conclude()
    names = [teachers.keep(report).stem for report in reports.values()]
    cards = _cards(reports, words, **{"A new DQN": scores.as_json()})
    forest, cnn, dqn, *_ = (f"{card['mean_score']:.1f}" for card in cards.values())
    sentence = (
        f"From {words.your} {count(moves, 'move')}, the forest averages {forest} "
        f"and the CNN {cnn}. "
        f"From {figures['steps']:,} moves of its own, the DQN averages {dqn}. "
        f"They are in the menu as {', '.join(names)} and {figures['model'].stem}."
    )
    tell(Outcome(sentence, cards))


class Experiment(NamedTuple):
    title: str
    about: str
    work: Callable[[Tell, Teachers], None]
    needs_torch: bool = False


EXPERIMENTS = [
    Experiment("Does playing more help?", "Forests learn from more and more moves", more_moves),
    Experiment("Why trim the last five moves?", "One forest learns the crashes too", trimming),
    Experiment("Forest, CNN or DQN?", "Two copy people, and one teaches itself", three_kinds, True),
]
