"""How well champions win and keep their people's habits, and whether people help them learn.

python -m benchmarks.champions habits CSV...
python -m benchmarks.champions sooner CSV...

Each file holds one person's games, and all are on one size of board. `habits` trains by the clock,
so it needs an idle machine. A figure that misses its target is marked with a !. Needs Linux.
"""

import os
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from math import inf
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tabulate import tabulate

from benchmarks.commands import run
from data.games import Game
from data.reading import read_games
from models.arena import Purpose, Scorecard, game_seeds, play
from models.catalog import find_player
from models.model_file import load_model
from snake_engine.rules import Rules
from training.dqn.config import Config
from training.dqn.origin import defaults_like
from training.dqn.run import Run
from training.dqn.run_folder import RunFolder
from training.imitation.likeness import EARLY_SCORE, Tally

SEEDS = (1, 2, 3, 4, 5)  # The defaults were tuned on other seeds.
GAMES, ENOUGH_WINS, NEAR = 500, 0.9, 0.06
STEERING = ("turns", "left", "doubles")
SCORES = {
    f"scores below {EARLY_SCORE}": (0, EARLY_SCORE),
    f"{EARLY_SCORE} to 29": (EARLY_SCORE, 30),
    "30 and more": (30, inf),
    "whole games": (0, inf),
}
MOST_MOVES, CHECK_EVERY, CHECK_GAMES = 2_000_000, 50_000, 100

type Steering = list[float]
"""A value for each of STEERING. It is empty if there was nothing to count."""


class Played(NamedTuple):
    title: str
    moves_of_training: int | None
    scores: Scorecard
    steering: list[Steering]
    """For each of SCORES."""


def make_twin(data: Path, out: Path, *flags: str) -> Path:
    shared = "--preset", "twin", "--held-out", 0, "--no-draw"
    run("imitation", *shared, "--data", data, "--out", out, *flags)
    return out


def train_for_a_minute(out: Path, *flags: object) -> Path:
    run("dqn", "--minutes", 1, "--seed", SEEDS[0], "--out", out, *flags)
    return out


def steering_in(games: Sequence[Game], least: float, limit: float) -> Steering:
    """In the moves made from the least score up to the limit."""
    tally = Tally()
    for game in games:
        steps = game.steps[(least <= game.steps["score"]) & (game.steps["score"] < limit)]
        if len(steps):
            steps["score"] = 0  # A tally skips moves with higher scores. These steps are a copy.
            tally.add(replace(game, steps=steps))
    return [tally.habits[name] or 0 for name in STEERING] if tally.habits["turns"] else []


def summary_of(title: str, games: Sequence[Game], moves_of_training: int | None = None) -> Played:
    steering = [steering_in(games, *scores) for scores in SCORES.values()]
    return Played(title, moves_of_training, Scorecard.of_games(title, games), steering)


def played_by(model: Path) -> Played:
    card, games = load_model(model)[1], list[Game]()
    seeds = game_seeds(Purpose.REPORT, SEEDS[0], GAMES)
    play(find_player(str(model)), Rules.parse(card.board), seeds, on_game=games.append)
    return summary_of(model.stem, games, card.provenance.get("steps"))


def row_of(played: Played) -> list[str]:
    return [
        played.title,
        f"{played.moves_of_training:,}" if played.moves_of_training else "",
        f"{played.scores.mean_score:.1f}",
        f"{played.scores.win_rate:.1%}",
        *(" ".join(f"{value:.2f}" for value in each) or "-" for each in played.steering),
    ]


def misses(champion: Played, person: Played, plain: Played) -> list[str]:
    """A habit must be near the person's, or at least halfway there from a plain DQN's."""
    missed = ["wins"] if champion.scores.win_rate < ENOUGH_WINS else []
    early = champion.steering[0], person.steering[0], plain.steering[0]
    for name, own, target, usual in zip(STEERING, *early, strict=True):
        if abs(own - target) > max(NEAR, abs(usual - target) / 2):
            missed.append(name)
    return missed


def print_habits(twins: dict[Path, Path], folder: Path) -> None:
    board = load_model(next(iter(twins.values())))[1].board
    plain = played_by(train_for_a_minute(folder / "plain DQN.onnx", "--board", board))
    rows = [[*row_of(plain), ""]]
    for data, twin in twins.items():
        person = summary_of(data.stem, read_games([data]).games)
        champion = played_by(train_for_a_minute(twin.with_stem("champion"), "--like", twin))
        marks = " ".join(f"{name}!" for name in misses(champion, person, plain))
        rows += [*row_of(person), ""], [*row_of(played_by(twin)), ""], [*row_of(champion), marks]
    print(f"Under each range of scores: {', '.join(STEERING)}.\n")
    headers = ["", "trained for", "score", "wins", *SCORES, "missed"]
    print(tabulate(rows, headers, disable_numparse=True))


def moves_to_enough_wins(config: Config) -> float:
    """At the first check that shows them, or infinity if none does."""
    config = config.changed(
        steps=MOST_MOVES, check_every=CHECK_EVERY, check_games=CHECK_GAMES, points=1, overlap=False
    )
    with RunFolder.create(config) as folder:
        training = Run(config, folder, "cpu")

        def stop_if_enough() -> None:
            training.stop_requested = training.progress.evaluations[-1].eval_wins >= ENOUGH_WINS

        training.train(on_evaluation=stop_if_enough)
    rows = training.progress.evaluations
    return min((row.steps for row in rows if row.eval_wins >= ENOUGH_WINS), default=inf)


def millions(moves: float) -> str:
    return f"over {MOST_MOVES / 1e6:g}" if moves == inf else f"{moves / 1e6:.2f}"


def print_sooner(twins: Sequence[Path]) -> None:
    """Every row has a champion's observation and settings. Only the imitator differs."""
    champion = defaults_like(str(twins[0]))
    configs = {
        "no imitator": champion.changed(like=None, likeness=None),
        "the random player": champion.changed(like="random"),
        **{f"{twin.parent.name}, {twin.stem}": champion.changed(like=str(twin)) for twin in twins},
    }
    runs = [config.changed(seed=seed) for config in configs.values() for seed in SEEDS]
    print(f"Millions of moves until it wins {ENOUGH_WINS:.0%} of {CHECK_GAMES} games, by seed:")
    with ProcessPoolExecutor() as pool:
        results = pool.map(moves_to_enough_wins, runs)
        for title in configs:
            moves = [next(results) for _ in SEEDS]
            each = ", ".join(map(millions, moves))
            print(f"{title}: median {millions(median(moves))}, of {each}", flush=True)


def main() -> None:
    if len(sys.argv) < 3 or sys.argv[1] not in ("habits", "sooner"):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ["COPYHEAD_HOME"], twins = home, {}
        for data in map(Path, sys.argv[2:]):
            (folder := Path(home) / "people" / data.stem).mkdir(parents=True)
            twins[data] = make_twin(data, folder / "twin.onnx")
        if sys.argv[1] == "habits":
            print_habits(twins, Path(home))
        else:
            shuffled = [
                make_twin(data, twin.with_stem("shuffled"), "--labels", "shuffled")
                for data, twin in twins.items()
            ]
            print_sooner([*twins.values(), *shuffled])


if __name__ == "__main__":
    main()
