"""A clone for each person, and guests, all playing the same seeds."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from data.cleaning import MIN_SCORE
from data.games import Game
from data.people import by_person
from data.reading import Reading
from models.arena import Purpose, Scorecard, game_seeds, play
from models.catalog import find_player
from models.player import Player
from plumbing.errors import InputError
from plumbing.files import unused_path
from plumbing.progress import OnProgress, unreported
from plumbing.words import slug
from training.imitation.demonstrations import TooLittlePlay
from training.imitation.report import Report
from training.imitation.run import learn, save
from training.imitation.settings import with_preset
from training.tournament.wording import Standing

MOST_PEOPLE = 200
_CLASS_MODEL = "the class's model"
_ENOUGH_GAMES = 3
_MOST_PAIRS = 20_000  # Beyond this a person's clone gains little, and a class waits.


class Table(NamedTuple):
    standings: list[Standing]
    """The clones and the guests, best first."""
    without_clone: list[Standing]
    """People who have played too little, each with the `reason`."""


def clone_of(games: Sequence[Game], flags: Mapping[str, Any]) -> Report | TooLittlePlay:
    usual = {"preset": "clone", "held_out": 0, "max_pairs": _MOST_PAIRS, "source": "all"}
    try:
        return learn(
            with_preset({**usual, **flags}), lambda line: None, unreported, Reading([*games])
        )
    except TooLittlePlay as lack:
        return lack


def hold(
    games: Sequence[Game],
    flags: Mapping[str, Any],
    *,
    folder: Path | None = None,
    class_model: Player | None = None,
    on_progress: OnProgress = unreported,
) -> Table:
    """`flags` are imitation's, with `board`, `games` and `seed`.

    The clones are saved in `folder`. Without a `class_model`, one is trained on all the games.
    """
    people, settings = by_person(games), with_preset(dict(flags))
    if len(people) > MOST_PEOPLE:
        raise InputError(f"these games are by {len(people):,} people; the limit is {MOST_PEOPLE}")
    table = Table([], [])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            outcomes = pool.map(lambda own: clone_of(own, flags), people.values())
            for number, (name, outcome) in enumerate(zip(people, outcomes, strict=True), start=1):
                own = _own_figures(people[name], settings.rules.size)
                if isinstance(outcome, TooLittlePlay):
                    table.without_clone.append({"name": name, "reason": outcome.cause} | own)
                else:
                    table.standings.append(_clones_standing(name, outcome, folder) | own)
                on_progress(0.9 * number / len(people))
        finally:
            pool.shutdown(cancel_futures=True)

    guests = {name: find_player(name) for name in ("greedy", "dqn")}
    if class_model:
        guests[_CLASS_MODEL] = class_model
    elif isinstance(pooled := clone_of(games, {**flags, "games": 1}), Report):
        guests[_CLASS_MODEL] = pooled.trained.clone.player()
    seeds = game_seeds(Purpose.REPORT, settings.seed, settings.games)
    for name, player in guests.items():
        while name in people:
            name += " (guest)"
        scores = replace(play(player, settings.rules, seeds), name=name)
        about = {"guest": True, "few_games": False, "model": None, "moves_learned": None}
        table.standings.append(scores.as_json() | about | _own_figures([], settings.rules.size))
    table.standings.sort(key=lambda each: -each["mean_score"])
    return table


def _clones_standing(name: str, report: Report, folder: Path | None) -> Standing:
    path = folder and unused_path(folder / f"{slug(f'{name} clone')}.onnx")
    if path:
        save(report, path)
    good_games = sum(game.score >= MIN_SCORE for game in report.found.games)
    return replace(report.clone.scores, name=name).as_json() | {
        "guest": False,
        "few_games": good_games < _ENOUGH_GAMES,
        "model": path,
        "moves_learned": len(report.trained.examples),
    }


def _own_figures(games: Sequence[Game], board: str) -> dict[str, Any]:
    """Of their finished games on this board, before any filter."""
    alike = [game for game in games if game.rules.size == board and game.is_finished]
    mean = Scorecard.of_games("", alike).mean_score if alike else None
    return {"own_mean_score": mean, "own_games": len(alike)}


def commonest_board(games: Sequence[Game]) -> str:
    """The size that most people have played, and of those the one with most games."""
    people = Counter(
        size for own in by_person(games).values() for size in {game.rules.size for game in own}
    )
    played = Counter(game.rules.size for game in games)
    return max(sorted(played), key=lambda size: (people[size], played[size]))
