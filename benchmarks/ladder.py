"""Each level's mean score in each race, and whether it is measurably above the level below.

python -m benchmarks.ladder [BOARD ...]
"""

import sys
from itertools import pairwise

from tabulate import tabulate

from app.services.roster import Roster
from app.services.settings.options import NO_CLOCK
from app.services.settings.speeds import moves_a_second
from models.arena import Purpose, game_seeds, margin_of_mean, play
from models.catalog import find_player
from snake_engine.rules import Rules

GAMES = 1000
RACES = (
    (30, "Normal"),
    (60, "Slow"),
    (60, "Normal"),
    (60, "Frantic"),
    (120, "Normal"),
    (NO_CLOCK, ""),
)


def column(board: str, seconds: int, speed: str) -> list[str]:
    """A star marks a level whose paired 95% interval over the last one holds 0, or lies below."""
    rules = Rules.parse(board, f"max_steps={seconds and round(seconds * moves_a_second(speed, 0))}")
    names = [*(level.key for level in Roster.scripted_levels), "dqn-sprint" if seconds else "dqn"]
    seeds = game_seeds(Purpose.REPORT, 1, GAMES)
    scores = [play(find_player(name), rules, seeds).final["score"] for name in names]
    gains = [upper - lower for lower, upper in pairwise([0 * scores[0], *scores])]
    marks = ["*" if gain.mean() <= (margin_of_mean(gain) or 0) else "" for gain in gains]
    return [f"{score.mean():.1f}{mark}" for score, mark in zip(scores, marks, strict=True)]


def main() -> None:
    for board in sys.argv[1:] or ["16x16"]:
        rows = [
            [f"{seconds} s, {speed}" if seconds else "No clock", *column(board, seconds, speed)]
            for seconds, speed in RACES
        ]
        levels = [*(level.title for level in Roster.scripted_levels), "DQN"]
        print(tabulate(rows, [board, *levels], "github", disable_numparse=True), end="\n\n")


if __name__ == "__main__":
    main()
