"""Steps a second on 16x16, alone and with observations, beside Jumanji's Snake.

pip install -e ".[peers]"; python -m benchmarks.engine
"""

import os
import time
from collections.abc import Callable
from importlib.util import find_spec
from itertools import cycle
from statistics import median

import numpy as np

from models.catalog import find_player
from snake_engine.boards import Boards
from snake_engine.observations import DETAILS, GRID
from snake_engine.rules import Rules

SEEDS = (0, 1, 2)
ONE_CORE_BATCH, ALL_CORES_BATCH = 1024, 16_384  # Observations share out only large batches.
type Observe = Callable[[Boards, np.ndarray | None], np.ndarray]


def rate(advance: Callable[[], object], steps_each: int, seconds: float = 1.0) -> float:
    advance()  # Compiles.
    calls, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        advance()
        calls += 1
    return calls * steps_each / elapsed


def random_play(seed: int, batch: int, observe: Observe | None = None) -> float:
    """Random moves, restarting each game that ends, as Jumanji is run below."""
    rng, boards = np.random.default_rng(seed), Boards.start(Rules(), np.arange(batch))
    actions = cycle(rng.integers(4, size=(101, batch), dtype=np.int8))
    out = observe(boards, None) if observe else None

    def advance() -> None:
        boards.step(next(actions))
        over = boards.state["over"].nonzero()[0]
        boards.restart(over, boards.state["seed"][over] + np.uint64(batch))
        if observe:
            observe(boards, out)

    return rate(advance, batch)


def dqn_play(seed: int, batch: int, moves: int) -> float:
    """The shipped DQN's games, from `moves` moves in. Choosing its moves is not timed."""
    player, boards = find_player("dqn"), Boards.start(Rules(), seed * 1000 + np.arange(256))
    for _ in range(moves):
        boards.step(player.act(boards))
    boards = boards.select(np.resize((~boards.state["over"]).nonzero()[0], batch))
    out, rounds, spent = DETAILS(boards), 50, 0.0
    for _ in range(rounds):
        actions = player.act(boards)
        started = time.perf_counter()
        boards.step(actions)
        DETAILS(boards, out)
        spent += time.perf_counter() - started
    return rounds * batch / spent


def jumanji_play(seed: int, batch: int) -> float:
    import jax
    from jumanji.environments import Snake
    from jumanji.wrappers import VmapAutoResetWrapper

    env, rounds = VmapAutoResetWrapper(Snake(num_rows=16, num_cols=16)), 20
    key = jax.random.PRNGKey(seed)
    carried = jax.jit(env.reset)(jax.random.split(key, batch))
    actions = jax.random.randint(key, (rounds, batch), 0, 4)
    # The whole loop is compiled, and carries the observation so that it is really made.
    run = jax.jit(
        lambda start: jax.lax.scan(
            lambda now, moves: (env.step(now[0], moves), None), start, actions
        )[0]
    )

    def advance() -> None:
        nonlocal carried
        carried = jax.block_until_ready(run(carried))

    return rate(advance, rounds * batch)


def report(name: str, measure: Callable[..., float], *arguments: object) -> float:
    speed = median(measure(seed, *arguments) for seed in SEEDS)
    print(f"{name:<52}{speed / 1e6:8.3f}M steps/s", flush=True)
    return speed


def main() -> None:
    cores = f"{os.cpu_count()} cores"
    report("stepping alone, 1 core", random_play, ONE_CORE_BATCH)
    for stage, moves in ("early", 200), ("middle", 2500), ("late", 4800):
        report(f"with details, {stage}, 1 core", dqn_play, ONE_CORE_BATCH, moves)
        report(f"with details, {stage}, {cores}", dqn_play, ALL_CORES_BATCH, moves)
    batches = 256, 1024, 4096
    ours = max(
        report(f"with a grid, {batch} boards", random_play, batch, GRID) for batch in batches
    )
    if find_spec("jumanji") is None:
        print('Jumanji is not installed: pip install -e ".[peers]"')
        return
    theirs = max(report(f"Jumanji, {batch} boards", jumanji_play, batch) for batch in batches)
    print(f"With a grid, each at its best batch size: {ours / theirs:.1f} times Jumanji")


if __name__ == "__main__":
    main()
