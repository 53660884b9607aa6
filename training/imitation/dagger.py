"""DAgger (Ross, Gordon and Bagnell, 2011): the teacher labels the boards that its clone reaches.

A teacher's own games never show how to recover from a mistake that only the clone makes.
"""

from dataclasses import replace

import numpy as np

from data.games import Game
from models.arena import Purpose, game_seeds, play
from plumbing.progress import OnProgress, Say, part_of
from plumbing.words import tally
from training.imitation import bc
from training.imitation.calibration import calibrate, merit
from training.imitation.clone import Clone
from training.imitation.demonstrations import Demonstrations
from training.imitation.examples import make_examples
from training.imitation.learner import new_learner
from training.imitation.settings import Settings


def train(
    demonstrations: Demonstrations, settings: Settings, say: Say, on_progress: OnProgress
) -> bc.Trained:
    """Clone in rounds, and keep the round that played best."""
    rng, games_a_round = np.random.default_rng(settings.seed), settings.teacher_games
    training, tests = bc.split(demonstrations, settings, rng, say)
    examples = training
    learner, merits = new_learner(settings, settings.seed), dict[float, Clone]()
    card, fits = bc.card_for(demonstrations, settings), settings.dagger_rounds + 1
    for number in range(fits):
        on_fitting = part_of(on_progress, number / fits, (number + 1) / fits)
        graph = learner.fit(examples, on_fitting, carry_on=True)
        clone = Clone(bc.blinkered(graph, settings), card, straight_weight=settings.straight_weight)
        games: list[Game] = []
        first = (number + 1) * games_a_round
        seeds = game_seeds(Purpose.TRAINING, settings.seed, games_a_round, first)
        player, boards = clone.player(), [demonstrations.rules, *settings.practice_rules()]
        scores, *elsewhere = (play(player, each, seeds, on_game=games.append) for each in boards)
        merits[sum(map(merit, [scores, *elsewhere]))] = clone  # Of two that play alike, the later.
        stage = f"After DAgger round {number}" if number else "Before DAgger"
        outcome = f"score {scores.summary().score_with_interval} ({tally(scores.endings)})"
        say(f"{stage}, from {len(examples):,} pairs: {outcome}.")
        if number < settings.dagger_rounds:
            # The clone's last moves are the very ones that it needs correcting on.
            untrimmed = replace(settings, trim=0, dead_ends=True)
            share = settings.max_pairs / 2 / sum(map(len, games))
            examples += make_examples(
                games, untrimmed, rng, share=share, expert=demonstrations.teacher
            )
    best = calibrate(merits[max(merits)], demonstrations, settings, settings.seed, say)
    return bc.Trained(best, examples, best, training, tests, learner.losses)
