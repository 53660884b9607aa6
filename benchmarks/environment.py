"""Steps a second through Gymnasium, beside the engine doing the same work without it.

python -m benchmarks.environment
"""

from itertools import cycle

import gymnasium
import numpy as np

from benchmarks.engine import ONE_CORE_BATCH, Observe, random_play, rate, report
from snake_engine.observations import FEATURES, GRID

ID = "Copyhead/Snake-v0"
OBSERVATIONS: dict[str, Observe] = {"features": FEATURES, "grid": GRID}


def single(seed: int, observation: str) -> float:
    env = gymnasium.make(ID, observation=observation, actions="directions")
    env.reset(seed=seed)
    actions = cycle(np.random.default_rng(seed).integers(4, size=10_001).tolist())

    def advance() -> None:
        for _ in range(100):
            _, _, terminated, truncated, _ = env.step(next(actions))
            if terminated or truncated:
                env.reset()

    return rate(advance, 100)


def vector(seed: int, observation: str, batch: int) -> float:
    envs = gymnasium.make_vec(ID, batch, observation=observation, actions="directions")
    envs.reset(seed=seed)
    actions = cycle(np.random.default_rng(seed).integers(4, size=(101, batch)))
    return rate(lambda: envs.step(next(actions)), batch)


def main() -> None:
    for name, observe in OBSERVATIONS.items():
        report(f"{name}, gymnasium.make", single, name)
        for batch in 16, ONE_CORE_BATCH:
            raw = report(f"{name}, the engine, {batch} boards", random_play, batch, observe)
            ours = report(f"{name}, gymnasium.make_vec, {batch} boards", vector, name, batch)
            print(f"  {ours / raw:.0%} of the engine")


if __name__ == "__main__":
    main()
