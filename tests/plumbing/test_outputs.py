"""No work replaces other work."""

import errno
import os
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier, Timer

import pygame
import pytest
from pygame import K_ESCAPE, K_UP

from app.services.settings.options import SPEED
from data.formats.step_table import write_table
from data.reading import read_games
from data.recorder import Recorder
from models.catalog import SHIPPED, find_player, saved_models
from plumbing import files
from plumbing.command_line import expand_wildcards
from plumbing.files import numbered, replacing, sweep, temporary_beside, write_bytes, write_new
from plumbing.home import exports_folder, games_folder, models_folder
from plumbing.settings_file import settings_path
from tests.driver import Driver, Preferences, recorded
from tests.helpers import as_if_played
from tests.test_commands import run
from training.imitation import run as imitation
from training.imitation.settings import Settings


def test_writers_who_want_one_name_each_get_their_own(tmp_path):
    together = Barrier(8)

    def write(number):
        def fill(temporary):
            write_bytes(temporary, bytes([number]))
            together.wait()

        return write_new(numbered(tmp_path / "a.csv"), fill)

    with ThreadPoolExecutor(8) as pool:
        paths = list(pool.map(write, range(8)))
    assert [path.read_bytes()[0] for path in paths] == [*range(8)]
    assert sorted(tmp_path.iterdir()) == sorted(paths)


def test_a_model_saved_while_the_window_trains_is_not_replaced(person, tmp_path):
    write_table(tmp_path / "a.csv", as_if_played(3))
    person.send(pygame.DROPFILE, file=str(tmp_path / "a.csv"))
    person.send(pygame.DROPCOMPLETE)
    person.wait_until(lambda: hasattr(person.screen, "work") and person.screen.work.share)
    imitation.imitate(Settings(data=(tmp_path / "a.csv",), model="rf", games=1, draw=False))
    person.settle()
    assert sorted(saved_models()) == ["rf-1", "rf-2"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compare mine.onnx --json mine.onnx", "files to read"),
        ("compare mine.onnx --plot link", "files to read"),
        ("compare greedy --log mine.onnx", "another kind"),
        ("compare greedy --json mine.py", "another kind"),
        ("compare greedy --json a --log a", "two outputs"),
        ("compare greedy --json home/settings.json", "own files"),
        ("dqn --run c --json home/runs/c/settings.json", "own files"),
        ("gif mine.onnx --out mine.onnx", "files to read"),
        ("imitation --out s.onnx --json s.onnx", "two outputs"),
        ("imitation --teacher mine.onnx --out mine.onnx", "files to read"),
        ("dqn --out s.onnx --json ./s.onnx", "two outputs"),
        ("data pull docs.google.com/spreadsheets/d/%s --key key.json --json key.json", "to read"),
    ],
)
def test_an_output_that_would_destroy_something_is_refused(monkeypatch, tmp_path, line, cause):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SHIPPED["dqn"], "mine.onnx")
    os.link("mine.onnx", "link")
    Path("mine.py").touch()
    Path("key.json").write_text("{}")
    Preferences()
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert cause in run(monkeypatch, line.replace("%s", "x" * 20))
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_a_model_cannot_hide_behind_a_built_in_name(monkeypatch, person, tmp_path):
    person.drop(shutil.copy(SHIPPED["cnn"], tmp_path / "dqn.onnx"))
    assert find_player("dqn (2)").card.kind == "cnn"
    shutil.copy(SHIPPED["cnn"], models_folder() / "dqn.onnx")
    assert "is a built-in player, and also your model" in run(monkeypatch, "compare dqn")


def hold(monkeypatch, name, times=10**9):
    """As Windows treats a file that another program has open."""
    replace, refusals = Path.replace, iter(range(times))

    def refuse(temporary, target):
        if Path(target).name == name and next(refusals, None) is not None:
            raise PermissionError(
                errno.EACCES, "Access is denied", str(temporary), None, str(target)
            )
        return replace(temporary, target)

    monkeypatch.setattr(Path, "replace", refuse)


def test_a_brief_hold_on_the_settings_is_waited_out(monkeypatch):
    preferences = Preferences()
    hold(monkeypatch, settings_path().name, times=3)
    preferences.options.step(SPEED)
    assert preferences.store.problem == "" and Preferences().options[SPEED] == "Fast"


