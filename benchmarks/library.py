"""Each function of the library beside its command, on a small input and on a large one.

python -m benchmarks.library

Both are timed as whole processes, so both include their imports.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import copyhead


def seconds(*arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


def pairs(table: Path, games: int) -> dict[str, tuple[str, str]]:
    """For each job, the command and the call."""
    loaded, steps = f"copyhead.load_games({str(table)!r})", 2000 * games
    return {
        "load": (f"data summary {table}", loaded),
        "clone": (f"training.imitation --data {table} --no-draw", f"copyhead.clone({loaded})"),
        "compare": (
            f"training.compare dqn greedy --games {games}",
            f"copyhead.compare('dqn', 'greedy', games={games})",
        ),
        "DQN": (
            f"training.dqn --steps {steps} --board 8x8 --points 1",
            f"copyhead.train_dqn(steps={steps}, board='8x8', points=1)",
        ),
        "Minari": (
            f"data export {table} --minari a{games}-v0",
            f"{loaded}.to_minari('b{games}-v0')",
        ),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COPYHEAD_HOME"] = os.environ["MINARI_DATASETS_PATH"] = folder
        seconds("-m", "training.dqn", "--steps=1", "--check-games=1")  # It fills the caches.
        for games in 5, 200:
            copyhead.play("sharp", games).save(table := Path(folder) / f"{games}.csv")
            for job, (command, call) in pairs(table, games).items():
                by_command = seconds("-m", *command.split())
                by_call = seconds("-c", f"import copyhead; {call}")
                print(f"{job}, {games} games: command {by_command:.1f} s, library {by_call:.1f} s")


if __name__ == "__main__":
    main()
