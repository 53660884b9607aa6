"""What the DQN sees, apart from what it is paid for, and its other parts: three seeds a row.

python -m benchmarks.ablation MOVES [ROW_NUMBER...]
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import run

SHARED = "--board 10x10 --check-games 300 --points 1 --seeds 3 --seed 1"
ROWS = [
    *(
        f"--observation {observation} --reward {reward}"
        for observation in ("nearby", "board", "no_flood_fill")
        for reward in ("shaped", "events")
    ),
    "--optimizer adam",
    "--n-step 1",
    "--target-network --trace-decay 1",
]


def main() -> None:
    moves, *numbers = sys.argv[1:]
    for row in [ROWS[int(number)] for number in numbers] or ROWS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["COPYHEAD_HOME"], figures = folder, Path(folder) / "figures.json"
            run("dqn", *SHARED.split(), *row.split(), "--steps", moves, "--json", figures)
            cards = [each["evaluation"] for each in json.loads(figures.read_text())["runs"]]
        wins = ", ".join(f"{card['win_rate']:.0%}" for card in cards)
        scores = ", ".join(f"{card['mean_score']:.1f}" for card in cards)
        print(f"{row}: wins {wins}; mean scores {scores}", flush=True)


if __name__ == "__main__":
    main()
