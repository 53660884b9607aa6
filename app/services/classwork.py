"""A class's models and results, and the work that `Job` does to make them."""

import json
import random
import secrets
import shutil
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from app.services.comparisons import write_scorecards
from app.services.jobs import Tell
from data.classes import Classroom
from data.formats.step_table import escape
from data.games import Game, Identity
from data.people import by_person
from models.catalog import saved_models
from models.learned import LearnedPlayer
from models.player import Player
from plumbing.errors import InputError
from plumbing.files import holds, write_bytes, write_json
from plumbing.words import count
from training.imitation.recipes import RECIPES

GAMES = 100
_COLUMNS = (
    "mean_score",
    "best_score",
    "games",
    "own_mean_score",
    "own_games",
    "guest",
    "few_games",
    "moves_learned",
    "reason",
)


class Results(NamedTuple):
    """Of "Clone everyone"."""

    stamp: str
    board: str
    standings: list[dict[str, Any]]
    """Each `model` is a path within the class's folder."""
    without_clone: list[dict[str, Any]]

    @property
    def clones(self) -> list[dict[str, Any]]:
        return [each for each in self.standings if not each["guest"]]


def _stamp(classroom: Classroom) -> str:
    models = [path.name for path in _class_models(classroom)]
    return json.dumps([classroom.stamp, sorted(classroom.left_out), models, repr(RECIPES["clone"])])


def results_of(classroom: Classroom) -> Results | None:
    """None if there are none, or if games, names, the class's model or the recipe have changed."""
    with suppress(OSError, ValueError, TypeError):
        results = Results(*json.loads((classroom.home / "standings.json").read_bytes()))
        if results.stamp == _stamp(classroom):
            return results
    return None


def clone_everyone(tell: Tell, classroom: Classroom) -> None:
    from training.tournament import contest

    stamp, games = _stamp(classroom), classroom.games().games
    tell(f"Cloning {count(len(by_person(games)), 'pupil')}, and playing {GAMES} games with each.")
    latest = [LearnedPlayer.load(path, "") for path in _class_models(classroom)[-1:]]
    board, folder = contest.commonest_board(games), classroom.home / "clones" / uuid.uuid4().hex[:8]
    flags, model = {"board": board, "games": GAMES}, next(iter(latest), None)
    table = contest.hold(games, flags, folder=folder, class_model=model, on_progress=tell)
    for each in table.standings:
        each["model"] = each["model"] and each["model"].relative_to(classroom.home).as_posix()
    write_json(classroom.home / "standings.json", results := Results(stamp, board, *table))
    for earlier in set(folder.parent.glob("*")) - {folder}:
        shutil.rmtree(earlier, ignore_errors=True)
    tell(results)


def _class_models(classroom: Classroom) -> list[Path]:
    return sorted((classroom.home / "trained").glob("*.onnx"))


def note_class_model(classroom: Classroom, model: Path) -> None:
    name = f"{len(_class_models(classroom)):04}.onnx"
    write_bytes(classroom.home / "trained" / name, model.read_bytes())


def delete_class(classroom: Classroom) -> None:
    """With the models in the menu that were trained on it, under whatever name they now have."""
    for content in map(Path.read_bytes, _class_models(classroom)):
        for path in saved_models().values():
            if holds(path, content):
                path.unlink()
    classroom.delete()


def write_standings(path: Path, results: Results) -> None:
    places = [*enumerate(results.standings, start=1), *(("", one) for one in results.without_clone)]
    rows = (([place, escape(each["name"]), results.board], each) for place, each in places)
    write_scorecards(path, ("place", "name", "board"), _COLUMNS, rows)


class Riddle(NamedTuple):
    pupil: str
    games: Sequence[Game]
    """The left one and the right one."""
    person: int


def set_riddles(tell: Tell, classroom: Classroom) -> None:
    """Tells a `Riddle` for each pupil who has finished a game worth watching, in a random order."""
    from training.imitation.demonstrations import TooLittlePlay
    from training.tournament import contest

    pupils, told = list(by_person(classroom.games().games).items()), False
    for name, own in random.sample(pupils, len(pupils)):
        # Both games pass the same test, so that neither is known by its score alone.
        if worth := [game for game in own if game.is_finished and _is_worth_watching(game)]:
            shown = random.choice(worth)
            report = contest.clone_of(
                own, {"preset": "twin", "board": shown.rules.size, "games": 1}
            )
            if isinstance(report, TooLittlePlay):
                continue
            twin = report.trained.clone.player()
            tries = (_from_the_start_of(shown, twin) for _ in range(50))
            if twins := next(filter(_is_worth_watching, tries), None):
                person, told = random.randrange(2), True
                tell(Riddle(name, (twins, shown) if person else (shown, twins), person))
    if not told:
        raise InputError("Nobody has finished a game with a score of 2 or more yet.")


def _is_worth_watching(game: Game) -> bool:
    return game.score >= 2 and game.ending != "starved"


def _from_the_start_of(game: Game, player: Player) -> Game:
    """Games from other programs begin elsewhere, which would give the twin away."""
    boards = game.boards(np.array([0]))
    boards.state["seed"] = secrets.randbits(64)
    [body], states = boards.bodies(), [boards.state.copy()]
    while not boards.state["over"][0] and len(states) < 2 * game.rules.cells**2:
        boards.step(player.act(boards))
        states.append(boards.state.copy())
    return Game.from_states(Identity(), game.rules, body, np.concatenate(states))
