"""How like each person their clones play, how they improve with more moves, and the controls.

A figure beyond its limit is marked with a !. A twin's score and wall share are fitted.

python -m benchmarks.clones FOLDER [MODEL...]
"""

import sys
from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from tabulate import tabulate

from data.cleaning import MIN_SCORE
from data.games import Game
from data.people import by_person
from data.reading import Reading, read_games
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from models.player import Player
from models.scripted import Greedy
from snake_engine.rules import Rules
from training.imitation.demonstrations import TooLittlePlay
from training.imitation.likeness import HABITS
from training.imitation.report import Record, Report, record_of
from training.imitation.run import learn
from training.imitation.settings import with_preset

SEED = 1  # The recipes were developed on other seeds.
GAMES, DRAWS, FEW, GAMES_FOR_A_DRAW = 500, 7, 5, 200
STEERING = {"turns": 0.04, "left": 0.08, "doubles": 0.06}
PACE = {"twin": 0.15, "default": 0.25, "clone": 0.25}
SLACK = {"cnn": 2}  # Times the forest's limits.
CURVE_MOVES, CURVE_DRAWS = (50, 200, 1000, None), 5
CONTROLS: dict[str, dict[str, Any]] = {
    "5 moves": {"moves": 5},
    "shuffled": {"labels": "shuffled"},
    "twin, 5 moves": {"preset": "twin", "moves": 5},
    "twin, shuffled": {"preset": "twin", "labels": "shuffled"},
}
BEST_FOR_A_CONTROL = 3
USUAL_RACE = Rules(max_steps=480)
LEVELS = "sleepy", "drowsy", "dawdler", "keen", "sharp", "swift", "greedy"


def clone(games: Sequence[Game], /, **flags: Any) -> Report:
    settings = with_preset({"games": GAMES, "held_out": 0, "seed": SEED, **flags})
    return learn(settings, Reading(list(games)))


def mark(missed: bool) -> str:
    return "!" if missed else ""


def cell(name: str, value: float | None, target: float | None = 0, limit: float = np.inf) -> str:
    missed = value is not None and target is not None and abs(value - target) > limit
    return (f"{value:.1%}" if name == "starved" else HABITS[name].spell(value)) + mark(missed)


def plain_row(title: str, record: Record) -> list[str]:
    habits = (cell(name, value) for name, value in record.habits.items())
    return [title, record.scores.summary().score_with_interval, *habits]


def clone_row(preset: str, report: Report) -> list[str]:
    own, model = report.teachers.habits, report.settings.model
    slack, player = SLACK.get(model, 1), report.trained.clone.player()
    limits = STEERING | {"moves_per_food": PACE[preset] * (own["moves_per_food"] or 0)}
    limits |= {"wall": 0.2} if preset == "twin" else {}
    limits = {name: slack * limit for name, limit in limits.items()} | {"starved": 0.02}
    ratio = report.clone.scores.mean_score / report.teachers.scores.mean_score
    missed = preset == "twin" and abs(ratio - 1) > slack * 0.15
    other = Rules(10, 10) if report.demonstrations.rules.board == "16x16" else Rules(16, 16)
    away = play(player, other, game_seeds(Purpose.REPORT, SEED, GAMES))
    return [
        f"{model} {preset}",
        report.clone.scores.summary().score_with_interval + mark(missed),
        *(
            cell(name, value, own[name], limits.get(name, np.inf))
            for name, value in report.clone.habits.items()
        ),
        cell("starved", away.endings.get("starved", 0) / GAMES, 0, slack * 0.05),
        str(bisect(level_scores(), race_score(player))),
    ]


@cache
def level_scores() -> list[float]:
    return [race_score(find_player(level)) for level in LEVELS]


def race_score(player: Player) -> float:
    return play(player, USUAL_RACE, game_seeds(Purpose.REPORT, SEED, GAMES_FOR_A_DRAW)).mean_score


def few_games_row(games: list[Game], own: Record, model: str, preset: str) -> list[str]:
    """Medians. The default needs a game that passes its filter, so a draw with none is redrawn."""
    rng, records = np.random.default_rng(SEED), list[Record]()
    if preset == "default" and max(game.score for game in games) < MIN_SCORE:
        return [f"{model} {preset}, {FEW} games"]
    while len(records) < DRAWS:
        drawn = [games[index] for index in rng.permutation(len(games))[:FEW]]
        if preset != "default" or max(game.score for game in drawn) >= MIN_SCORE:
            records.append(clone(drawn, model=model, preset=preset, games=GAMES_FOR_A_DRAW).clone)
    limits = {name: 2 * limit for name, limit in STEERING.items()} | {"starved": 0.05}
    limits = {name: SLACK.get(model, 1) * limit for name, limit in limits.items()}
    medians = {name: np.median([each.habits[name] or 0 for each in records]) for name in HABITS}
    return [
        f"{model} {preset}, {FEW} games",
        f"{np.median([each.scores.mean_score for each in records]):.1f}",
        *(
            cell(name, float(value), own.habits[name], limits.get(name, np.inf))
            for name, value in medians.items()
        ),
    ]


