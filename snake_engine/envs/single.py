"""One game as a Gymnasium environment. `docs/library.md` describes it."""

import operator
from typing import Any

import gymnasium
import numpy as np

from snake_engine.compiling import call_unchecked
from snake_engine.envs.episodes import RENDER_MODES, Episodes
from snake_engine.rules import Result


class SnakeEnv(gymnasium.Env[np.ndarray, np.int64]):
    """`options` are those of `Episodes`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 8}  # noqa: RUF012 (Gymnasium's way)

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._episodes = episodes = Episodes(1, render_mode=render_mode, **options)
        self.observation_space = episodes.observation_space
        self.action_space = episodes.action_space
        self.render_mode, self.boards = render_mode, episodes.boards
        self._action, self._running = np.zeros(1, np.int64), False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self._episodes.reset(self.np_random.integers(2**63, size=1))
        self._running = True
        return self._observe(), {"score": 0}

    def step(self, action: np.int64) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if not self._running:
            raise gymnasium.error.ResetNeeded("no game is running: call reset() before step()")
        episodes = self._episodes
        self._action[0] = operator.index(action)
        episodes.step(self._action)
        terminated, truncated = episodes.endings.item(0), episodes.endings.item(1)
        self._running = not (terminated or truncated)
        info = {"score": self.boards.state["score"].item()}
        if not self._running:
            info["ending"] = Result(self.boards.state["result"].item()).ending
        return (self._observe(), episodes.rewards.item(), terminated, truncated, info)

    def action_of(self, player: Any) -> int:
        return int(self._episodes.actions_of(player)[0])

    def _observe(self) -> np.ndarray:
        """Straight to the kernel: for one board, the checks on the way cost as much as the work."""
        seen = np.empty((1, *self._episodes.shape), np.float32)
        call_unchecked(self._episodes.observe.write, *self.boards.for_kernels, seen)
        return seen[0]

    def render(self) -> Any:
        return self._episodes.render()[0] if self.render_mode else None
