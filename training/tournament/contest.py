"""A clone for each person, and guests, all playing the same seeds."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any

from data.cleaning import MIN_SCORE, TRIM, clean
from data.games import Game
from data.people import by_person
from data.reading import Reading
from models.arena import Purpose, Scorecard, game_seeds, play
from models.catalog import find_player
from models.player import Player
from plumbing.errors import InputError
from plumbing.files import unused_path
from plumbing.words import slug
from training.imitation.report import Report
from training.imitation.run import learn, save
from training.imitation.settings import with_preset
from training.tournament.wording import Standing

MOST_PEOPLE = 200
_ENOUGH_GAMES = 3
# What to learn from, from the usual cleaning down to whatever there is.
_FALLBACKS: tuple[dict[str, Any], ...] = (
    {},
    {"min_score": 0},
    {"min_score": 0, "trim": 0, "dead_ends": True},
)
_MOST_PAIRS = 20_000  # Beyond this a person's clone gains little, and a class waits.


def clone_of(games: Sequence[Game], flags: Mapping[str, Any]) -> Report:
    usual = {"held_out": 0, "max_pairs": _MOST_PAIRS, "source": "all"} | dict(flags)
    for fallback in _FALLBACKS:
        settings = with_preset(usual | fallback)
        try:
            return learn(settings, lambda line: None, lambda share: None, Reading(list(games)))
        except InputError:
            if fallback is _FALLBACKS[-1]:
                raise
    raise AssertionError("the last fallback returns or raises")


def hold(
    games: Sequence[Game],
    flags: Mapping[str, Any],
    *,
    folder: Path | None = None,
    class_model: Player | None = None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> list[Standing]:
    """The standings, best first. `flags` are imitation's, with `board`, `games` and `seed`.

    The clones are saved in `folder`. Without a `class_model`, one is trained on all the games.
    """
    people, settings = by_person(games), with_preset(dict(flags))
    if len(people) > MOST_PEOPLE:
        raise InputError(f"these games are by {len(people):,} people; the limit is {MOST_PEOPLE}")
    seeds, standings = game_seeds(Purpose.REPORT, settings.seed, settings.games), []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            reports = pool.map(lambda own: clone_of(own, flags), people.values())
            for (name, own), report in zip(people.items(), reports, strict=True):
                path = folder and unused_path(folder / f"{slug(f'{name} clone')}.onnx")
                if path:
                    save(report, path)
                usable = len(clean(own, min_score=MIN_SCORE, trim=TRIM, source="all").games)
                about = {"guest": False, "few_games": usable < _ENOUGH_GAMES, "model": path}
                standings.append(
                    replace(report.clone.scores, name=name).as_json()
                    | about
                    | _own_figures(own, settings.rules.size)
                )
                on_progress(0.9 * len(standings) / len(people))
        finally:
            pool.shutdown(cancel_futures=True)
    everyone = class_model or clone_of(games, {**flags, "games": 1}).trained.clone.player()
    guests = {"the class's model": everyone} | {
        name: find_player(name) for name in ("greedy", "dqn")
    }
    for name, player in guests.items():
        while name in people:
            name += " (guest)"
        scores = replace(play(player, settings.rules, seeds), name=name)
        about = {"guest": True, "few_games": False, "model": None}
        standings.append(scores.as_json() | about | {"own_mean_score": None, "own_games": 0})
    return sorted(standings, key=lambda each: -each["mean_score"])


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
