"""A clone for each person, and guests, all playing the same seeds."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from data.cleaning import MIN_SCORE
from data.games import Game, other_boards
from data.people import by_person, key_of
from data.reading import Reading
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from models.player import Player
from plumbing.errors import InputError
from plumbing.files import numbered
from plumbing.progress import OnProgress, unreported
from plumbing.words import slug
from training.imitation.demonstrations import TooLittlePlay
from training.imitation.report import Report
from training.imitation.run import learn, model_of
from training.imitation.settings import Settings
from training.tournament.standings import MOST_PEOPLE, Results, Standing, WithoutClone

_CLASS_MODEL = "the class's model"
_ENOUGH_GAMES = 3
_MOST_PAIRS = 20_000  # Beyond this a person's clone gains little, and a class waits.


def clone_of(
    games: Sequence[Game], settings: Settings, rescues: Sequence[Game] = ()
) -> Report | TooLittlePlay:
    """Of the rescues, it learns only from these people's."""
    settings = replace(settings, held_out=0, max_pairs=_MOST_PAIRS, source="all")
    try:
        return learn(settings, Reading([*games], [*rescues]))
    except TooLittlePlay as lack:
        return lack


def run_tournament(
    people: Mapping[str, list[Game]],
    settings: Settings,
    *,
    rescues: Sequence[Game] = (),
    class_model: Player | None = None,
    on_progress: OnProgress = unreported,
) -> tuple[Results, dict[str, bytes]]:
    """The results, and each clone's file under the name that its standing's `model` gives.

    Without a `class_model`, one is trained on all the games.
    """
    if len(people) > MOST_PEOPLE:
        raise InputError(f"these games are by {len(people):,} people; the limit is {MOST_PEOPLE}")
    games, board = [game for own in people.values() for game in own], settings.rules.board
    file_names, standings, without_clone, models = _file_names(games), [], [], {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            outcomes = pool.map(lambda own: clone_of(own, settings, rescues), people.values())
            for number, (name, outcome) in enumerate(zip(people, outcomes, strict=True), start=1):
                mean, finished = _own_score(people[name], board)
                if isinstance(outcome, TooLittlePlay):
                    without_clone.append(
                        WithoutClone(
                            name=name, reason=outcome.cause, own_mean_score=mean, own_games=finished
                        )
                    )
                else:
                    file_name = file_names[key_of(people[name][0])]
                    models[file_name] = model_of(outcome)
                    standing = _standing_of(name, outcome, file_name)
                    standings.append(replace(standing, own_mean_score=mean, own_games=finished))
                on_progress(0.9 * number / len(people))
        finally:
            pool.shutdown(cancel_futures=True)

    seeds = game_seeds(Purpose.REPORT, settings.seed, settings.games)
    for name, player in _guests(games, rescues, settings, class_model).items():
        while name in people:
            name += " (guest)"
        scores = replace(play(player, settings.rules, seeds), name=name)
        standings.append(Standing(**vars(scores.summary()), guest=True))
    results = Results(
        board=board,
        seed=settings.seed,
        standings=sorted(standings, key=lambda each: -each.mean_score),
        without_clone=without_clone,
        other_boards=other_boards(games, settings.rules),
    )
    return results, models


def _guests(
    games: list[Game], rescues: Sequence[Game], settings: Settings, class_model: Player | None
) -> dict[str, Player]:
    guests = {name: find_player(name) for name in ("greedy", "dqn")}
    if class_model:
        guests[_CLASS_MODEL] = class_model
    elif isinstance(pooled := clone_of(games, replace(settings, games=1), rescues), Report):
        guests[_CLASS_MODEL] = pooled.trained.clone.player()
    return guests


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


def _standing_of(name: str, report: Report, file_name: str) -> Standing:
    good_games = sum(game.score >= MIN_SCORE for game in report.demonstrations.games)
    return Standing(
        **vars(replace(report.clone.scores, name=name).summary()),
        few_games=good_games < _ENOUGH_GAMES,
        model=file_name,
        moves_learned=len(report.trained.examples),
    )


def _own_score(games: Sequence[Game], board: str) -> tuple[float | None, int]:
    """The mean of their finished games on this board, and how many those are."""
    scores = [game.score for game in games if game.rules.board == board and game.is_finished]
    return fmean(scores) if scores else None, len(scores)


def commonest_board(games: Sequence[Game]) -> str:
    """The one that most people have played, and of those the one with most games."""
    people = Counter(
        board for own in by_person(games).values() for board in {game.rules.board for game in own}
    )
    played = Counter(game.rules.board for game in games)
    return max(sorted(played), key=lambda board: (people[board], played[board]))
