"""Copyhead for notebooks and scripts. `docs/library.md` describes it.

Each function takes its command's flags as keywords: `--min-score 3` is `min_score=3`.
"""

from copyhead.comparing import Comparison, compare
from copyhead.environment import make_env
from copyhead.games import Games, load_games, play
from copyhead.learning import Clone, TrainedDqn, clone, train_dqn
from copyhead.players import load_player
from plumbing.errors import InputError

__all__ = [
    "Clone",
    "Comparison",
    "Games",
    "InputError",
    "TrainedDqn",
    "clone",
    "compare",
    "load_games",
    "load_player",
    "make_env",
    "play",
    "train_dqn",
]
