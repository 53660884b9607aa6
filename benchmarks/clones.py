"""How well clones of some people's games play, and which change to CopyConda's recipe does what.

python -m benchmarks.clones FOLDER
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

from data.cleaning import clean
from data.reading import read_games
from data.table import write_table
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from snake_engine.rules import Rules
from training.imitation.pipeline import imitate
from training.imitation.settings import with_preset

GAMES, DRAWS = 500, 7

# Each step keeps the changes before it. None leaves the choice to validation games.
STEPS: dict[str, dict[str, Any]] = {
    "CopyConda's recipe": {"preset": "copyconda"},
    "label timing": {"labels": "next"},
    "facing the heading": {"view": "facing"},
    "mirroring": {"mirror": True},
    "sampling": {"temperature": 0.6},
    "flood fills": {"view": "flooded"},
    "straight weight": {"straight_weight": None, "temperature": None},
}


def train(title: str, **flags: Any) -> dict[str, Any]:
    figures = imitate(with_preset({"games": GAMES, **flags}), say=lambda line: None)
    scores = figures["evaluation"]
    margin = scores["interval_95"][1] - scores["mean_score"]
    print(
        f"{flags['model']}, {title}: {scores['mean_score']:.1f} ± {margin:.1f}, "
        f"starved {scores['endings'].get('starved', 0) / GAMES:.1%}, "
        f"weight {figures['straight_weight']}, as played {figures['accuracy_as_played']:.1%}, "
        f"accuracy {figures['accuracy']:.1%}, on turns {figures['accuracy_on_turns'] or 0:.1%}",
        flush=True,
    )
    return figures


def main() -> None:
    data = tuple(map(Path, sys.argv[1:]))
    kept = clean(read_games(data).games, min_score=5, trim=5).games
    with tempfile.TemporaryDirectory() as folder:
        os.environ["COPYHEAD_HOME"] = folder
        for model in "rf", "cnn":
            flags: dict[str, Any] = {"model": model, "data": data}
            for title, change in STEPS.items():
                figures = train(title, **(flags := flags | change))
            clone = find_player(str(figures["model"]))
            scores = play(clone, Rules(), game_seeds(Purpose.REPORT, 0, GAMES))
            print(f"{model} on 16x16: {scores.score_with_interval}, {scores.endings}")

            rng, ten, means = np.random.default_rng(0), Path(folder, "ten.csv"), []
            for _ in range(DRAWS):
                write_table(ten, [kept[index] for index in rng.permutation(len(kept))[:10]])
                means.append(
                    train("ten games", model=model, data=(ten,))["evaluation"]["mean_score"]
                )
            print(f"{model}, median over ten games: {median(means):.1f}")
        for model in "logreg", "knn", "tree":
            train("defaults", model=model, data=data)


if __name__ == "__main__":
    main()
