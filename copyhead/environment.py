"""The Gymnasium environment, with every observation and reward that our DQN can have."""

from typing import Any

import gymnasium
import numpy as np

from copyhead.keywords import as_flags, name_of_code
from data.own_observation import observation_named
from plumbing.errors import InputError
from plumbing.flags import require_one_of
from plumbing.own_code import OWN, names_code
from snake_engine.boards import Boards
from snake_engine.observations import Observation
from training.dqn.rewards import REWARDS, Move, Rewards

_ID = "snake_engine:Copyhead/Snake-v0"


def make_env(num_envs: int | None = None, *, observation: Any = "features", **options: Any) -> Any:
    """One environment, or with `num_envs` a vector of them.

    With `reward`, it pays as `train_dqn` does, takes that function's amounts, and ends a starved
    game as it does. The other options are those of `gymnasium.make`.
    """
    observe = observation_named(name_of_code(observation))
    amounts = {name: options.pop(name) for name in Rewards().flat() if name in options}
    if amounts:
        if "reward" not in amounts:
            raise InputError(f"{next(iter(amounts))} needs a reward: {' or '.join(REWARDS)}")
        rewards = Rewards().changed(**as_flags(Rewards, amounts))
        if not names_code(rewards.reward):
            require_one_of([*REWARDS, OWN], "reward", rewards.reward)
        options |= {"reward": _Paying(rewards, observe), "starving_terminates": True}
    if num_envs is None:
        return gymnasium.make(_ID, observation=observe, **options)
    return gymnasium.make_vec(_ID, num_envs, observation=observe, **options)


class _Paying:
    def __init__(self, rewards: Rewards, observe: Observation) -> None:
        self._rewards, self._observe = rewards, observe

    def __call__(self, before: Boards, after: Boards) -> np.ndarray:
        return self._rewards(Move(before, after, self._observe, self._observe(before)))
