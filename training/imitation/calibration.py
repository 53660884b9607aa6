"""Settles how a clone picks its moves by playing, because accuracy says little about score."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np
from scipy.optimize import brentq
from scipy.special import softmax

from data.games import Game, in_chunks
from models.arena import Purpose, Scorecard, game_seeds, play
from models.learned import LearnedPlayer
from snake_engine.boards import TURNS
from snake_engine.observations import OBSERVATIONS
from snake_engine.observations.habits import columns_of
from snake_engine.rules import Result, Rules
from training.imitation.clone import CRASH_POWERS, Clone
from training.imitation.demonstrations import Demonstrations
from training.imitation.settings import Settings

_GAMES = 128
_STARVING_COST = 5
_NO_CRASHES = 1e-30
_LOG_WEIGHTS = -14, 14  # The range of the crash weight's logarithm.
_LONGEST_GAME = 5  # Times the teachers' mean. A twin that lives longer is too rare to count.


def calibrate(
    clone: Clone, found: Demonstrations, settings: Settings, say: Callable[[str], None]
) -> Clone:
    seeds = game_seeds(Purpose.SELECTION, settings.seed, _GAMES)
    clones = [clone.at_temperature(temperature) for temperature in settings.temperature]
    clone = _best_at_play(clones, found.rules, seeds)
    if settings.match_score and not found.finished:
        say("No game was played to its end, so there is no score to match.")
    elif settings.match_score:
        say("Matching its teachers' score.")
        clone = replace(clone, crash_weight=_crash_weight(clone, found.finished, seeds))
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


def _crash_weight(clone: Clone, finished: Sequence[Game], seeds: np.ndarray) -> float:
    """The weight at which the clone's expected score is the mean of these games'.

    A game has one crash to learn from, so its odds are the least sure of all, yet they decide the
    score. Until it crashes, the clone plays alike under any weight. So it plays once without
    crashing, and each food counts by its chance of having come that far.
    """
    games: list[Game] = []
    longest = round(_LONGEST_GAME * fmean(map(len, finished)))
    rules = replace(finished[0].rules, max_steps=finished[0].rules.max_steps or longest)
    play(replace(clone, crash_weight=_NO_CRASHES).player(), rules, seeds, on_game=games.append)
    player, target = clone.player(), fmean(game.score for game in finished)
    risks = [_risks_in(game, player) for game in games]
    meals = [np.isin(game.steps["result"], (Result.FOOD, Result.WIN)) for game in games]

    def excess_score(log_weight: float) -> float:
        scores = []
        for (log_chances, powers), ate in zip(risks, meals, strict=True):
            chances = softmax((log_chances + powers * log_weight) / clone.card.temperature, axis=0)
            scores.append(np.cumprod(chances.sum(axis=0, where=powers == 0)) @ ate)
        return fmean(scores) - target

    least, most = _LOG_WEIGHTS
    if excess_score(least) <= 0:  # They play better than it can.
        best = least
    else:
        best = most if excess_score(most) >= 0 else brentq(excess_score, least, most, xtol=0.01)
    return float(f"{np.exp(best):.3g}")


def _risks_in(game: Game, player: LearnedPlayer) -> np.ndarray:
    """(2, turns, moves) each turn's log-probability, and the power of the crash weight on it."""
    risks, card = np.empty((2, len(TURNS), len(game))), player.card
    for moves in in_chunks(np.arange(len(game))):
        boards = game.boards(moves, card.history)
        seen = OBSERVATIONS[card.observation].with_history(boards, card.history)
        powers = sum(power * seen[:, columns_of(mark)] for mark, power in CRASH_POWERS.items())
        risks[..., moves] = np.log(player.outputs_for(seen)).T, np.transpose(powers)
    return risks
