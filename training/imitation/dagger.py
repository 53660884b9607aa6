"""DAgger (Ross, Gordon and Bagnell, 2011): the teacher labels the boards that its clone reaches.

A teacher's own games never show how to recover from a mistake that only the clone makes.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import onnx

from data.games import Game
from data.words import tally
from models.arena import Purpose, game_seeds, play
from models.model_file import Card
from models.player import Player
from snake_engine.rules import Rules
from training.imitation.examples import Examples, make_examples
from training.imitation.learner import Learner
from training.imitation.settings import Settings
from training.imitation.tuning import clone_of, merit


def fit_with_dagger(
    learner: Learner,
    lessons: Examples,
    teacher: Player,
    card: Card,
    rules: Rules,
    settings: Settings,
    say: Callable[[str], None],
) -> onnx.ModelProto:
    """The graph of the round whose clone played best."""
    rng, games_a_round = np.random.default_rng(settings.seed), settings.teacher_games
    rounds = []
    for number in range(settings.dagger_rounds + 1):
        graph = learner.fit(lessons)
        games: list[Game] = []
        seeds = game_seeds(
            Purpose.TRAINING, settings.seed, games_a_round, (number + 1) * games_a_round
        )
        scores = play(clone_of(graph, card, 0, 1).player(), rules, seeds, on_game=games.append)
        rounds.append((merit(scores), number, graph))
        stage = f"After DAgger round {number}" if number else "Before DAgger"
        outcome = f"score {scores.score_with_interval} ({tally(scores.endings)})"
        say(f"{stage}, from {len(lessons):,} pairs: {outcome}.")
        if number < settings.dagger_rounds:
            # The clone's last moves are the very ones that it needs correcting on.
            untrimmed = replace(settings, trim=0)
            share = settings.max_pairs / 2 / sum(map(len, games))
            lessons += make_examples(games, untrimmed, rng, share=share, teacher=teacher)
    return max(rounds)[-1]
