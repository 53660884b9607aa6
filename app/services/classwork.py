"""A class's tournament, and the work that `Job` does for it."""

import hashlib
import io
import json
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from app.services import class_models
from app.services.comparisons import write_scorecards
from app.services.jobs import Tell
from data.classes.classroom import Classroom
from data.formats.step_table import escape
from models.learned import LearnedPlayer
from models.model_file import card_in
from plumbing.files import write_bytes
from plumbing.words import count
from training.imitation.recipes import RECIPES

GAMES = 100
_COLUMNS = (
    *("mean_score", "best_score", "games", "own_mean_score", "own_games"),
    *("guest", "few_games", "moves_learned", "reason"),
)
_FIGURES = "standings.json"


class Results(NamedTuple):
    """Of "Clone everyone". They hold the clones, so no other window can take those away."""

    stamp: str
    board: str
    standings: list[dict[str, Any]]
    without_clone: list[dict[str, Any]]
    other_boards: str
    models: dict[str, bytes]

    @property
    def clones(self) -> list[dict[str, Any]]:
        return [each for each in self.standings if not each["guest"]]

    def player(self, file_name: str) -> LearnedPlayer:
        content = self.models[file_name]
        return LearnedPlayer("", content, card_in(content, file_name))


def _results_path(classroom: Classroom) -> Path:
    return classroom.home / "tournament.zip"


def _stamp(classroom: Classroom) -> str:
    classroom.refresh()
    stats = {str(path): path.stat() for path in classroom.gathered.rglob("*.*")}
    files = sorted((name, stat.st_size, stat.st_mtime) for name, stat in stats.items())
    about = files, classroom.names, sorted(classroom.left_out), class_models.latest(classroom)
    return hashlib.sha256(repr((about, RECIPES["clone"])).encode()).hexdigest()


def results_of(classroom: Classroom) -> Results | None:
    """None if there are none, or if games, names, the class's model or the recipe have changed."""
    stamp = _stamp(classroom)
    with (
        suppress(OSError, ValueError, TypeError, KeyError, zipfile.BadZipFile),
        zipfile.ZipFile(_results_path(classroom)) as archive,
    ):
        figures = json.loads(archive.read(_FIGURES))
        if figures["stamp"] == stamp:
            names = [name for name in archive.namelist() if name != _FIGURES]
            return Results(**figures, models={name: archive.read(name) for name in names})
    return None


def clone_everyone(tell: Tell, classroom: Classroom) -> None:
    from training.tournament import contest

    stamp, pupils = _stamp(classroom), classroom.pupils()
    tell(f"Cloning {count(len(pupils), 'pupil')}, and playing {GAMES} games with each.")
    latest = class_models.latest(classroom)
    model = LearnedPlayer.load(latest, "") if latest else None
    board = contest.commonest_board([game for own in pupils.values() for game in own])
    flags = {"board": board, "games": GAMES}
    results = Results(
        stamp, board, *contest.hold(pupils, flags, class_model=model, on_progress=tell)
    )
    classroom.refresh()
    with suppress(OSError):  # They can be made again.
        _keep(classroom, results)
    tell(results)


def _keep(classroom: Classroom, results: Results) -> None:
    """As one file, so that two windows that clone at once cannot mix their work."""
    figures = results._asdict()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, model in figures.pop("models").items():
            archive.writestr(name, model)
        archive.writestr(_FIGURES, json.dumps(figures))
    forget_results(classroom)
    write_bytes(_results_path(classroom), content.getvalue(), or_beside=False, make_folder=False)


def forget_results(classroom: Classroom) -> None:
    shutil.rmtree(classroom.home / "clones", ignore_errors=True)  # As the second release kept them.
    for name in _FIGURES, "register.json", _results_path(classroom).name:
        (classroom.home / name).unlink(missing_ok=True)


def leave_out(classroom: Classroom, pupil: str) -> None:
    """What was learned from their games goes too."""
    classroom.change(lambda present: present.left_out.append(pupil))
    class_models.delete_all(classroom)
    forget_results(classroom)


def delete_class(classroom: Classroom) -> None:
    class_models.delete_all(classroom)
    classroom.delete()


def write_standings(path: Path, results: Results) -> None:
    places = [*enumerate(results.standings, start=1), *(("", one) for one in results.without_clone)]
    rows = (([place, escape(each["name"]), results.board], each) for place, each in places)
    write_scorecards(path, ("place", "name", "board"), _COLUMNS, rows)
