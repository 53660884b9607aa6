"""What the DQN learns in a given time, through the real commands. Needs Linux.

python -m benchmarks.training FOLDER 1 3 10

The runs and their models are left in FOLDER.
"""

import json
import os
import sys
from pathlib import Path
from statistics import median

from benchmarks.commands import run

SEEDS = (0, 1, 2)


def train_and_score(minutes: float, seed: int, folder: Path) -> dict[str, float]:
    model, figures = folder / f"dqn-{minutes:g}-{seed}.onnx", folder / "figures.json"
    seconds, memory = run("dqn", "--minutes", minutes, "--seed", seed, "--out", model)
    compare_seconds, _ = run("compare", model, "--games", 1000, "--seed", 9, "--json", figures)
    [player] = json.loads(figures.read_text())["players"]
    return {
        "score": player["mean_score"],
        "win rate": player["win_rate"],
        "steps to win": player["mean_steps_to_win"] or 0,
        "command seconds": seconds,
        "MB a quarter in": memory[len(memory) // 4],
        "most MB": max(memory),
        "compare seconds": compare_seconds,
    }


def show(title: str, figures: dict[str, float]) -> None:
    print(
        f"{title}: " + ", ".join(f"{name} {value:.4g}" for name, value in figures.items()),
        flush=True,
    )


def main() -> None:
    folder, *budgets = sys.argv[1:]
    os.environ["COPYHEAD_HOME"] = folder
    run("dqn", "--steps", 1, "--check-games", 1)  # Compiles the kernels.
    for minutes in map(float, budgets):
        runs = []
        for seed in SEEDS:
            runs.append(train_and_score(minutes, seed, Path(folder)))
            show(f"--minutes {minutes:g} --seed {seed}", runs[-1])
        show("  median", {name: median(each[name] for each in runs) for name in runs[0]})


if __name__ == "__main__":
    main()
