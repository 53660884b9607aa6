"""What twenty rescues add to a clone, beside as many ordinary moves, and a coach with no idea.

No person takes part. The coach is a stand-in: a forest that learned from all of a person's games.
The pupil starts from their first 300 moves. Each figure is a mean of SEEDS runs.
A rescue that fails is not tried again. It is one of the twenty, and its moves count as steered.

python -m benchmarks.coaching FILE...
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from tabulate import tabulate

from data.cleaning import TRIM, clean
from data.games import RESCUE, Game
from data.reading import Reading, read_games
from models.arena import Purpose, game_seeds, margin_of_mean, one_game
from models.catalog import SCRIPTED
from models.hindsight import got_out
from models.player import Player
from training.imitation.coaching import Trouble
from training.imitation.run import Fitted, fit, judge
from training.imitation.settings import Settings, preset

SEEDS = range(1, 11)  # The method was developed on other seeds.
FIRST_MOVES, RESCUES, GAMES = 300, 20, 300
MOST_MOVES = 200  # A stand-in may never reach the food.


def steer(coach: Player, trouble: Trouble, like: Game, rng: np.random.Generator) -> Game:
    boards, actions = trouble.position(RESCUE), list[int]()
    while not trouble.has_ended(boards)[0] and len(actions) < MOST_MOVES:
        seen = boards.copy()
        seen.state["seed"] = rng.integers(2**62)  # Or it would roll the same dice as its pupil.
        actions.append(int(coach.act(seen)[0]))
        boards.step(actions[-1:])
    return trouble.rescue(replace(like.identity, source=RESCUE), actions)


def coached(games: list[Game], coach: Player, settings: Settings) -> tuple[Fitted, int]:
    """The pupil after its rescues, and every move that the coach made, in failed ones too."""
    reading, rng, moves = Reading(games), np.random.default_rng(settings.seed), 0
    pupil = fit(settings, reading)
    for seed in game_seeds(Purpose.TRAINING, settings.seed, RESCUES).tolist():
        trouble = Trouble.of(pupil.trained.clone.player(), pupil.demonstrations.rules, seed)
        reading.rescues.append(rescue := steer(coach, trouble, games[0], rng))
        moves += len(rescue) - rescue.takeover
        if got_out(rescue):
            pupil = fit(settings, reading)
    return pupil, moves


def first_moves(games: list[Game], moves: int) -> list[Game]:
    cleaned = clean(games, min_score=0, trim=TRIM)
    cleaned.keep_first(moves)
    return cleaned.games


def one_run(own_games: list[Game], coach: Player, seed: int) -> dict[str, float]:
    settings = replace(preset("clone"), held_out=0, games=GAMES, seed=seed)
    games = first_moves(own_games, FIRST_MOVES)

    def score_from(games: list[Game]) -> float:
        return judge(fit(settings, Reading(games))).clone.scores.mean_score

    start = score_from(games)
    pupil, moves = coached(games, coach, settings)
    seeds = game_seeds(Purpose.TRAINING, seed, 50, first=RESCUES).tolist()
    played = (one_game(coach, games[0].rules, each) for each in seeds)
    ordinary = first_moves([replace(game, identity=games[0].identity) for game in played], moves)
    misled, _ = coached(games, SCRIPTED["random"], settings)
    return {
        "at first": start,
        "rescues that got out": len(pupil.demonstrations.rescues),
        "moves steered": moves,
        "gain from rescues": judge(pupil).clone.scores.mean_score - start,
        "from ordinary moves": score_from(games + ordinary) - start,
        "with a rescue's weight": score_from(games + ordinary * settings.rescue_repeats) - start,
        "from a random coach": judge(misled).clone.scores.mean_score - start,
    }


def seconds_to_learn_again(games: list[Game]) -> float:
    settings, started = replace(preset("clone"), held_out=0), time.perf_counter()
    fit(settings, Reading(games[:20])).trained.clone.player()
    return time.perf_counter() - started


def main(files: list[Path]) -> None:
    rows = []
    for file in files:
        games = read_games([file]).games
        coach = fit(replace(preset("clone"), held_out=0), Reading(games)).trained.clone.player()
        runs = [one_run(games, coach, seed) for seed in SEEDS]
        row = {"person": file.stem}
        for name in runs[0]:
            values = np.array([run[name] for run in runs])
            row[name] = f"{values.mean():.1f} ± {margin_of_mean(values):.1f}"
        rows.append(row | {"seconds to learn again": f"{seconds_to_learn_again(games):.2f}"})
    print(tabulate(rows, "keys"))


if __name__ == "__main__":
    main([*map(Path, sys.argv[1:])])
