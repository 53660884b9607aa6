"""A batch of games as a Gymnasium vector environment."""

from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from snake_engine.envs.episodes import Episodes
from snake_engine.envs.single import SnakeEnv
from snake_engine.rules import Result

Array = np.ndarray
_ENDINGS = np.array([result.ending for result in Result], object)


class SnakeVectorEnv(VectorEnv[Array, Array, Array]):
    """A game that has ended begins again on the next step, as is Gymnasium's default."""

    metadata = SnakeEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        options = {"max_steps": max_episode_steps or 0} | options
        self._episodes = episodes = Episodes(num_envs, render_mode=render_mode, **options)
        self.num_envs, self.render_mode, self.boards = num_envs, render_mode, episodes.boards
        self.single_observation_space = episodes.observation_space
        self.single_action_space = episodes.action_space
        self.observation_space = batch_space(episodes.observation_space, num_envs)
        self.action_space = batch_space(episodes.action_space, num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        if options:
            raise ValueError(f"reset takes no options, not {[*options]}")
        super().reset(seed=seed)
        self._episodes.reset(self.np_random.integers(2**63, size=self.num_envs))
        return self._episodes.observe(self.boards), self._info()

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        episodes, actions = self._episodes, np.asarray(actions)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise ValueError(f"{self.num_envs} games need as many whole numbers as actions")
        episodes.step(actions.astype(np.int64, order="C"))
        terminated, truncated = episodes.endings.copy()
        return (
            episodes.observe(self.boards),
            episodes.rewards.copy(),
            terminated,
            truncated,
            self._info(),
        )

    def action_of(self, player: Any) -> Array:
        return self._episodes.actions_of(player)

    def render(self) -> Any:
        return tuple(self._episodes.render()) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        state = self.boards.state
        info = {"score": state["score"].copy(), "_score": np.ones(self.num_envs, bool)}
        if (over := state["over"].copy()).any():
            info["ending"], info["_ending"] = np.full(self.num_envs, None), over
            info["ending"][over] = _ENDINGS[state["result"][over]]
        return info
