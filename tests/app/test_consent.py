"""A game goes only where its own player has agreed. A, B and C share one computer."""

import errno
import json
import os
import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Thread
from unittest.mock import patch

import pygame
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from app.screens.settings.consent import NO, YES, Consent
from app.services.settings import store
from app.services.settings.options import BOARD, SOUND
from data.classes.classroom import FOLDER, Classroom
from data.classes.gathering import Gathering
from data.commands.check import chosen_destination
from data.invitations import Invitation
from data.sharing import folder
from data.sharing.memberships import Membership
from data.sharing.uploader import Uploader
from plumbing.home import games_folder
from plumbing.settings_file import settings_path
from tests.driver import Driver, Preferences
from tests.fake_google import SCRIPT_LINK, SHEET_LINK


def invite(place, name):
    """A class with a shared folder. Returns its invitation, which lies there."""
    (shared := place / name).mkdir()
    folder.prepare(shared)
    classroom = Classroom.create(name, way=FOLDER, folder=str(shared))
    Gathering(classroom).collect()
    classroom.invitation.save(path := shared / f"{name}.copyhead")
    return path


def open_as(window, invitation, nickname):
    window.go_to_menu()
    window.drop(invitation)
    window.answer(nickname)
    if "Yes, that is me" in window.titles():
        window.choose("Yes, that is me")
    elif "No, someone else did" in window.titles():
        window.choose("No, someone else did")


@contextmanager
def full_disk():
    with patch.object(os, "fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        yield


windows, classes, pupils = st.integers(0, 1), st.sampled_from(["7B", "8C"]), st.sampled_from("ABC")


class SharedComputer(RuleBasedStateMachine):
    """Two real windows. After every step, both send all that they think they may."""

    games_sent = 0

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.place = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory()))
        self.cleanup.enter_context(patch.dict(os.environ, COPYHEAD_HOME=str(self.place / "home")))
        self.cleanup.enter_context(patch.object(Uploader, "start"))
        self.invitations = {name: invite(self.place, name) for name in ("7B", "8C")}
        self.windows = Driver(), Driver()
        for each in self.windows:
            self.cleanup.callback(each.window.close)
        self.seated = ["Z", "Z"]  # Z never gives a nickname.
        self.nicknames = {"Z": "Player 1"}
        self.yes, self.players, self.arrived = {}, {}, set()

    def teardown(self):
        self.cleanup.close()

    def at_menu(self, window):
        (driver := self.windows[window]).go_to_menu()
        driver.window.frame([], 0.4)  # It takes up what the other window has changed.
        return driver

    @initialize(window=windows, name=classes)
    def begin(self, window, name):
        self.play(window)
        self.open_an_invitation(window, "A", name, YES)
        self.play(window)

    @rule(window=windows, pupil=pupils, name=classes, answer=st.sampled_from([YES, YES, NO, None]))
    def open_an_invitation(self, window, pupil, name, answer):
        driver = self.at_menu(window)
        open_as(driver, self.invitations[name], self.nicknames.setdefault(pupil, pupil))
        self.seated[window] = pupil
        if answer:
            driver.choose(answer)
            self.yes[pupil] = name if answer == YES else None

    @rule(window=windows)
    def play(self, window):
        (driver := self.at_menu(window)).choose("Play")
        driver.press(pygame.K_UP, pygame.K_ESCAPE)
        for file in games_folder().glob("*/*.csv"):
            self.players.setdefault(file.stem.partition("-")[2], self.seated[window])

    @rule(window=windows, pupil=st.sampled_from("ABCZ"))
    def switch(self, window, pupil):
        if pupil in self.nicknames:
            self.at_menu(window).choose("Who's playing?", self.nicknames[pupil])
            self.seated[window] = pupil

    @rule(window=windows)
    def rename(self, window):
        if (pupil := self.seated[window]) != "Z":
            (driver := self.at_menu(window)).press(pygame.K_p, pygame.K_r)
            self.nicknames[pupil] += "x"
            driver.answer(self.nicknames[pupil])

    @rule(window=windows, leaving=st.booleans(), disk_is_full=st.booleans())
    def withdraw(self, window, leaving, disk_is_full):
        if name := self.yes.get(pupil := self.seated[window]):
            (driver := self.at_menu(window)).choose("Settings", "Sharing")
            with full_disk() if disk_is_full else ExitStack():
                driver.choose(
                    f"Leave {name}" if leaving else f"Share the games of {self.nicknames[pupil]}"
                )
            self.yes[pupil] = None
            self.play(1 - window)
            self.only_what_was_agreed_is_sent()
            driver.context.saving.retry()

    @invariant()
    def only_what_was_agreed_is_sent(self):
        for each in self.windows:
            for uploader in each.context.sharing._uploaders.values():
                uploader.send_all()
        found = {(file.parent.parent.name, file.stem) for file in self.place.glob("*/Copy*/*.csv")}
        for name, game in found - self.arrived:
            assert self.yes.get(self.players[game]) == name
            SharedComputer.games_sent += 1
        self.arrived = found
        for game, pupil in self.players.items():
            assert not self.yes.get(pupil) or (self.yes[pupil], game) in found


