"""What a person chooses about their data holds in every window and command, at once."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest
from pygame import K_ESCAPE, K_UP

from app.services.settings.options import RECORDING, SOUND, SPEED
from data.__main__ import main as data
from data.reading import read_games
from data.recorder import Recorder
from data.sharing.memberships import Membership
from models.catalog import saved_models
from plumbing.errors import InputError
from plumbing.settings_file import settings_path
from tests.driver import Driver, Preferences, recorded
from tests.fake_google import SCRIPT_LINK
from tests.helpers import as_if_played
from training.imitation.__main__ import main as imitation

SHARING = {
    "format_version": 1,
    "upload_link": SCRIPT_LINK,
    "people": {"p1": {"name": "Ada", "consents": {SCRIPT_LINK: True}}},
}
UNREADABLE = {
    "a trailing comma": json.dumps(SHARING)[:-1] + ",}",
    "empty": "",
    "a list": "[]",
    "a bad id": '{"people": {"../up": {}}}',
    "newer": json.dumps(SHARING | {"format_version": 3}),
}


@pytest.fixture
def launch(google, home):
    """Opens a window on settings with this content."""
    drivers = []

    def launch(content):
        home.mkdir(exist_ok=True)
        settings_path().write_text(content)
        drivers.append(Driver())
        return drivers[-1]

    yield launch
    for driver in drivers:
        driver.window.close()


def play_a_move(person):
    person.choose("Play")
    person.press(K_UP, K_ESCAPE)
    time.sleep(0.2)  # For an upload that must not happen.


@pytest.mark.parametrize(
    "withdraw",
    [
        lambda other: other.consents.set_membership("p1", Membership()),
        lambda other: other.consents.set_membership("p1", Membership(link=SCRIPT_LINK)),
        lambda other: settings_path().write_text("{,}"),
    ],
)
def test_sharing_that_stops_in_one_window_stops_in_the_other(google, launch, withdraw):
    person = launch(json.dumps(SHARING))
    play_a_move(person)
    person.wait_until(lambda: len(google.rows) == 2)
    withdraw(Preferences())
    person.give_games(3)
    person.context.sharing.wake()  # Before the window itself has looked at the file.
    time.sleep(0.3)
    assert len(google.rows) == 2
    person.wait_until(lambda: not person.context.sharing.is_on)


def test_recording_that_stops_in_one_window_stops_in_the_middle_of_anothers_game(person):
    person.choose("Play")
    person.press(K_UP)
    other = Preferences()
    other.options.step(RECORDING)
    other.options.step(SPEED)
    person.press(K_ESCAPE)
    assert recorded() == [] and person.context.options[SPEED] == "Normal"
    person.context.options.step(SOUND)
    assert Preferences().options[RECORDING] is False


def test_no_window_writes_back_what_another_has_changed():
    def win_eight(window):
        for number in range(8):
            window.scores.note_victory(window.store.playing, f"{id(window)} {number}", timed=True)

    windows = [Preferences() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(win_eight, windows))
    assert len(Preferences().people.present.beaten) == 4 * 8


def test_a_new_nickname_holds_in_exports_filters_and_models(home, tmp_path):
    for game in as_if_played(3, player="Jane Realname"):
        Recorder().record(game)
    Preferences().people.rename("anon")
    data(["export", "--player=anon", f"--out={tmp_path / 'mine.csv'}"])
    data(["summary", f"--json={tmp_path / 'summary.json'}"])
    imitation(["--player=anon", "--games=2", "--no-draw"])
    for file in tmp_path / "mine.csv", tmp_path / "summary.json", saved_models()["rf-1"]:
        assert b"anon" in file.read_bytes() and b"Realname" not in file.read_bytes()
    settings_path().write_text("{,}")
    reading = read_games([home / "games"])
    assert {game.identity.player for game in reading.games} == {""}
    assert "nicknames were left out" in reading.notes[0]


@pytest.mark.parametrize("fault", UNREADABLE)
def test_unreadable_settings_are_told_of_and_kept_and_nothing_is_recorded(google, launch, fault):
    person = launch(UNREADABLE[fault])
    assert person.screen.title == "Your settings cannot be read"
    assert ("newer Copyhead" if fault == "newer" else "is damaged") in person.screen.detail
    person.choose("Leave it, and play without recording")
    person.context.options.step(SPEED)
    play_a_move(person)
    assert recorded() == google.requests == [] and "cannot be read" in person.context.warning
    assert settings_path().read_text() == UNREADABLE[fault]
    with pytest.raises(InputError, match=r"settings\.json is"):
        data(["check"])

    person.choose("Settings", "The settings cannot be read", "Start afresh, and record my games")
    person.press(K_ESCAPE)
    play_a_move(person)
    assert len(recorded()) == 1 and google.requests == [] and person.context.warning == ""
    assert settings_path().with_suffix(".damaged").read_text() == UNREADABLE[fault]


def test_settings_that_are_mended_are_taken_up_whole(google, launch):
    Recorder().record(as_if_played(1, player="Old name")[0])
    person = launch(UNREADABLE["a trailing comma"])
    settings_path().write_text(json.dumps(SHARING))
    person.wait_until(lambda: len(google.rows) == 2)
    assert person.context.people.present.name == google.rows[1][1] == "Ada"


def test_starting_afresh_forgets_consents_that_the_lost_file_may_have_withdrawn(google, launch):
    person = launch(json.dumps(SHARING))
    settings_path().write_text("{,}")
    person.wait_until(lambda: person.context.store.unreadable)
    person.context.store.start_afresh(recording=True)
    assert Preferences().consents.destinations() == {}


@pytest.mark.parametrize("value", ["false", "no", 0, None])
def test_only_a_clear_yes_turns_recording_on(home, value):
    home.mkdir()
    settings_path().write_text(json.dumps({"recording": value}))
    assert Preferences().options[RECORDING] is False


def test_removing_the_file_under_a_window_does_not_turn_recording_on():
    preferences = Preferences()
    preferences.options.step(RECORDING)
    settings_path().unlink()
    preferences.store.refresh()
    preferences.options.step(SOUND)
    assert preferences.options[RECORDING] is Preferences().options[RECORDING] is False


def test_a_nickname_that_was_given_up_stays_so_when_the_settings_are_lost(home):
    Recorder().record(as_if_played(1, player="Jane Realname")[0])
    Preferences().people.rename("anon")
    settings_path().write_text("")
    Preferences().store.start_afresh(recording=True)
    reading = read_games([home / "games"])
    assert Preferences().people.present.name == reading.games[0].identity.player == "anon"
    assert reading.problems == []


def test_a_game_in_progress_takes_a_new_nickname_but_no_late_yes_to_recording(person, home):
    person.context.options.step(RECORDING)
    person.choose("Play")
    person.press(K_UP)
    Preferences().options.step(RECORDING)
    person.press(pygame.K_r, K_UP)
    Preferences().people.rename("anon")
    person.press(K_ESCAPE)
    [file] = (home / "games").rglob("*.csv")
    assert ",anon," in file.read_text()
