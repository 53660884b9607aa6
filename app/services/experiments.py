"""Ready experiments. Each is work for a `Job`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from app.services.jobs import Reporter
from app.services.training import Teachers, for_the_window, learn_from, start_run
from data.games import most_played_board
from data.reading import Reading
from models.arena import Purpose, Scorecard, game_seeds, margin_of_mean, play
from models.catalog import find_player
from models.scores import ScoreSummary
from plumbing.errors import InputError
from plumbing.progress import OnProgress, part_of
from plumbing.words import count
from snake_engine.mazes.layout import random_code
from snake_engine.rules import Rules
from training.dqn.config import Config
from training.dqn.progress import Outcome
from training.imitation.settings import Settings, preset

if TYPE_CHECKING:
    from training.imitation.report import Report

GAMES = 100
_DQN_SECONDS = 15
_EMPTY = Rules(12, 12)
_MAZES = replace(_EMPTY, maze=random_code(25))  # There are millions, so a test's are new ones.
_SECONDS_FOR_MAZES = 25


@dataclass(frozen=True)
class Answer:
    sentence: str
    models: list[ScoreSummary]
    greedy: ScoreSummary
    teachers: ScoreSummary | None = None


class _Words(NamedTuple):
    """For the teachers, who are one person or a class."""

    you: str
    forest: str
    cnn: str

    @classmethod
    def of(cls, teachers: Teachers) -> Self:
        if teachers.class_name:
            return cls("The class", "The class's forest", "The class's CNN")
        return cls("You", "Your forest", "Your CNN")


def _games_of(teachers: Teachers) -> Reading:
    reading = teachers.read()
    if len(reading.games) < 2:
        raise InputError("This needs at least two games: play another.")
    return reading


def _baseline(reading: Reading) -> Settings:
    """A person's clone from games alone, on the board that was played most."""
    board = most_played_board(reading.games)
    return replace(preset("clone"), board=board, games=GAMES, held_out=0, rescues=False)


def _scores_of(report: Report, name: str) -> ScoreSummary:
    return replace(report.clone.scores.summary(), name=name)


def _answer(sentence: str, models: list[ScoreSummary], baseline: Report, words: _Words) -> Answer:
    greedy = replace(baseline.greedy.scores.summary(), name="Greedy (scripted)")
    teachers = Scorecard.of_games(words.you, baseline.demonstrations.own_games)
    return Answer(sentence, models, greedy, teachers.summary())


def verdict(first: Sequence[int], second: Sequence[int]) -> str:
    """Whether the scores of two players who met the same food differ by more than luck."""
    gaps = np.subtract(second, first)
    mean, margin = gaps.mean(), margin_of_mean(gaps) or 0
    if abs(mean) <= margin:
        return f"In {GAMES} games each, that gap could be luck."
    return f"In {GAMES} games each, that gap of {abs(mean):.1f} ± {margin:.1f} is more than luck."


def more_moves(reporter: Reporter, teachers: Teachers) -> Answer:
    from training.imitation.growth import MOVES, learning_curve

    words, reading = _Words.of(teachers), _games_of(teachers)
    reporter.say("Training a forest on all the moves.")
    whole = learn_from(_baseline(reading), reading, part_of(reporter.advance, 0, 0.5))
    reporter.say("Training forests on fewer moves.")
    *earlier, _ = learning_curve(whole, part_of(reporter.advance, 0.5, 0.9))
    if not earlier:
        raise InputError(f"This needs at least {2 * MOVES[0]} moves: play some more.")
    models = [_scores_of(each, f"From the first {each.settings.moves:,} moves") for each in earlier]
    first, last = models[0], _scores_of(whole, words.forest)
    sentence = (
        f"{words.forest} averages {first.mean_score:.1f} from the first {MOVES[0]} moves, and "
        f"{last.mean_score:.1f} from all {whole.demonstrations.cleaned.pairs:,}. "
        f"{verdict(first.scores, last.scores)}"
    )
    return _answer(sentence, [*models, last], whole, words)


