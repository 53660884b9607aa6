"""What the DQN learns in a given time, through the real commands. Needs Linux.

python -m benchmarks.training FOLDER 1 3 10

The runs and their models are left in FOLDER.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

SEEDS = (0, 1, 2)


def run(*arguments: object) -> tuple[float, list[int]]:
    """Run a command. Returns its seconds, and its resident MB at each second."""
    command = [sys.executable, "-m", "app", *map(str, arguments)]
    started, memory = time.perf_counter(), []
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            pages = int(Path(f"/proc/{process.pid}/statm").read_text().split()[1])
            memory.append(pages * os.sysconf("SC_PAGE_SIZE") // 10**6)
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
    if process.returncode:
        sys.exit(process.returncode)
    return time.perf_counter() - started, memory


def train_and_score(minutes: float, seed: int, folder: Path) -> dict[str, float]:
    model, figures = folder / f"dqn-{minutes:g}-{seed}.onnx", folder / "figures.json"
    seconds, memory = run("dqn", "--minutes", minutes, "--seed", seed, "--out", model)
    compare_seconds, _ = run("compare", model, "--games", 1000, "--json", figures)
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
