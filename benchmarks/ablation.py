"""What the DQN sees, apart from what it is paid for, and its other parts: three seeds a row.

python -m benchmarks.ablation MOVES [ROW_NUMBER...]
"""

import json
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.commands import run

# The recipe that `dqn-board` and `dqn-sprint` build on.
SHARED = """
    --board 10x10 --check-games 300 --points 1 --seeds 3 --seed 1 --observation hinted_board
    --hidden 256 192 128 --target-network --trace-decay 1 --n-step 16 --advantage 0.7
    --learning-rate 0.001 --weight-decay 0 --boards 1536 --batch-size 1536 --replay-size 400000
    --scouts 0.2 --scout-moves 24 --practice-boards 17x15 10x10 9x11 7x7 --practice-share 0.4
    --retry 0 --warm-up 600000 --food-reward 2 --crash-reward -40 --starve-reward -30
    --move-reward 0.12 --region-cost 0.1 --hunger-cost 0.3 --hole-cost 0
    --win-reward 50 --forfeit-moves 120 --dawdle-cost 0 --loss-growth 0 --luck-power 0
    --hungry-scouts 0
"""
ROWS = [
    *(
        f"--observation {observation} --reward {reward}"
        for observation in ("hinted_board", "board", "no_flood_fill")
        for reward in ("shaped", "events")
    ),
    "--optimizer adam",
    "--n-step 1",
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