def test_any_sequence_in_two_windows_sends_just_what_its_own_player_agreed_to():
    run_state_machine_as_test(
        SharedComputer, settings=settings(max_examples=15, stateful_step_count=40)
    )
    assert SharedComputer.games_sent > 5


def test_the_question_names_the_class_and_enter_twice_does_not_answer_it(person, google, tmp_path):
    Invitation("7B", SCRIPT_LINK, "20x20", "Fast").save(path := tmp_path / "7B.copyhead")
    open_as(person, path, "Ada")
    person.press(pygame.K_RETURN, pygame.K_RETURN, pygame.K_SPACE)
    assert isinstance(person.screen, Consent) and SCRIPT_LINK in person.screen.detail
    assert person.screen.title == "Ada, share your games with 7B?"
    person.choose(NO)
    assert person.screen.title == "Your games stay on this computer"
    later = Preferences()
    assert (later.people.present.name, later.options[BOARD], later.consents.destinations()) == (
        "Ada",
        "16x16",
        {},
    )
    assert google.requests == []


@pytest.mark.parametrize(
    ("answer", "games"), [("No, someone else did", 0), ("Yes, that was me", 2)]
)
def test_unnamed_games_go_only_to_one_who_claims_them(person, tmp_path, answer, games):
    person.give_games(2)
    person.drop(invite(tmp_path, "7B"))
    person.answer("Bo")
    person.choose(answer, YES)
    person.wait_until(lambda: person.context.sharing.counts == f"{games} sent · 0 waiting")
    person.go_to_menu()
    person.choose("Class", "You are in 7B", "Leave 7B")
    assert (
        len([*tmp_path.glob("7B/*/*.csv")]) == games and Preferences().consents.destinations() == {}
    )


def test_a_yes_that_cannot_be_saved_is_a_no_and_says_so(person, tmp_path):
    open_as(person, invite(tmp_path, "7B"), "Ada")
    with full_disk():
        person.choose(YES)
    assert "not sent" in person.screen.detail
    person.window.frame([], 4)
    assert (
        Preferences().people.present.membership.class_name == "7B"
        and not Preferences().consents.destinations()
    )


def test_a_folder_is_known_by_its_mark_and_not_by_what_lies_in_it(person, tmp_path):
    first, second = invite(tmp_path, "7B"), invite(tmp_path, "8C")

    def joined_folder():
        [destination] = person.context.consents.destinations().values()
        return Path(destination.link.removeprefix("folder:"))

    stray = shutil.copy(second, first.parent)
    open_as(person, stray, "Ada")
    person.choose(YES)
    assert joined_folder() == second.parent

    synced = second.parent.rename(tmp_path / "OneDrive")
    open_as(person, synced / second.name, "Ada")
    person.choose(YES)
    assert joined_folder() == synced

    open_as(person, stray, "Ada")
    person.choose(YES, "Find it")
    person.click_button("Type a path")
    person.answer(str(first.parent))
    person.choose("Use this folder")
    assert person.screen.title == "That folder is another class's" and joined_folder() == synced