def curve_cells(games: list[Game], model: str, board: str) -> list[str]:
    """The median of several draws of games. One that falls by more than its interval is marked."""
    rng, cells, before = np.random.default_rng(SEED), [], 0.0
    # Without their times, the games count as played in the order of the draw.
    untimed = [replace(game, identity=replace(game.identity, played_at="")) for game in games]
    draws = [[untimed[at] for at in rng.permutation(len(games))] for _ in range(CURVE_DRAWS)]
    for moves in CURVE_MOVES:
        flags = {"model": model, "board": board, "moves": moves, "games": GAMES_FOR_A_DRAW}
        cards = [
            clone(drawn, **flags, seed=SEED + at).clone.scores for at, drawn in enumerate(draws)
        ]
        median = sorted(cards, key=lambda card: card.mean_score)[CURVE_DRAWS // 2]
        fell = median.mean_score + (median.margin or 0) < before
        cells.append(median.summary().score_with_interval + mark(fell))
        before = median.mean_score
    return cells


def control_cells(games: list[Game], model: str) -> list[str]:
    cells = []
    for flags in CONTROLS.values():
        try:
            scores = clone(games, model=model, games=GAMES_FOR_A_DRAW, **flags).clone.scores
            cells.append(f"{scores.mean_score:.1f}" + mark(scores.mean_score >= BEST_FOR_A_CONTROL))
        except TooLittlePlay:
            cells.append("no clone")
    return cells


def print_person(name: str, games: list[Game], models: Sequence[str]) -> None:
    reports = {
        (model, preset): clone(games, model=model, preset=preset)
        for model in models
        for preset in PACE
    }
    first = reports[models[0], "twin"]
    unfitted = clone(games, model=models[0], preset="twin", match_score=False)
    rows = [
        plain_row(name, first.teachers),
        *(clone_row(preset, report) for (_, preset), report in reports.items()),
        plain_row(f"{models[0]} twin, not fitted", unfitted.clone),
        *(few_games_row(games, first.teachers, *which) for which in reports),
        plain_row("greedy", record_of(Greedy(), first.demonstrations.rules, SEED, GAMES)),
    ]
    title = f"{len(games)} games on {first.demonstrations.rules.board}"
    headers = [title, "score", *HABITS, "starved elsewhere", "levels below"]
    rows = [row + [""] * (len(headers) - len(row)) for row in rows]
    print(tabulate(rows, headers, disable_numparse=True), end="\n\n", flush=True)

    board = first.demonstrations.rules.board
    rows = [
        [model, *curve_cells(games, model, board), *control_cells(games, model)] for model in models
    ]
    sizes = [f"{moves or 'all'} moves" for moves in CURVE_MOVES]
    headers = ["the default's score", *sizes, *CONTROLS]
    print(tabulate(rows, headers, disable_numparse=True), end="\n\n", flush=True)


def print_recognition(people: dict[str, list[Game]], model: str) -> None:
    """Each twin learns from three games in four, and all are tested on everyone's fourth."""
    twins = [
        clone(
            [game for number, game in enumerate(games) if number % 4],
            model=model,
            preset="twin",
            games=1,
        ).trained.clone.player()
        for games in people.values()
    ]
    rows = []
    for own, (name, games) in enumerate(people.items()):
        chances = []
        for game in games[::4]:
            boards = game.boards(moves := np.arange(len(game)))
            turns = boards.turns(game.steps["action"])
            chances.append([twin.outputs(boards)[moves, turns] for twin in twins])
        losses = -np.log(np.hstack(chances)).mean(axis=1)
        rows.append([name + mark(losses.argmin() != own), *losses])
    headers = [f"{model}: log-loss on the games of", *(f"{name}'s twin" for name in people)]
    print(tabulate(rows, headers, floatfmt=".3f"), end="\n\n", flush=True)


def main() -> None:
    people = by_person(read_games([Path(sys.argv[1])]).games)
    models = sys.argv[2:] or ["rf", "cnn"]
    for name, games in people.items():
        print_person(name, games, models)
    for model in models:
        print_recognition(people, model)
        first_two = [*people][:2]
        pooled = clone([game for name in first_two for game in people[name]], model=model)
        score = pooled.clone.scores.summary().score_with_interval
        print(f"{model} default of {' and '.join(first_two)} together: {score}\n")


if __name__ == "__main__":
    main()
