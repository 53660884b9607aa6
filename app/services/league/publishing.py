"""The teacher's side: publishing a round, and taking pupils down."""

import io
import zipfile
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from app.services.classes import tournament
from app.services.jobs import Reporter
from app.services.league import bulletin
from app.services.league.bulletin import ENTRY, TASK, TWIN, YES, Entry, Result, Task, tags_in
from app.services.league.looks import look_of
from app.services.league.twins import packed_twin
from app.services.settings.options import is_for_people
from data.classes.classroom import Classroom, Round
from data.games import Game
from data.people import key_of, nickname_of, tag_of
from data.sharing import folder as shared
from plumbing.errors import InputError
from plumbing.files import write_bytes, write_new
from plumbing.home import export_paths
from plumbing.progress import part_of


def _names_in(folder: Path) -> list[str]:
    return [path.name for path in folder.iterdir()] if folder.is_dir() else []


def who_may_be_shown(classroom: Classroom, keys: Collection[str]) -> set[str]:
    """In a shared folder each pupil's own game says so. Otherwise the teacher has asked them."""
    if folder := classroom.league_folder:
        tags = tags_in(_names_in(folder), YES)
        agreed = {key for key in keys if tag_of(key) in tags}
    else:
        agreed = set(keys) & set(classroom.in_league)
    return agreed - set(classroom.left_out)


def publish(reporter: Reporter, classroom: Classroom, *, is_final: bool) -> Path:
    """Returns the folder or the file that holds it."""
    classroom.refresh()
    board = classroom.final_board if is_final else classroom.round_board or classroom.board
    if not is_for_people(board):
        raise InputError("Choose a board that people can play on.")
    pupils, scores = _play_round(reporter, classroom, board)
    classroom.change(partial(_add_round, Round(board, scores, is_final)))

    reporter.say("Training a twin for each pupil in the league.")
    shown, twins = sorted(who_may_be_shown(classroom, scores)), {}
    with ThreadPoolExecutor(2) as pool:
        for key, twin in zip(
            shown, pool.map(packed_twin, map(pupils.__getitem__, shown)), strict=True
        ):
            twins[key] = twin
            reporter.advance(0.5 + 0.45 * len(twins) / len(shown))

    classroom.refresh()  # Someone may have withdrawn, or been left out, meanwhile.
    files, still_shown = dict[str, bytes](), who_may_be_shown(classroom, shown)
    for key in still_shown:
        place = 1 + sum(scores[other] > scores[key] for other in still_shown)
        look = look_of(key, classroom.league_folder, "")
        entry = Entry(nickname_of(pupils[key]), place, _results_of(key, classroom), look.code)
        files |= {tag_of(key) + ENTRY: msgspec.json.encode(entry), tag_of(key) + TWIN: twins[key]}
    task = Task(bulletin.FORMAT_VERSION, classroom.name, len(classroom.rounds), board, is_final)
    return _write(classroom, files | {TASK: msgspec.json.encode(task)})


def _play_round(
    reporter: Reporter, classroom: Classroom, board: str
) -> tuple[dict[str, list[Game]], dict[str, float]]:
    """By `key_of`: each pupil's games, and their clone's score. A task may come before any game."""
    if not any(classroom.gathered.glob("*")):
        return {}, {}
    held = tournament.load(classroom, board) or tournament.clone_everyone(
        reporter, classroom, board, part_of(reporter.advance, 0, 0.5)
    )
    pupils = classroom.pupils()
    scores = {
        key_of(pupils[each.name][0]): each.mean_score
        for each in held.results.clones
        if each.name in pupils
    }
    return {key_of(games[0]): games for games in pupils.values()}, scores


def _add_round(latest: Round, classroom: Classroom) -> None:
    if classroom.rounds[-1:] != [latest]:
        classroom.rounds.append(latest)


def _results_of(key: str, classroom: Classroom) -> list[Result]:
    rounds = enumerate(classroom.rounds, start=1)
    results = [
        Result(at, each.board, each.scores[key]) for at, each in rounds if key in each.scores
    ]
    return results[-bulletin.MOST_ROUNDS :]


def _write(classroom: Classroom, files: dict[str, bytes]) -> Path:
    if folder := classroom.league_folder:
        if not (folder.parent / shared.GAMES).is_dir():
            raise InputError("The shared folder cannot be reached.")
        folder.mkdir(exist_ok=True)
        take_down(classroom, keep=files.keys())
        for name, content in files.items():
            write_bytes(folder / name, content, or_beside=False, make_folder=False)
        take_down_leavers(classroom)
        return folder
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    names = export_paths(classroom.name, f"round-{len(classroom.rounds)}{bulletin.SUFFIX}")
    return write_new(names, partial(write_bytes, content=packed.getvalue()))


def take_down(classroom: Classroom, keep: Collection[str] = ()) -> None:
    """Remove what was published in the shared folder. Each pupil's yes is theirs, and stays."""
    if folder := classroom.league_folder:
        names = _names_in(folder)
        published = [tag + kind for kind in (ENTRY, TWIN) for tag in tags_in(names, kind)]
        for name in {TASK, *published} - set(keep):
            (folder / name).unlink(missing_ok=True)


def take_down_leavers(classroom: Classroom) -> None:
    """Those who have withdrawn or are left out. If the folder is away, the next look does it."""
    if folder := classroom.league_folder:
        with suppress(OSError):
            staying = set(tags_in(_names_in(folder), YES)) - set(map(tag_of, classroom.left_out))
            take_down(classroom, [TASK, *(tag + kind for tag in staying for kind in (ENTRY, TWIN))])
