import errno
import json
import os
import subprocess
import sys

from app.services.settings.options import BOARD, SOUND, SPEED
from data.reading import read_games
from data.recorder import Recorder
from plumbing.home import games_folder
from tests.driver import Preferences
from tests.helpers import as_if_played, contents, greedy_games

RECORD_FOR_EVER = """
from data.recorder import Recorder
from tests.helpers import greedy_games
while True:
    for game in greedy_games(5):
        Recorder().record(game)
        print(game.identity.game_id, flush=True)
"""


def test_two_processes_killed_while_recording_lose_no_finished_game():
    command = [sys.executable, "-c", RECORD_FOR_EVER]
    writers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    finished = set()
    for writer in writers:
        finished |= {writer.stdout.readline().strip() for _ in range(12)}
    for writer in writers:
        writer.kill()
        finished |= set(writer.communicate()[0].split())
    reading = read_games([games_folder()])
    assert finished <= {game.identity.game_id for game in reading.games}
    assert all(game.ending != "unfinished" for game in reading.games)
    assert reading.damaged == reading.notes == []


def test_games_that_a_full_disk_refused_are_saved_once_there_is_room(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    games, recorder = greedy_games(3), Recorder()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        recorder.record(games[0])
        recorder.record(games[1])
    assert (recorder.unsaved, recorder.problem) == (games[:2], "No space left on device")
    assert list(games_folder().iterdir()) == []
    recorder.record(games[2])
    assert recorder.unsaved == []
    assert contents(read_games([games_folder()]).games) == contents(games)


def test_one_window_does_not_undo_the_other_ones_settings():
    first, second = Preferences(), Preferences()
    first.scores.note_score(ada := first.people.present.player_id, "16x16", "Slow", 30)
    first.options.step(SPEED)
    first.people.add("Bo")
    second.scores.note_score(ada, "16x16", "Slow", 12)
    second.options.step(BOARD)
    second.scores.note_score(ada, "20x20", "Fast", 4)
    later = Preferences()
    assert (later.options[SPEED], later.options[BOARD]) == ("Fast", "17x15")
    scores = {person.name: person.best_scores for person in later.people.everyone}
    assert scores == {"Player 1": {"16x16 Slow": 30, "20x20 Fast": 4}, "Bo": {}}
    assert (first.people.present.name, second.people.present.name) == ("Bo", "Player 1")


def test_settings_of_the_wrong_type_fall_back_and_unknown_ones_are_kept(home):
    home.mkdir()
    stored = {"board": [], "later": 1, "people": {"p1": {"name": 7, "best_scores": {"16x16": "x"}}}}
    (home / "settings.json").write_text(json.dumps(stored))
    preferences = Preferences()
    preferences.options.step(SOUND)
    assert (
        preferences.options[BOARD],
        preferences.best_score,
        preferences.people.present.name,
    ) == (
        "16x16",
        0,
        "Player",
    )
    assert json.loads((home / "settings.json").read_text())["later"] == 1


def test_people_are_found_again_from_their_games_if_the_settings_are_lost(home):
    for game in as_if_played(1, player="=Ada") + as_if_played(1, player="Bo", player_id="p2"):
        Recorder().record(game)
    (home / "settings.json").write_text("{,}")
    assert [(each.player_id, each.name) for each in Preferences().people.everyone] == [
        ("p1", "=Ada"),
        ("p2", "Bo"),
    ]
