"""Recorded games as reinforcement learning sees them: just as the environment would give them."""

from typing import NamedTuple

import numpy as np

from data.games import Game, in_chunks
from snake_engine.observations import Observation
from snake_engine.rules import REWARDS, TERMINAL


class Episode(NamedTuple):
    observations: np.ndarray
    """One more than there are moves: the last is of the board that the last move led to."""
    actions: np.ndarray
    rewards: np.ndarray
    terminated: np.ndarray
    truncated: np.ndarray


def episode_of(game: Game, observe: Observation, trim: int = 0) -> Episode:
    """Without its last `trim` moves."""
    length, steps = len(game) - trim, game.steps[: len(game) - trim]
    observations = np.empty((length + 1, *observe.shape_on(game.rules)), np.float32)
    actions = steps["action"].astype(np.int64)
    for moves in in_chunks(np.arange(length)):
        boards, rows = game.boards(moves), slice(moves[0], moves[-1] + 1)
        observe(boards, observations[rows])
        if observe.turned:
            actions[rows] = boards.turns(actions[rows])
    observe(game.board_after(length), observations[length:])
    is_last, results = np.arange(length) == length - 1, steps["result"]
    terminated = np.take(TERMINAL, results) & is_last
    rewards = np.array(REWARDS, np.float32)[results]
    return Episode(observations, actions, rewards, terminated, is_last & ~terminated)