def trimming(reporter: Reporter, teachers: Teachers) -> Answer:
    words, reading = _Words.of(teachers), _games_of(teachers)
    reporter.say("Training a forest without the crashes.")
    baseline = learn_from(_baseline(reading), reading, part_of(reporter.advance, 0, 0.5))
    reporter.say("Training one with the crashes.")
    everything = replace(_baseline(reading), trim=0, dead_ends=True)
    untrimmed = learn_from(everything, reading, part_of(reporter.advance, 0.5, 1))
    usual = _scores_of(baseline, words.forest)
    crashing = _scores_of(untrimmed, "With the crashes left in")
    sentence = (
        f"{words.forest} averages {usual.mean_score:.1f}. If it also learns each game's last five "
        f"moves, and those into dead ends, it averages {crashing.mean_score:.1f}. "
        f"{verdict(usual.scores, crashing.scores)}"
    )
    return _answer(sentence, [usual, crashing], baseline, words)


def three_kinds(reporter: Reporter, teachers: Teachers) -> Answer:
    words, reading = _Words.of(teachers), _games_of(teachers)
    settings = _baseline(reading)
    reporter.say("Training a forest.")
    forest = learn_from(settings, reading, part_of(reporter.advance, 0, 0.15))
    reporter.say("Training a CNN.")
    cnn = learn_from(replace(settings, model="cnn"), reading, part_of(reporter.advance, 0.15, 0.5))
    reporter.say(f"Training a new DQN, for {_DQN_SECONDS} seconds.")
    config = Config(board=settings.board, minutes=_DQN_SECONDS / 60)
    dqn = _new_dqn(config, part_of(reporter.advance, 0.5, 1))
    names = [teachers.keep(forest).stem, teachers.keep(cnn).stem]
    models = [_scores_of(forest, words.forest), _scores_of(cnn, words.cnn)]
    sentence = (
        f"From {count(forest.demonstrations.cleaned.pairs, 'move')}, the forest averages "
        f"{models[0].mean_score:.1f} and the CNN {models[1].mean_score:.1f}. From {dqn.steps:,} "
        f"moves of its own, the DQN averages {dqn.evaluation.mean_score:.1f}. "
        f"They are in the menu as {', '.join(names)} and {dqn.model.stem}."
    )
    return _answer(sentence, [*models, replace(dqn.evaluation, name="A new DQN")], forest, words)


def new_mazes(reporter: Reporter, _teachers: Teachers) -> Answer:
    """Two DQNs differ only in where they practise. Both are tested on the same games."""
    seeds, results, names = game_seeds(Purpose.REPORT, 0, GAMES), [], []
    for number, (rules, where) in enumerate([(_EMPTY, "with no maze"), (_MAZES, "in mazes")]):
        reporter.say(f"A new DQN practises {where}, for {_SECONDS_FOR_MAZES} seconds.")
        config = Config(board=rules.board, minutes=_SECONDS_FOR_MAZES / 60)
        model = _new_dqn(config, part_of(reporter.advance, number / 2, (number + 1) / 2)).model
        names.append(model.stem)
        for test, place in (_EMPTY, "with no maze"), (_MAZES, "in new mazes"):
            scores = play(find_player(str(model)), test, seeds).summary()
            results.append(replace(scores, name=f"Trained {where}, tested {place}"))
    at_home, abroad, _, prepared = results
    sentence = (
        f"A DQN that never saw a maze eats {at_home.mean_score / _EMPTY.top_score:.0%} of a full "
        f"board's food on the empty board, and {abroad.mean_score / _MAZES.top_score:.0%} in "
        f"mazes. One that practised in other mazes eats "
        f"{prepared.mean_score / _MAZES.top_score:.0%} there. "
        f"{verdict(abroad.scores, prepared.scores)} Each was trained only once. "
        f"They are in the menu as {' and '.join(names)}."
    )
    greedy = play(find_player("greedy"), _MAZES, seeds).summary()
    return Answer(sentence, results, replace(greedy, name="Greedy (scripted), in the same mazes"))


def _new_dqn(config: Config, on_progress: OnProgress) -> Outcome:
    with ExitStack() as held:
        run = start_run(held, for_the_window(config).changed(points=5))
        run.train(on_evaluation=lambda: on_progress(0.9 * run.share_done))
        return run.conclude()


class Experiment(NamedTuple):
    title: str
    about: str
    work: Callable[[Reporter, Teachers], Answer]
    needs_torch: bool = False


EXPERIMENTS = [
    Experiment("Does playing more help?", "Forests learn from more and more moves", more_moves),
    Experiment("Why trim the last five moves?", "One forest learns the crashes too", trimming),
    Experiment("Forest, CNN or DQN?", "Two copy people, and one teaches itself", three_kinds, True),
    Experiment("Does it work somewhere new?", "Two DQNs are tested in mazes", new_mazes, True),
]
