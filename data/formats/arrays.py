"""Writes a training set as plain arrays. `docs/formats.md` lists them."""

from pathlib import Path

import numpy as np

from data.cleaning import Cleaned
from data.games import in_chunks, shape_for
from plumbing.errors import InputError
from plumbing.files import replacing
from snake_engine.observations import OBSERVATIONS

MAX_BYTES = 4_000_000_000


def write_arrays(path: Path, cleaned: Cleaned, observation: str) -> None:
    games, observe = cleaned.games, OBSERVATIONS[observation]
    shape = cleaned.pairs, *shape_for(observe, games)
    if 4 * np.prod(shape) > MAX_BYTES:
        raise InputError(
            f"the observations would take over {MAX_BYTES // 10**9} GB: export fewer games"
        )
    observations = np.empty(shape, np.float32)
    actions, filled = np.empty(cleaned.pairs, np.int64), 0
    for game in games:
        for moves in in_chunks(np.arange(len(game) - cleaned.trim)):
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
