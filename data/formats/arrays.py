"""Writes a training set as plain arrays. `docs/formats.md` lists them."""

from pathlib import Path

import numpy as np

from data.cleaning import Cleaned
from data.episodes import episode_of
from data.games import shape_for
from data.people import by_person
from plumbing.errors import InputError
from plumbing.files import replacing
from snake_engine.observations import Observation

MAX_BYTES = 4_000_000_000
_LONGEST_TEXT = 100


def write_arrays(path: Path, cleaned: Cleaned, observe: Observation) -> None:
    games = cleaned.games
    shape = cleaned.pairs, *shape_for(observe, games)
    labels = {game: label for label, own in by_person(games).items() for game in own}
    players = np.array([labels[game][-_LONGEST_TEXT:] for game in games])
    if 4 * np.prod(shape) + cleaned.pairs * players.itemsize > MAX_BYTES:
        raise InputError(f"the arrays would take over {MAX_BYTES // 10**9} GB: export fewer games")
    lengths = np.array([len(game) - cleaned.trim for game in games])
    observations, finals = (
        np.empty(shape, np.float32),
        np.empty((len(games), *shape[1:]), np.float32),
    )
    starts, others = np.cumsum(lengths) - lengths, []
    for number, (game, start) in enumerate(zip(games, starts, strict=True)):
        seen, *rest = episode_of(game, observe, cleaned.trim)
        observations[start : start + len(seen) - 1], finals[number] = seen[:-1], seen[-1]
        others.append(rest)
    actions, rewards, terminated, truncated = map(np.concatenate, zip(*others, strict=True))
    with replacing(path) as file:
        np.savez_compressed(
            file,
            observations=observations,
            final_observations=finals,
            actions=actions,
            rewards=rewards,
            terminated=terminated,
            truncated=truncated,
            endings=np.repeat([game.ending for game in games], lengths),
            players=players.repeat(lengths),
            episode_starts=starts,
            episode_lengths=lengths,
            scores=np.array([game.score for game in games]),
            game_ids=np.array([game.identity.game_id[:_LONGEST_TEXT] for game in games]),
        )
