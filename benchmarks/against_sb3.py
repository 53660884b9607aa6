"""Seconds of training until 90% wins on 10x10: our DQN and Stable-Baselines3's.

    pip install -e ".[torch,peers]"; python -m benchmarks.against_sb3

Both get our engine, observation, rewards, curriculum and evaluation games, and the clock stops for
evaluations. SB3 also gets our hidden layers, bfloat16 and Muon, through its own options.
Changes to SB3_SETTINGS can be tried as arguments: `n_steps=6 gamma=0.98` runs SB3 alone, once.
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
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from stable_baselines3.common.vec_env import VecEnv

from models.arena import Purpose, game_seeds, play
from snake_engine.boards import TURNS, Boards
from training.dqn.config import Config, Learning
from training.dqn.environments import Environments
from training.dqn.network import new_network, precision_for
from training.dqn.optimizer import Optimizer
from training.dqn.run import Run
from training.dqn.run_folder import RunFolder

GOAL, GAMES, PATIENCE_SECONDS, SEEDS = 0.9, 200, 150, (1, 2, 3)
CONFIG = Config().changed(
    board="10x10", practice_boards=("8x8", "6x6"), warm_up=120_000, check_games=1
)
PRECISION = precision_for(CONFIG.network, "cpu")

OUR_SETTINGS: dict[str, Any] = {
    "points": 1,
    "steps": 500_000,
    "boards": 512,
    "batch_size": 512,
    "replay_size": 30_000,
    "discount": 0.99,
    "n_step": 12,
    "luck_power": 0.0,
}
# Both were tuned with seed 0, but SB3 with other rewards. It has our discount and n-step.
# Names that Config has go to the environments and the optimiser.
SB3_SETTINGS: dict[str, Any] = {
    "threads": 2,
    "boards": 768,
    "steps": 4_000_000,
    "optimizer": "muon",
    "learning_rate": 1e-3,
    "batch_size": 768,
    "gradient_steps": 1,
    "buffer_size": 200_000,
    "gamma": 0.99,
    "n_steps": 12,
    "tau": 0.1,
    "warm_up_epsilon": 0.1,
    "final_epsilon": 0.001,
}


@dataclass
class Network:
    """A player made of either trainer's network."""

    best_turns: Callable[[np.ndarray], np.ndarray]
    name: str = "network"

    def act(self, boards: Boards) -> np.ndarray:
        return boards.directions(self.best_turns(CONFIG.observe(boards)))


class Stopwatch:
    """Evaluates each time that training has run 10% longer."""

    def __init__(self, player: Network) -> None:
        self._player, self._started, self._due = player, time.perf_counter(), 3.0
        self.reached, self.best = math.inf, 0.0

    def keep_going(self, *_: object) -> bool:
        trained = time.perf_counter() - self._started
        if trained < self._due:
            return True
        wins = play(self._player, CONFIG.rules, game_seeds(Purpose.SELECTION, 0, GAMES)).win_rate
        self.reached, self.best = trained if wins >= GOAL else math.inf, max(self.best, wins)
        self._started, self._due = time.perf_counter() - trained, 1.1 * trained
        return wins < GOAL and trained < PATIENCE_SECONDS


class OurEnvironments(VecEnv):  # type: ignore[misc]
    """The trainer's own boards and rewards, behind SB3's vector interface."""

    def __init__(self, config: Config) -> None:
        space, turns = gymnasium.spaces.Box(-2, 2, config.observe.shape), len(TURNS)
        super().__init__(config.parallel.boards, space, gymnasium.spaces.Discrete(turns))
        self._environments = Environments(config, np.random.default_rng(config.seed), [])
        self._infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        self.share_done = 0.0

    def reset(self) -> np.ndarray:
        return self._environments.observe().copy()

    def step_async(self, turns: np.ndarray) -> None:
        self._turns = turns

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        rewards, done, truncated = self._environments.step(self._turns, self.share_done)
        infos = self._infos.copy()
        for index in truncated.nonzero()[0]:
            infos[index] = {"TimeLimit.truncated": True}
        return self.reset(), rewards, done | truncated, infos

    def get_attr(self, *_: object) -> list[None]:
        return [None] * self.num_envs

    close = set_attr = env_method = env_is_wrapped = get_attr  # Required, and never used here.


