"""Settles how a clone picks its moves by playing, because accuracy says little about score."""

from collections.abc import Sequence

import numpy as np

from models.arena import Purpose, Scorecard, game_seeds, play
from plumbing.progress import Say
from snake_engine.rules import Rules
from training.imitation.clone import Clone
from training.imitation.crashes import with_crashes_fitted
from training.imitation.demonstrations import Demonstrations
from training.imitation.recipes import Recipe

_GAMES = 128
_STARVING_COST = 5


def calibrate(
    clone: Clone,
    demonstrations: Demonstrations,
    recipe: Recipe,
    seed: int,
    say: Say,
) -> Clone:
    seeds = game_seeds(Purpose.SELECTION, seed, _GAMES)
    clones = [clone.at_temperature(temperature) for temperature in recipe.temperature]
    clone = _best_at_play(clones, demonstrations.rules, seeds)
    if recipe.match_score and not demonstrations.finished:
        say("No game was played to its end, so there is no score to match.")
    elif recipe.match_score:
        say("Fitting its odds of crashing, to match its teachers' score.")
        clone = with_crashes_fitted(clone, demonstrations.finished, seeds)
    return clone


def merit(scores: Scorecard) -> float:
    """The mean score, marked down for starving: a clone that circles is no fun to race."""
    starved = scores.endings.get("starved", 0) / len(scores.final)
    return scores.mean_score / (1 + _STARVING_COST * starved)


def _best_at_play(clones: Sequence[Clone], rules: Rules, seeds: np.ndarray) -> Clone:
    """The first that no other beats by more than luck."""
    if len(clones) == 1:
        return clones[0]
    trials = [play(clone.player(), rules, seeds) for clone in clones]
    best = max(trials, key=merit)
    return next(
        clone
        for clone, scores in zip(clones, trials, strict=True)
        if merit(scores) >= merit(best) - np.hypot(best.margin or 0, scores.margin or 0)
    )
