"""How like each person their two clones play. A figure beyond its limit is marked with a !.

python -m benchmarks.clones FOLDER [MODEL...]
"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from tabulate import tabulate

from data.cleaning import MIN_SCORE
from data.games import Game
from data.people import by_person
from data.reading import Reading, read_games
from models.arena import Purpose, game_seeds, play
from models.scripted import Greedy
from snake_engine.rules import Rules
from training.imitation.likeness import HABITS
from training.imitation.report import Record, Report, record_of
from training.imitation.run import learn
from training.imitation.settings import with_preset

SEED = 1  # The recipes were developed on other seeds.
GAMES, DRAWS, FEW, GAMES_FOR_A_DRAW = 500, 7, 5, 200
STEERING = {"turns": 0.04, "left": 0.08, "doubles": 0.06}
PACE = {"twin": 0.15, "default": 0.25}


def clone(games: Sequence[Game], /, **flags: Any) -> Report:
    settings = with_preset({"games": GAMES, "held_out": 0, "seed": SEED, **flags})
    return learn(settings, lambda line: None, lambda share: None, Reading(list(games)))


def cell(name: str, value: float | None, target: float | None = 0, limit: float = np.inf) -> str:
    missed = value is not None and target is not None and abs(value - target) > limit
    return (f"{value:.1%}" if name == "starved" else HABITS[name].spell(value)) + "!" * missed


def plain_row(title: str, record: Record) -> list[str]:
    habits = (cell(name, value) for name, value in record.habits.items())
    return [title, record.scores.score_with_interval, *habits]


def clone_row(preset: str, report: Report) -> list[str]:
    own, score = report.teachers.habits, report.clone.scores.mean_score
    limits = STEERING | {"moves_per_food": PACE[preset] * (own["moves_per_food"] or 0)}
    limits |= {"starved": 0.02} | ({"wall": 0.2} if preset == "twin" else {})
    ratio = score / report.teachers.scores.mean_score
    missed = abs(ratio - 1) > 0.15 if preset == "twin" else ratio <= 1
    other = Rules(10, 10) if report.found.rules.size == "16x16" else Rules(16, 16)
    away = play(report.trained.clone.player(), other, game_seeds(Purpose.REPORT, SEED, GAMES))
    return [
        f"{report.trained.clone.card.kind} {preset}",
        report.clone.scores.score_with_interval + "!" * missed,
        *(
            cell(name, value, own[name], limits.get(name, np.inf))
            for name, value in report.clone.habits.items()
        ),
        cell("starved", away.endings.get("starved", 0) / GAMES, 0, 0.05),
    ]


def few_games_row(games: list[Game], own: Record, model: str, preset: str) -> list[str]:
    """Medians. The default needs a game that passes its filter, so a draw with none is redrawn."""
    rng, records = np.random.default_rng(SEED), list[Record]()
    if max(game.score for game in games) < MIN_SCORE:
        return [f"{model} {preset}, {FEW} games"]
    while len(records) < DRAWS:
        drawn = [games[index] for index in rng.permutation(len(games))[:FEW]]
        if preset == "twin" or max(game.score for game in drawn) >= MIN_SCORE:
            records.append(clone(drawn, model=model, preset=preset, games=GAMES_FOR_A_DRAW).clone)
    limits = {name: 2 * limit for name, limit in STEERING.items() if preset == "twin"}
    limits["starved"] = 0.05
    medians = {name: np.median([each.habits[name] or 0 for each in records]) for name in HABITS}
    return [
        f"{model} {preset}, {FEW} games",
        f"{np.median([each.scores.mean_score for each in records]):.1f}",
        *(
            cell(name, float(value), own.habits[name], limits.get(name, np.inf))
            for name, value in medians.items()
        ),
    ]


def print_person(name: str, games: list[Game], models: Sequence[str]) -> None:
    reports = {
        (model, preset): clone(games, model=model, preset=preset)
        for model in models
        for preset in PACE
    }
    first = reports[models[0], "twin"]
    rows = [
        plain_row(name, first.teachers),
        *(clone_row(preset, report) for (_, preset), report in reports.items()),
        *(few_games_row(games, first.teachers, *which) for which in reports),
        plain_row("greedy", record_of(Greedy(), first.found.rules, SEED, GAMES)),
    ]
    title = f"{len(games)} games on {first.found.rules.size}"
    headers = [title, "score", *HABITS, "starved elsewhere"]
    rows = [row + [""] * (len(headers) - len(row)) for row in rows]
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
        rows.append([name + "!" * bool(losses.argmin() != own), *losses])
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
        score = pooled.clone.scores.score_with_interval
        print(f"{model} default of {' and '.join(first_two)} together: {score}\n")


if __name__ == "__main__":
    main()
