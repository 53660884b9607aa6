"""Fits how often a twin crashes, and into what, to its person's games.

A game has one crash to learn from, so those odds are the least sure of all, yet they decide the
score. Until it crashes, a twin plays alike under any weights. So it plays once without crashing,
and each food then counts by its chance of having come that far.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Self

import numpy as np
from scipy.optimize import least_squares
from scipy.special import softmax

from data.games import Game, in_chunks
from models.arena import play
from models.learned import LearnedPlayer
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import Result
from training.imitation.clone import DANGERS, Clone

MOST_GAIN = 4
"""The fit may multiply the score by so much. More would lend it a care that it never learned."""
_NO_CRASHES = 1e-30
_LOG_WEIGHTS = -14, 14
_LONGEST_GAME = 5  # Times the teachers' mean. A twin that lives longer is too rare to count.
# Each miss is divided by its tolerance. So the score comes first, and a few crashes move little.
_SCORE_TOLERANCE = 0.01
_WALL_SHARE_TOLERANCE = 0.5  # After one crash. It shrinks with the square root of their number.
_LOG_WALL_WEIGHT_TOLERANCE = 4


def with_crashes_fitted(clone: Clone, finished: Sequence[Game], seeds: np.ndarray) -> Clone:
    """With the weights at which it is expected to score, and to hit walls, as these games do."""
    games: list[Game] = []
    longest = round(_LONGEST_GAME * fmean(map(len, finished)))
    rules = replace(finished[0].rules, max_steps=finished[0].rules.max_steps or longest)
    play(replace(clone, crash_weight=_NO_CRASHES).player(), rules, seeds, on_game=games.append)
    player = clone.player()
    risks = [_Risks.of(game, player) for game in games]

    def score_and_wall_share(log_weights: np.ndarray) -> tuple[float, float]:
        each = [game.expected(log_weights, clone.card.temperature) for game in risks]
        score, walls, crashes = np.mean(each, axis=0)
        return score, walls / max(crashes, 1e-9)

    as_learned, _ = score_and_wall_share(np.zeros(2))
    their_score = min(fmean(game.score for game in finished), MOST_GAIN * as_learned)
    their_crashes = [game.ending for game in finished if game.ending in ("wall", "self")]
    their_walls = their_crashes.count("wall") / max(1, len(their_crashes))

    def misses(log_weights: np.ndarray) -> list[float]:
        score, walls = score_and_wall_share(log_weights)
        return [
            np.log((1 + score) / (1 + their_score)) / _SCORE_TOLERANCE,
            (walls - their_walls) * len(their_crashes) ** 0.5 / _WALL_SHARE_TOLERANCE,
            log_weights[1] / _LOG_WALL_WEIGHT_TOLERANCE,
        ]

    best = least_squares(misses, [0.0, 0.0], bounds=_LOG_WEIGHTS, ftol=1e-3, max_nfev=40)
    crash_weight, wall_weight = (float(f"{weight:.3g}") for weight in np.exp(best.x))
    card = replace(clone.card, score_was_fitted=True)
    return replace(clone, card=card, crash_weight=crash_weight, wall_weight=wall_weight)


@dataclass(frozen=True)
class _Risks:
    """One game's moves beside a danger. Each array but `meals` is (moves, turns)."""

    logits: np.ndarray
    fatal: np.ndarray
    wall: np.ndarray
    dead_end: np.ndarray
    meals: np.ndarray
    """The food eaten before the first such move, and after each."""

    @classmethod
    def of(cls, game: Game, player: LearnedPlayer) -> Self:
        card, parts = player.card, []
        for moves in in_chunks(np.arange(len(game))):
            boards = game.boards(moves, card.history)
            seen = OBSERVATIONS[card.observation].with_history(boards, card.history)
            flat, logits = seen.reshape(len(seen), -1), np.log(player.outputs_for(seen))
            marks = [
                np.zeros_like(logits) if places is None else flat[:, places]
                for places in DANGERS[card.observation]
            ]
            parts.append([logits, *marks])
        logits, fatal, wall, dead_end = np.concatenate(parts, axis=1).astype(float)
        risky = (fatal + dead_end).any(axis=1)
        ate = np.isin(game.steps["result"], (Result.FOOD, Result.WIN))
        risks_so_far = np.cumsum(risky)
        meals = np.bincount(risks_so_far, weights=ate)
        return cls(logits[risky], fatal[risky], wall[risky], dead_end[risky], meals)

    def expected(self, log_weights: np.ndarray, temperature: float) -> tuple[float, float, float]:
        """The score, and the chances of a crash into a wall and of any crash."""
        deadly = self.fatal + self.dead_end
        logits = self.logits + deadly * log_weights[0] + self.wall * log_weights[1]
        chances = softmax(logits / temperature, axis=1)
        alive = np.cumulative_prod(chances.sum(axis=1, where=deadly == 0), include_initial=True)
        chance_of_move = alive[:-1, None] * chances
        return (
            alive @ self.meals,
            np.vdot(chance_of_move, self.wall),
            np.vdot(chance_of_move, self.fatal),
        )
