"""Seconds of training until a mean score of 90 on 16x16: our DQN and Stable-Baselines3's.

    pip install -e ".[torch,peers]"; python -m benchmarks.against_sb3

Both get the same engine, observation and evaluation games, and the clock stops for evaluations.
Changes to SB3_SETTINGS can be tried as arguments: `n_steps=1 gamma=0.98` runs SB3 alone, once.
"""

import json
import math
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import DQN
from stable_baselines3.common.vec_env import VecEnv

from models.arena import Purpose, game_seeds, play
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import DETAILS
from snake_engine.rules import Result, Rules
from training.dqn.config import Config
from training.dqn.rewards import Move
from training.dqn.run import Run
from training.dqn.run_folder import RunFolder

GOAL, PATIENCE_SECONDS, SEEDS = 90, 120, (0, 1, 2)

# The quickest of six settings tried. Names with "reward" or "cost" go to our reward function.
SB3_SETTINGS: dict[str, Any] = {
    "boards": 256,
    "threads": 2,
    "reward_scale": 0.1,
    "move_reward": 0.0,
    "closer_reward": 0.1,
    "learning_rate": 3e-3,
    "batch_size": 512,
    "buffer_size": 100_000,
    "gamma": 0.95,
    "n_steps": 4,
    "target_update_interval": 5000,
    "exploration_final_eps": 0.05,
}


@dataclass
class Network:
    """A player made of either trainer's network."""

    best_turns: Callable[[np.ndarray], np.ndarray]
    name: str = "network"

    def act(self, boards: Boards) -> np.ndarray:
        return boards.directions(self.best_turns(DETAILS(boards)))


class Stopwatch:
    """Evaluates each time that training has run 10% longer."""

    def __init__(self, player: Network) -> None:
        self._player, self._started, self._due = player, time.perf_counter(), 1.0
        self.reached = math.inf

    def keep_going(self, *_: object) -> bool:
        trained = time.perf_counter() - self._started
        if trained < self._due:
            return True
        scores = play(self._player, Rules(), game_seeds(Purpose.SELECTION, 0, 50))
        if scores.mean_score >= GOAL:
            self.reached = trained
        self._started, self._due = time.perf_counter() - trained, 1.1 * trained
        return scores.mean_score < GOAL and trained < PATIENCE_SECONDS


class SnakeBoards(VecEnv):  # type: ignore[misc]
    """Our batched engine and rewards behind SB3's vector interface."""

    def __init__(self, config: Config) -> None:
        space = gymnasium.spaces.Box(-2, 2, DETAILS.shape)
        super().__init__(config.parallel.boards, space, gymnasium.spaces.Discrete(len(TURNS)))
        self._rng, self._rewards = np.random.default_rng(config.seed), config.rewards
        self._boards = Boards.start(Rules(), self._rng.integers(2**62, size=config.parallel.boards))
        self._seen = DETAILS(self._boards)
        self._infos: list[dict[str, Any]] = [{} for _ in range(config.parallel.boards)]

    def reset(self) -> np.ndarray:
        return self._seen

    def step_async(self, turns: np.ndarray) -> None:
        self._turns = turns

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        boards, before = self._boards, self._boards.copy()
        boards.step(boards.directions(self._turns))
        rewards = self._rewards(Move(before, boards, DETAILS, self._seen))
        ended = boards.state["result"] >= Result.WALL
        boards.restart(ended.nonzero()[0], self._rng.integers(2**62, size=ended.sum()))
        self._seen = DETAILS(boards)
        return self._seen, rewards, ended, self._infos

    def get_attr(self, *_: object) -> list[None]:
        return [None] * self.num_envs

    close = set_attr = env_method = env_is_wrapped = get_attr  # Required, and never used here.


def time_sb3(seed: int, changes: dict[str, Any]) -> float:
    options = SB3_SETTINGS | changes
    torch.set_num_threads(options.pop("threads"))
    ours = {
        name: options.pop(name)
        for name in list(options)
        if name == "boards" or "reward" in name or "cost" in name
    }
    model = DQN(
        "MlpPolicy",
        SnakeBoards(Config().changed(seed=seed, **ours)),
        train_freq=1,
        learning_starts=10_000,
        exploration_fraction=1e-4,
        policy_kwargs={"net_arch": [128, 128, 64], "optimizer_kwargs": {"fused": True}},
        seed=seed,
        **options,
    )
    stopwatch = Stopwatch(Network(lambda seen: model.predict(seen, deterministic=True)[0]))
    model.learn(10**9, callback=stopwatch.keep_going)
    return stopwatch.reached


def time_ours(seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        config = Config().changed(seed=seed, out=Path(folder) / "dqn.onnx", check_games=1)
        run = Run(config, RunFolder(Path(folder)), "cpu")
        stopwatch = Stopwatch(Network(run.dqn.best_actions))
        run.train(lambda: setattr(run, "stop_requested", not stopwatch.keep_going()))
    return stopwatch.reached


def main() -> None:
    if changes := dict(argument.split("=") for argument in sys.argv[1:]):
        print(f"{time_sb3(0, {name: json.loads(text) for name, text in changes.items()}):.1f} s")
        return
    time_ours(99)  # Compiles the kernels and warms torch up.
    ours, theirs = [time_ours(seed) for seed in SEEDS], [time_sb3(seed, {}) for seed in SEEDS]
    for name, times in ("Copyhead", ours), ("Stable-Baselines3", theirs):
        print(f"{name}: median {median(times):.1f} s of", ", ".join(f"{t:.1f}" for t in times))
    print(f"Ratio: {median(ours) / median(theirs):.2f}")


if __name__ == "__main__":
    main()
