"""A clone for each person, and guests, all playing the same seeds."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from data.cleaning import MIN_SCORE
from data.games import Game, other_boards
from data.people import by_person, key_of
from data.reading import Reading
from models.arena import Purpose, Scorecard, game_seeds, play
from models.catalog import find_player
from models.player import Player
from plumbing.errors import InputError
from plumbing.files import numbered
from plumbing.progress import OnProgress, unreported
from plumbing.words import slug
from training.imitation.demonstrations import TooLittlePlay
from training.imitation.report import Report
from training.imitation.run import learn, model_of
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
    other_boards: str
    """A sentence, if any games were on another board than the tournament's."""
    models: dict[str, bytes]
    """Each clone's file, by the name that its standing's `model` gives."""


def clone_of(games: Sequence[Game], flags: Mapping[str, Any]) -> Report | TooLittlePlay:
    usual = {"preset": "clone", "held_out": 0, "max_pairs": _MOST_PAIRS, "source": "all"}
    try:
        return learn(
            with_preset({**usual, **flags}), lambda line: None, unreported, Reading([*games])
        )
    except TooLittlePlay as lack:
        return lack


def hold(
    people: Mapping[str, list[Game]],
    flags: Mapping[str, Any],
    *,
    class_model: Player | None = None,
    on_progress: OnProgress = unreported,
) -> Table:
    """`flags` are imitation's, with `board`, `games` and `seed`.

    Without a `class_model`, one is trained on all the games.
    """
    games, settings = [game for own in people.values() for game in own], with_preset(dict(flags))
    if len(people) > MOST_PEOPLE:
        raise InputError(f"these games are by {len(people):,} people; the limit is {MOST_PEOPLE}")
    table = Table([], [], other_boards(games, settings.rules.size), {})
    file_names = _file_names(games)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            outcomes = pool.map(lambda own: clone_of(own, flags), people.values())
            for number, (name, outcome) in enumerate(zip(people, outcomes, strict=True), start=1):
                own = _own_figures(people[name], settings.rules.size)
                if isinstance(outcome, TooLittlePlay):
                    table.without_clone.append({"name": name, "reason": outcome.cause} | own)
                else:
                    file_name = file_names[key_of(people[name][0])]
                    table.standings.append(_clones_standing(name, outcome, file_name) | own)
                    table.models[file_name] = model_of(outcome)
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


def _file_names(games: Sequence[Game]) -> dict[str, str]:
    """By `key_of`. Clones are handed back, so they bear nicknames, and not the table's names."""
    names: dict[str, str] = {}
    for label, own in by_person(games).items():
        taken = {name.casefold() for name in names.values()}
        wanted = numbered(Path(f"{slug(f'{label} clone')}.onnx"))
        names[key_of(own[0])] = next(
            each.name for each in wanted if each.name.casefold() not in taken
        )
    return names


def _clones_standing(name: str, report: Report, file_name: str) -> Standing:
    good_games = sum(game.score >= MIN_SCORE for game in report.found.games)
    return replace(report.clone.scores, name=name).as_json() | {
        "guest": False,
        "few_games": good_games < _ENOUGH_GAMES,
        "model": file_name,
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
