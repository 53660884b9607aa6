"""Turns games into observations and labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from data.games import Game, in_stretches
from snake_engine.observations import Observation

HELD_OUT_SHARE = 0.1
_FEWEST_TO_HOLD_OUT = 5  # With fewer games, each is worth more as a lesson than as a test.


@dataclass(frozen=True)
class Examples:
    observations: np.ndarray
    turns: np.ndarray
    """(examples,) the index in `TURNS` of the move that the teacher made."""

    def __len__(self) -> int:
        return len(self.turns)


def split_by_game(games: Sequence[Game], rng: np.random.Generator) -> tuple[list[Game], list[Game]]:
    """Games to learn from, and games held out. Boards of one game are too alike to separate."""
    held_out = (
        max(1, round(HELD_OUT_SHARE * len(games))) if len(games) >= _FEWEST_TO_HOLD_OUT else 0
    )
    shuffled = [games[index] for index in rng.permutation(len(games))]
    return shuffled[held_out:], shuffled[:held_out]


def make_examples(
    games: Sequence[Game],
    observe: Observation,
    rng: np.random.Generator,
    *,
    trim: int,
    share: float,
    mirror: bool,
) -> Examples:
    """Observe a random `share` of each game's moves, rounded up."""
    chosen = [np.arange(len(game) - trim) for game in games]
    if share < 1:
        chosen = [
            rng.choice(moves, int(np.ceil(share * len(moves))), replace=False) for moves in chosen
        ]
    total = sum(map(len, chosen)) * (1 + mirror)
    examples = Examples(np.empty((total, *observe.shape), np.float32), np.empty(total, np.int64))
    filled = 0
    for game, moves in zip(games, chosen, strict=True):
        for stretch in in_stretches(moves):
            boards = game.boards(stretch)
            turns = boards.turns(game.steps["action"][stretch])
            versions = (
                [(boards, turns), (boards.mirrored(), 2 - turns)] if mirror else [(boards, turns)]
            )
            for version, labels in versions:
                rows = slice(filled, filled := filled + len(stretch))
                observe(version, examples.observations[rows])
                examples.turns[rows] = labels
    return examples