def test_an_output_that_is_open_elsewhere_is_refused_before_the_work(monkeypatch, tmp_path):
    def refuse(path, mode="r", *rest, opener=Path.open, **options):
        if "+" in mode:
            raise PermissionError(errno.EACCES, "Permission denied")
        return opener(path, mode, *rest, **options)

    (tmp_path / "a.csv").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "open", refuse)
    message = run(monkeypatch, "compare dqn --games 1000000 --log a.csv")
    assert message == "error: a.csv is open in another program, or read-only"


def test_one_that_is_opened_during_the_work_has_the_result_beside_it(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("old")
    hold(monkeypatch, "a.csv")
    message = run(monkeypatch, "compare random --games 3 --log a.csv")
    assert message.endswith("so the new one is a (2).csv") and ".part" not in message
    assert Path("a.csv").read_text() == "old" and len(read_games([Path("a (2).csv")]).games) == 3


def test_dead_writers_temporary_files_are_swept_and_no_other_file(home, monkeypatch):
    places = games_folder("p1"), models_folder(), exports_folder()
    temporaries, others = (
        [temporary_beside(place / "x") for place in places],
        [places[2] / "film.mp4.part"],
    )
    for path in temporaries + others:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (0, time.time() - 60))
    person = Driver()
    person.wait_until(lambda: not any(map(Path.exists, temporaries)))
    person.window.close()
    monkeypatch.setattr(files, "_STALE_SECONDS", -1)
    with replacing(places[2] / "slow.csv") as file:
        sweep(places[2])
        file.write(b"x")
    assert sorted(path.name for path in places[2].iterdir()) == ["film.mp4.part", "slow.csv"]


@pytest.fixture
def unsaved(person, monkeypatch):
    """A window that is being closed in the middle of a game which the disk refuses."""

    def refuse(recorder):
        recorder.problem = "No space left on device"

    person.choose("Play")
    person.press(K_UP)
    monkeypatch.setattr(Recorder, "retry", refuse)
    person.send(pygame.QUIT)
    assert person.screen.detail == "1 game not saved: No space left on device."
    return person


def test_quitting_asks_until_the_games_are_saved(unsaved, monkeypatch, home):
    unsaved.choose("Try again, and quit")
    unsaved.press(K_ESCAPE, pygame.K_q)
    assert unsaved.screen.title == "Quit?"
    monkeypatch.undo()
    monkeypatch.setenv("COPYHEAD_HOME", str(home))
    unsaved.press(pygame.K_RETURN)
    assert unsaved.window.screens == [] and len(recorded()) == 1


def test_unsaved_games_can_be_exported_instead(unsaved):
    unsaved.choose("Save the games in Downloads")
    unsaved.press(pygame.K_RETURN)
    assert unsaved.window.screens == [] and len(read_games([exports_folder()]).games) == 1


def test_or_given_up(unsaved):
    unsaved.select("Quit without saving")
    unsaved.press(pygame.K_RETURN)
    assert unsaved.window.screens == [] and recorded() == []


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows lets a reader block a writer")
def test_a_file_that_is_really_held_open(monkeypatch, tmp_path):
    import _winapi

    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("old")
    with Path("a.csv").open():
        assert "the new one is a (2).csv" in run(monkeypatch, "compare random --log a.csv")
    # As Excel opens it: others may only read.
    handle = _winapi.CreateFile("a.csv", _winapi.GENERIC_READ, 1, 0, _winapi.OPEN_EXISTING, 0, 0)
    message = run(monkeypatch, "compare dqn --games 1000000 --log a.csv")
    _winapi.CloseHandle(handle)
    assert message == "error: a.csv is open in another program, or read-only"
    preferences = Preferences()
    Timer(0.3, settings_path().open().close).start()
    preferences.options.step(SPEED)
    assert preferences.store.problem == "" and Preferences().options[SPEED] == "Fast"


def test_wildcards_are_expanded_for_windows_shells(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "b.csv", "a [1].csv", "c.txt":
        (tmp_path / name).touch()
    given = ["*.csv", "a [1].*", "*.zip", "[c].txt", "https://example.com/a?b"]
    assert expand_wildcards(given) == ["a [1].csv", "b.csv", "a [1].csv", *given[2:]]
