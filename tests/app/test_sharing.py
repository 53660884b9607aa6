import time

import pygame
import pytest
from pygame import K_ESCAPE, K_RETURN, K_UP

from app.screens.play.play import Play
from data.sharing import destination
from data.sharing.memberships import Membership
from tests.driver import Driver, Preferences, recorded
from tests.fake_google import SCRIPT_LINK, SHEET_LINK, write_key

YES, NO = "Yes, share my games", "No, keep them on this computer"


@pytest.fixture
def linked(google, person, tmp_path, monkeypatch):
    """The build has a link of its own."""
    monkeypatch.setattr(destination, "BAKED_LINK", tmp_path / "link.txt")
    destination.BAKED_LINK.write_text(SCRIPT_LINK)
    return person


def set_link(person, link):
    person.choose("Settings", "Sharing", "Link")
    person.answer(link)


def counts(person):
    return person.context.sharing.counts


def test_nothing_leaves_until_the_person_agrees_nor_after_they_withdraw(google, linked):
    linked.give_games(2)
    linked.choose("Play")
    assert SCRIPT_LINK in linked.screen.detail and linked.titles() == [NO, YES]
    linked.choose(NO)
    linked.press(K_UP, K_ESCAPE)
    linked.choose("Play")
    assert isinstance(linked.screen, Play)
    linked.press(K_ESCAPE)
    time.sleep(0.3)
    assert google.requests == []

    linked.choose("Settings", "Sharing", "Share the games of Player 1", YES)
    linked.wait_until(lambda: counts(linked) == "3 sent · 0 waiting")
    linked.choose("Share the games of Player 1")
    linked.press(K_ESCAPE, K_ESCAPE)
    linked.choose("Play")
    linked.press(K_UP, K_ESCAPE)
    time.sleep(0.3)
    assert (len(recorded()), len(google.rows[1:])) == (4, 3)


def test_consent_is_for_one_person_and_one_link(google, linked):
    linked.choose("Play", YES)
    linked.press(K_UP, K_ESCAPE)
    linked.wait_until(lambda: counts(linked) == "1 sent · 0 waiting")
    first = linked.context.people.present.player_id
    linked.context.people.add("Bo")
    linked.choose("Play")
    assert linked.screen.title == "Bo, share your games?"
    linked.press(K_ESCAPE)
    linked.context.people.switch_to(first)
    set_link(linked, SCRIPT_LINK.replace("collector", "another"))
    assert "Either answer ends your sharing with your old link" in linked.screen.detail
    linked.choose(NO)
    time.sleep(0.3)
    assert not linked.context.sharing.is_on and len(google.requests) == 2


@pytest.mark.parametrize(("first", "second", "sent"), [(YES, NO, "Player 1"), (NO, YES, "Bo")])
def test_of_two_who_race_each_answers_for_their_own_game(google, linked, first, second, sent):
    linked.choose("Race", first, "Two people", "Someone new")
    linked.type("Bo")
    linked.press(K_RETURN)
    assert linked.screen.title == "Bo, share your games?"
    linked.choose(second)
    linked.press(pygame.K_w, K_UP, K_ESCAPE)
    linked.wait_until(lambda: google.rows[1:])
    time.sleep(0.3)
    assert len(recorded()) == 2 and [row[1] for row in google.rows[1:]] == [sent]


def test_withdrawing_in_another_window_counts_too(linked):
    linked.choose("Play", YES)
    [(player_id, place)] = linked.context.consents.destinations().items()
    assert linked.context.consents.consenting(place)
    Preferences().consents.set_membership(player_id, Membership())
    assert not linked.context.consents.consenting(place)


def test_a_key_is_used_where_it_lies_and_a_failure_is_shown(google, person, tmp_path, home):
    google.role = None
    person.give_games(1)
    set_link(person, "example.com")
    assert "neither a collector's link" in person.screen.problem
    person.answer(f"{SHEET_LINK}/edit?usp=sharing")
    person.choose(NO, "Key file")
    person.type(str(write_key(tmp_path / "key.json")))
    person.press(K_RETURN)
    person.choose("Share the games of Player 1", YES)
    person.wait_until(lambda: "the sheet is not shared" in person.context.notices.text)
    assert counts(person) == "0 sent · 1 waiting"
    assert not any(b"PRIVATE" in file.read_bytes() for file in home.rglob("*.*"))


def test_a_baked_link_is_offered_and_quitting_does_not_wait_for_google(
    google, tmp_path, monkeypatch
):
    monkeypatch.setattr(destination, "BAKED_LINK", tmp_path / "link.txt")
    destination.BAKED_LINK.write_text(SCRIPT_LINK)
    google.next_faults, google.hang_seconds = ["hang"], 3
    first = Driver()
    first.choose("Play", YES)
    first.press(K_UP, K_ESCAPE)
    first.wait_until(lambda: google.faults_seen["hang"])
    first.window.close()
    assert google.rows == [] and first.window.screens == []
    second = Driver()
    second.wait_until(lambda: counts(second) == "1 sent · 0 waiting")
    second.choose("Settings", "Sharing", "Remove the link")
    second.window.close()
    assert Preferences().consents.destinations() == {}
