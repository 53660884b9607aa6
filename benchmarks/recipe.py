"""What each change to CopyConda's recipe does to a clone's score and to its likeness.

python -m benchmarks.recipe PATH...
"""

import sys
from pathlib import Path
from typing import Any

from tabulate import tabulate

from benchmarks.clones import GAMES, SEED, clone, plain_row
from data.reading import read_games
from models.scripted import Greedy
from training.imitation.likeness import HABITS
from training.imitation.report import record_of

# Each step keeps the changes before it.
STEPS: dict[str, dict[str, Any]] = {
    "CopyConda's recipe": {"preset": "copyconda"},
    "label timing": {"labels": "next"},
    "facing the heading": {"view": "facing"},
    "sampling": {"temperature": (0.8,)},
    "flood fills": {"view": "flooded"},
    "mirroring": {"mirror": True},
    "straight weight": {"straight_weight": 0.1, "temperature": (0.1,)},
}
OURS: dict[str, dict[str, Any]] = {"default": {}, "twin": {"preset": "twin"}}
CONTROLS: dict[str, dict[str, Any]] = {"--trim 0": {"trim": 0}, "shuffled": {"labels": "shuffled"}}


def main() -> None:
    games, rows = read_games(map(Path, sys.argv[1:])).games, []
    runs, flags = {}, dict[str, Any]()
    for title, change in STEPS.items():
        runs[title] = flags = flags | change
    for model in "rf", "cnn", "logreg", "knn", "tree":
        for title, flags in (runs | OURS | CONTROLS if model in ("rf", "cnn") else OURS).items():
            report = clone(games, model=model, held_out=0.1, **flags)
            accuracy = report.prediction.figures.accuracy_as_played
            rows.append([*plain_row(f"{model}, {title}", report.clone), f"{accuracy:.0%}"])
    straight = report.prediction.figures.always_straight_accuracy
    rows.append([*plain_row("the people", report.teachers), f"always straight: {straight:.0%}"])
    greedy = record_of(Greedy(), report.demonstrations.rules, SEED, GAMES)
    rows.append([*plain_row("greedy", greedy), ""])
    print(tabulate(rows, ["", "score", *HABITS, "accuracy as played"], disable_numparse=True))


if __name__ == "__main__":
    main()
