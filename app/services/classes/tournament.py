"""A class's tournament: running it, keeping it, and exporting it."""

import hashlib
import io
import shutil
import zipfile
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import msgspec

from app.services.classes import models
from app.services.comparisons import write_scores
from app.services.jobs import Reporter
from data.classes.classroom import Classroom
from data.formats.step_table import escape
from data.mazes import title_of
from data.people import by_person
from models.learned import LearnedPlayer
from models.model_file import card_in
from plumbing.errors import InputError
from plumbing.files import unused_path, write_bytes, write_folder, write_new
from plumbing.home import export_paths, exports_folder
from plumbing.progress import OnProgress
from plumbing.settings_file import UnreadableSettings, read_nicknames
from plumbing.words import count, slug
from training.imitation.recipes import RECIPES
from training.imitation.settings import preset
from training.tournament.standings import Results, Standing, WithoutClone

GAMES = 100
_COLUMNS = (
    *("mean_score", "best_score", "games", "own_mean_score", "own_games"),
    *("guest", "few_games", "moves_learned", "reason"),
)
_STANDINGS = "standings.json"


@dataclass(frozen=True)
class Tournament:
    """It holds the clones themselves, so that no other window can take them away."""

    results: Results
    clones: dict[str, bytes]
    left_out: list[str]
    """The pupils who were left out when it was held."""

    def player(self, standing: Standing) -> LearnedPlayer:
        content = self.clones[standing.model or ""]
        return LearnedPlayer(standing.name, content, card_in(content, standing.model))

    @property
    def places(self) -> list[tuple[int | None, Standing | WithoutClone]]:
        """The pupils, best first. One with no clone comes last, and has no place."""
        clones = self.results.clones
        places = [
            1 + sum(other.mean_score > each.mean_score for other in clones) for each in clones
        ]
        unplaced = [(None, pupil) for pupil in self.results.without_clone]
        return [*zip(places, clones, strict=True), *unplaced]

    @property
    def guests(self) -> list[Standing]:
        return [each for each in self.results.standings if each.guest]


def _path(classroom: Classroom) -> Path:
    return classroom.home / "tournament.zip"


def _stamp(classroom: Classroom, board: str) -> str:
    classroom.refresh()
    stats = {str(path): path.stat() for path in classroom.gathered.rglob("*.*")}
    files = sorted((name, stat.st_size, stat.st_mtime) for name, stat in stats.items())
    about = files, classroom.names, sorted(classroom.left_out), models.latest(classroom)
    nicknames = {}
    with suppress(UnreadableSettings):
        nicknames = read_nicknames()  # Pupils who play on this computer go by these.
    return hashlib.sha256(
        repr((about, nicknames, classroom.board, board, RECIPES["clone"])).encode()
    ).hexdigest()


def load(classroom: Classroom, board: str = "") -> Tournament | None:
    """None if there is none, or if its games, names, board, model or recipe have changed."""
    stamp = _stamp(classroom, board)
    with (
        suppress(OSError, ValueError, KeyError, zipfile.BadZipFile),
        zipfile.ZipFile(_path(classroom)) as archive,
    ):
        kept_stamp, results = msgspec.json.decode(
            archive.read(_STANDINGS), type=tuple[str, Results]
        )
        if kept_stamp == stamp:
            names = [name for name in archive.namelist() if name != _STANDINGS]
            clones = {name: archive.read(name) for name in names}
            return Tournament(results, clones, classroom.left_out)
    return None


def clone_everyone(
    reporter: Reporter, classroom: Classroom, board: str = "", on_progress: OnProgress | None = None
) -> Tournament:
    """Without a `board`, they play where most pupils have played."""
    from training.tournament.contest import commonest_board, run_tournament

    stamp, reading, left_out = _stamp(classroom, board), classroom.games(), classroom.left_out
    pupils = by_person(reading.games, classroom.names)
    reporter.say(f"Cloning {count(len(pupils), 'pupil')}, and playing {GAMES} games with each.")
    latest = models.latest(classroom)
    games = [game for own in pupils.values() for game in own]
    in_its_maze = [
        game for game in games if game.rules.maze and game.rules.board == classroom.board
    ]
    board = board or commonest_board(in_its_maze or games)
    results, clones = run_tournament(
        pupils,
        replace(preset("clone"), board=board, games=GAMES),
        rescues=reading.rescues,
        class_model=LearnedPlayer.load(latest, "") if latest else None,
        on_progress=on_progress or reporter.advance,
    )
    classroom.refresh()
    tournament = Tournament(results, clones, left_out)
    with suppress(OSError):  # It can be made again.
        _keep(classroom, tournament, stamp)
    return tournament


def _keep(classroom: Classroom, tournament: Tournament, stamp: str) -> None:
    """As one file, so that two windows that clone at once cannot mix their work."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, clone in tournament.clones.items():
            archive.writestr(name, clone)
        archive.writestr(_STANDINGS, msgspec.json.encode((stamp, tournament.results)))
    forget(classroom)
    write_bytes(_path(classroom), content.getvalue(), or_beside=False, make_folder=False)


def forget(classroom: Classroom) -> None:
    """Remove the tournament, also as the second release kept it."""
    shutil.rmtree(classroom.home / "clones", ignore_errors=True)
    for name in _STANDINGS, "register.json", _path(classroom).name:
        (classroom.home / name).unlink(missing_ok=True)


def _refuse_if_left_out_since(tournament: Tournament, classroom: Classroom) -> None:
    classroom.refresh()
    if set(classroom.left_out) - set(tournament.left_out):
        raise InputError("A pupil has been left out since. Hold the tournament again.")


def export_standings(tournament: Tournament, classroom: Classroom) -> Path:
    _refuse_if_left_out_since(tournament, classroom)
    board = escape(title_of(tournament.results.board))
    everyone = [*tournament.places, *((None, guest) for guest in tournament.guests)]
    rows = [([place, escape(each.name), board], each) for place, each in everyone]
    write = partial(write_scores, first=("place", "name", "board"), fields=_COLUMNS, rows=rows)
    return write_new(export_paths(classroom.name, "standings.csv"), write)


def export_clones(tournament: Tournament, classroom: Classroom) -> Path:
    _refuse_if_left_out_since(tournament, classroom)
    exports_folder().mkdir(parents=True, exist_ok=True)
    folder = unused_path(exports_folder() / slug(f"copyhead {classroom.name} clones"))
    write_folder(folder, tournament.clones)
    return folder
