"""Seconds that the default DQN trains for the same moves, on more cores and on a GPU. Needs Linux.

python -m benchmarks.cores FOLDER

The runs and their models are left in FOLDER.
"""

import json
import os
import sys
from pathlib import Path

import torch

from benchmarks.commands import run

MOVES, GAMES = 3_300_000, 500


def measure(folder: Path, cores: list[int], device: str) -> None:
    os.sched_setaffinity(0, cores)  # The command inherits it.
    figures = folder / "figures.json"
    few_evaluations = "--points", 1, "--check-games", GAMES
    run("dqn", "--steps", MOVES, "--device", device, *few_evaluations, "--json", figures)
    outcome = json.loads(figures.read_text())
    seconds, wins = outcome["seconds"], outcome["evaluation"]["win_rate"]
    print(f"{len(cores)} cores, {device}: {seconds:.1f} s, and {wins:.1%} wins", flush=True)


def main() -> None:
    folder, cores = Path(sys.argv[1]), sorted(os.sched_getaffinity(0))
    os.environ["COPYHEAD_HOME"] = str(folder)
    run("dqn", "--steps", 1, "--check-games", 1)  # Compiles the kernels.
    for count in 1, 2, 4, 8, 16:
        if count <= len(cores):
            measure(folder, cores[:count], "cpu")
    if torch.cuda.is_available():
        measure(folder, cores, "cuda")


if __name__ == "__main__":
    main()
