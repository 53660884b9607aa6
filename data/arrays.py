"""Writes a training set as plain arrays. `docs/formats.md` lists them."""

from pathlib import Path

import numpy as np

from data.cleaning import Cleaned
from data.errors import InputError
from data.files import replacing
from data.games import in_stretches
from snake_engine.observations import OBSERVATIONS, whole_board

MAX_BYTES = 4_000_000_000


def write_arrays(path: Path, cleaned: Cleaned, observation: str) -> None:
    games = cleaned.games
    if observation == "grid" and len(sizes := sorted({game.rules.size for game in games})) > 1:
        raise InputError(f"grids of {' and '.join(sizes)} cannot share an array: use features")
    observe = OBSERVATIONS.get(observation) or whole_board(games[0].rules)
    if 4 * cleaned.pairs * np.prod(observe.shape) > MAX_BYTES:
        raise InputError(
            f"the observations would take over {MAX_BYTES // 10**9} GB: export fewer games"
        )
    observations = np.empty((cleaned.pairs, *observe.shape), np.float32)
    actions, filled = np.empty(cleaned.pairs, np.int64), 0
    for game in games:
        for moves in in_stretches(np.arange(len(game) - cleaned.trim)):
            boards, directions = game.boards(moves), game.steps["action"][moves]
            rows = slice(filled, filled := filled + len(moves))
            observe(boards, observations[rows])
            actions[rows] = boards.turns(directions) if observe.turned else directions
    lengths = np.array([len(game) - cleaned.trim for game in games])
    with replacing(path) as file:
        np.savez_compressed(
            file,
            observations=observations,
            actions=actions,
            episode_starts=np.cumsum(lengths) - lengths,
            episode_lengths=lengths,
            scores=np.array([game.score for game in games]),
            game_ids=np.array([game.identity.game_id[:100] for game in games]),
        )