class OurLayers(BaseFeaturesExtractor):  # type: ignore[misc]
    def __init__(self, space: Any) -> None:
        super().__init__(space, CONFIG.network.hidden[-1])
        self.body: Any = new_network(CONFIG).body

    def forward(self, seen: torch.Tensor) -> Any:
        with torch.autocast("cpu", torch.bfloat16, enabled=torch.bfloat16 == PRECISION):
            return self.body(seen).float()


class OurOptimizer:
    def __init__(self, weights: Any, lr: float, learning: Learning) -> None:
        self._ours, self.param_groups = Optimizer(weights, learning, PRECISION), [{"lr": lr}]
        self.zero_grad = self._ours.zero_grad

    def step(self) -> None:
        self._ours.step(self.param_groups[0]["lr"])


def time_sb3(seed: int, changes: dict[str, Any]) -> Stopwatch:
    options = SB3_SETTINGS | changes
    torch.set_num_threads(options.pop("threads"))
    epsilons = options.pop("warm_up_epsilon"), options.pop("final_epsilon")
    ours = {name: options.pop(name) for name in [*options] if name in CONFIG.flat()}
    config = CONFIG.changed(seed=seed, scouts=0, **ours)
    warm_up, total = config.curriculum.warm_up, config.steps or 0
    policy = {"features_extractor_class": OurLayers, "net_arch": []}
    policy |= {"optimizer_class": OurOptimizer, "optimizer_kwargs": {"learning": config.learning}}
    model: Any = None
    stopwatch = None
    for stage, epsilon in zip((config.for_warm_up(), config), epsilons, strict=True):
        first, rate = stage is not config, stage.learning.learning_rate
        begin, end = (0, warm_up) if first else (warm_up, total)
        short = {
            "gamma": stage.replay.discount,
            "n_steps": min(options["n_steps"], stage.replay.n_step),
        }
        earlier, environments = model, OurEnvironments(stage)
        model = DQN(
            "MlpPolicy",
            environments,
            lambda left, rate=rate, begin=begin, end=end: (
                rate * (1 - (end - left * (end - begin)) / total)
            ),
            learning_starts=0 if earlier else 20_000,
            batch_size=config.replay.batch_size,
            train_freq=1,
            target_update_interval=config.parallel.boards,
            exploration_initial_eps=epsilon,
            exploration_final_eps=epsilon,
            policy_kwargs=policy,
            seed=seed,
            **options | (short if first else {}),
        )
        if earlier:
            model.policy.load_state_dict(earlier.policy.state_dict())
        player = Network(lambda seen: model.predict(seen, deterministic=True)[0])  # noqa: B023
        stopwatch = stopwatch or Stopwatch(player)

        def on_step(*_: object) -> bool:
            environments.share_done = (begin + model.num_timesteps) / total  # noqa: B023
            return stopwatch.keep_going()  # noqa: B023

        if stopwatch.reached == math.inf:
            model.learn(end - begin, callback=on_step)
    assert stopwatch
    return stopwatch


def time_ours(seed: int, changes: dict[str, Any]) -> Stopwatch:
    with tempfile.TemporaryDirectory() as folder:
        config = CONFIG.changed(seed=seed, out=Path(folder) / "dqn.onnx", **OUR_SETTINGS | changes)
        run = Run(config, RunFolder(Path(folder)), "cpu")

        def best_turns(seen: np.ndarray) -> np.ndarray:
            return run.dqn.action_values(torch.from_numpy(seen).to(PRECISION)).numpy().argmax(1)

        stopwatch = Stopwatch(Network(best_turns))
        run.train(lambda: setattr(run, "stop_requested", not stopwatch.keep_going()))
    return stopwatch


def main() -> None:
    if changes := dict(argument.split("=") for argument in sys.argv[1:]):
        watch = time_sb3(0, {name: json.loads(text) for name, text in changes.items()})
        print(f"{watch.reached:.1f} s; at best {watch.best:.0%} wins")
        return
    time_ours(0, {})  # Compiles the kernels and warms torch up.
    ours = [time_ours(seed, {}).reached for seed in SEEDS]
    theirs = [time_sb3(seed, {}).reached for seed in SEEDS]
    for name, times in ("Copyhead", ours), ("Stable-Baselines3", theirs):
        print(f"{name}: median {median(times):.1f} s of", ", ".join(f"{t:.1f}" for t in times))
    print(f"Ratio: {median(ours) / median(theirs):.2f}")


if __name__ == "__main__":
    main()