def test_settings_of_format_1_keep_only_the_yeses_that_were_in_force(home):
    link, earlier = SHEET_LINK, SCRIPT_LINK
    consents = {
        "teacher": {},
        "agreed": {link: True, f"class:7: B:{link}": True},
        "declined_later": {link: True, f"class:7: B:{link}": False},
        "withdrew": {link: False, f"class:7: B:{link}": True},
        "other_class": {earlier: True, f"class:8C:{earlier}": True},
        "by_hand": {"class:9D:": True},
    }
    people = {name: {"name": name, "consents": answers} for name, answers in consents.items()}
    home.mkdir()
    stored = {"format_version": 1, "upload_link": link, "upload_key": "k.json", "people": people}
    settings_path().write_text(json.dumps(stored))
    for _ in "as stored", "as saved again":
        preferences = Preferences()
        assert preferences.consents.destinations() == {"agreed": chosen_destination(None, None)}
        names = [each.membership.class_name for each in preferences.people.everyone]
        assert names == ["", "7: B", "", "", "", "9D"] and chosen_destination(None, None).key
        preferences.options.step(SOUND)
    assert "upload_link" not in settings_path().read_text()


def test_a_yes_does_not_pass_to_the_next_class_in_the_same_folder(person, tmp_path):
    person.give_games(1)
    person.drop(invitation := invite(tmp_path, "7B"))
    person.answer("Ann")
    person.choose("Yes, that was me", YES)
    person.wait_until(lambda: person.context.sharing.counts == "1 sent · 0 waiting")
    shutil.rmtree((shared := invitation.parent) / folder.GAMES)
    folder.prepare(shared)
    Gathering(next_class := Classroom.create("8C", way=FOLDER, folder=str(shared))).collect()
    person.give_games(1)
    person.context.sharing.wake()
    person.wait_until(lambda: "another class's now" in person.context.sharing.problem)
    assert not [*shared.glob("*/*.csv")]
    next_class.invitation.save(invitation)
    open_as(person, invitation, "Ann")
    person.choose(YES)
    person.wait_until(lambda: len([*shared.glob("*/*.csv")]) == 2)


def store_format_1(home, consents):
    home.mkdir()
    people = {"ann": {"name": "Ann", "consents": consents}}
    stored = {"format_version": 1, "upload_link": SCRIPT_LINK, "people": people}
    settings_path().write_text(json.dumps(stored))


def test_a_no_on_a_full_disk_just_after_upgrading_is_kept(home):
    store_format_1(home, {SCRIPT_LINK: True})
    with full_disk():
        Preferences().consents.set_membership("ann", Membership())
    assert Preferences().consents.destinations() == {}


def test_of_two_old_yeses_neither_is_kept_and_the_person_is_told_once(home):
    store_format_1(home, {SCRIPT_LINK: True, SHEET_LINK: True})
    told = []
    for _ in range(2):
        driver = Driver()
        told.append("no longer sent" in driver.context.notices.text)
        assert not driver.context.sharing.is_on
        driver.window.close()
    assert told == [True, False]


def test_an_unsaved_game_does_not_bring_back_a_deleted_person(person):
    with full_disk():
        person.choose("Play")
        person.press(pygame.K_UP, pygame.K_ESCAPE)
    assert person.context.saving.recorder.unsaved
    Preferences().people.forget(person.context.people.present.player_id)
    person.context.saving.retry()
    assert not [*games_folder().glob("*/*.csv")]


def test_the_window_can_draw_while_another_thread_joins_a_class(person, tmp_path, monkeypatch):
    sharing, seen, begin = person.context.sharing, [], Uploader.__init__

    def begin_while_the_window_looks(*arguments):
        seen.append((sharing.news(), sharing.problem))
        begin(*arguments)

    monkeypatch.setattr(Uploader, "__init__", begin_while_the_window_looks)
    open_as(person, invite(tmp_path, "7B"), "Ada")
    person.choose(YES)
    assert seen == [("", "")] and sharing.is_on


def test_a_change_from_one_thread_outlasts_a_save_by_another(monkeypatch):
    options, save = Preferences().options, store.write_json
    other = Thread(target=options.set, args=(BOARD, "10x10"))

    def save_as_the_other_thread_begins(*arguments, **keywords):
        if other.ident is None:
            other.start()
            other.join(0.2)
        save(*arguments, **keywords)

    monkeypatch.setattr(store, "write_json", save_as_the_other_thread_begins)
    options.set(SOUND, False)
    other.join()
    assert (Preferences().options[BOARD], Preferences().options[SOUND]) == ("10x10", False)
