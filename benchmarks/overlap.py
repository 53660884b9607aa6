"""The DQN's moves a second, with its loop on one thread and overlapped on two.

python -m benchmarks.overlap
"""

import time
from itertools import islice
from statistics import median

from training.dqn.config import Config
from training.dqn.overlap import new_dqn, prepare_threads

ROUNDS, TURNS = 150, 5


def main() -> None:
    prepare_threads()
    config, loops = Config().changed(warm_up=0), {}
    for name, overlap in ("one thread", False), ("overlapped", True):
        dqn = new_dqn(config.changed(overlap=overlap), "cpu", [])
        dqn.fill_replay(20 * config.replay.batch_size)
        loops[name] = dqn.train()
    speeds: dict[str, list[float]] = {name: [] for name in loops}
    for _ in range(TURNS):  # In turns, so that a change in the machine's speed slows both.
        for name, loop in loops.items():
            started = time.perf_counter()
            rounds = len([*islice(loop, ROUNDS)])
            speeds[name].append(rounds * config.parallel.boards / (time.perf_counter() - started))
    for name, measured in speeds.items():
        print(f"{name}: {median(measured):,.0f} moves a second")


if __name__ == "__main__":
    main()
