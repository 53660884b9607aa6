"""Writes a training set as plain arrays. `docs/formats.md` lists them."""

from pathlib import Path

import numpy as np

from data.cleaning import Cleaned
from data.games import in_chunks, shape_for
from data.people import by_person
from plumbing.errors import InputError
from plumbing.files import replacing
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import REWARDS, TERMINAL

MAX_BYTES = 4_000_000_000
_LONGEST_TEXT = 100


def write_arrays(path: Path, cleaned: Cleaned, observation: str) -> None:
    games, observe = cleaned.games, OBSERVATIONS[observation]
    shape = cleaned.pairs, *shape_for(observe, games)
    labels = {game: label for label, own in by_person(games).items() for game in own}
    players = np.array([labels[game][-_LONGEST_TEXT:] for game in games])
    if 4 * np.prod(shape) + cleaned.pairs * players.itemsize > MAX_BYTES:
        raise InputError(f"the arrays would take over {MAX_BYTES // 10**9} GB: export fewer games")
    lengths = np.array([len(game) - cleaned.trim for game in games])
    observations = np.empty(shape, np.float32)
    (actions, results), filled = np.empty((2, cleaned.pairs), np.int64), 0
    for game, length in zip(games, lengths, strict=True):
        for moves in in_chunks(np.arange(length)):
            boards, directions = game.boards(moves), game.steps["action"][moves]
            rows = slice(filled, filled := filled + len(moves))
            observe(boards, observations[rows])
            actions[rows] = boards.turns(directions) if observe.turned else directions
            results[rows] = game.steps["result"][moves]
    last, terminated = np.zeros(cleaned.pairs, bool), np.take(TERMINAL, results)
    last[np.cumsum(lengths) - 1] = True
    with replacing(path) as file:
        np.savez_compressed(
            file,
            observations=observations,
            actions=actions,
            rewards=np.array(REWARDS, np.float32)[results],
            terminated=terminated & last,
            truncated=~terminated & last,
            endings=np.repeat([game.ending for game in games], lengths),
            players=players.repeat(lengths),
            episode_starts=np.cumsum(lengths) - lengths,
            episode_lengths=lengths,
            scores=np.array([game.score for game in games]),
            game_ids=np.array([game.identity.game_id[:_LONGEST_TEXT] for game in games]),
        )
