"""The first five minutes, the ladder, the daily board and progress."""

import random
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pygame
import pytest
from pygame import K_ESCAPE, K_RETURN, K_SPACE, K_TAB, K_UP

from app.screens.menu import Menu
from app.screens.play.play import Play
from app.screens.race import daily as daily_screen
from app.services import daily
from app.services.ladder import Ladder
from app.services.own_clones import TWIN
from app.services.progress import Progress
from app.services.roster import Listed
from app.services.settings.options import BOARD, RACE_SECONDS, RECORDING
from app.services.settings.person import Person
from data.games import HUMAN, Game, Identity
from data.summaries import Summary
from models.arena import play
from models.catalog import find_player
from snake_engine.boards import Boards
from snake_engine.rules import Rules
from tests.driver import Driver, Preferences, recorded
from tests.helpers import DOWN, LEFT, RIGHT, UP

DAY = date(2027, 1, 4)


@pytest.fixture
def newcomer(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)
    newcomer = Driver(newcomer=True)
    yield newcomer
    newcomer.window.close()


@pytest.fixture
def cards(monkeypatch):
    """Every card that is drawn over a board."""
    from app.screens.play import live

    drawn, draw = [], live.draw_banner
    monkeypatch.setattr(live, "draw_banner", lambda *all: drawn.append(all[-1]) or draw(*all))
    return drawn


def test_enter_alone_leads_from_the_first_launch_to_racing_ones_twin(newcomer, cards):
    newcomer.press(K_RETURN)
    newcomer.type("Ada")
    newcomer.press(K_RETURN)
    newcomer.settle()
    newcomer.steer_to(6)
    newcomer.crash()
    lacking = 500 - (newcomer.screen.match.moves - 5)
    assert cards[-1].footer.startswith(f"{lacking} more moves") and not cards[-1].offer
    newcomer.press(K_RETURN)
    newcomer.steer_to(40)
    newcomer.crash()
    assert cards[-1].offer == "Meet your twin (Enter)"
    for _ in "to the twin", "to the race":
        newcomer.press(K_RETURN)
        newcomer.settle()
    assert [each.name for each in newcomer.screen.controllers] == ["Ada", "Ada's twin"]
    assert {game.identity.player for game in recorded()} == {"Ada"}
    assert [each.role for each in Preferences().people.present.clonings] == ["clone", "twin"]

    newcomer.go_to_menu()
    newcomer.wait_until(lambda: newcomer.select("Clone me").subtitle == "Coach your clone")
    newcomer.choose("Race")
    newcomer.select("Ada's twin")
    strengths = [rung.strength for rung in newcomer.screen.rungs[:-1]]
    assert len(strengths) == 9 and strengths == sorted(strengths)
    newcomer.press(K_TAB)
    newcomer.wait_until(lambda: newcomer.screen.rungs[0].strength)
    assert newcomer.form.items[newcomer.form.index].title == "Ada's twin"


def test_the_nickname_can_be_skipped_and_is_not_asked_for_again(newcomer):
    newcomer.press(K_RETURN, K_RETURN)
    assert "Skip" in newcomer.offers()
    newcomer.press(K_ESCAPE)
    newcomer.settle()
    assert isinstance(newcomer.screen, Play)
    later = Driver(newcomer=True)
    later.choose("Play")
    assert isinstance(later.screen, Play) and later.context.people.present.name == "Player 1"
    later.window.close()


@pytest.mark.parametrize(
    "way", [["Clone me"], ["Replays"], ["Replays", "My progress"], ["Train", "Start training"]]
)
def test_a_screen_that_needs_games_offers_to_play(person, way):
    person.choose(*way, "Play")
    assert [type(screen) for screen in person.window.screens] == [Menu, Play]


def test_with_recording_off_the_card_promises_no_clone(person, cards):
    person.context.options.set(RECORDING, False)
    person.choose("Play")
    person.steer_to(15)
    person.crash()
    assert cards[-1].footer.startswith("Recording is off") and not cards[-1].offer
    person.press(K_ESCAPE)
    person.choose("Clone me", "Turn recording on, and play")
    assert isinstance(person.screen, Play) and Preferences().options[RECORDING]


@pytest.mark.parametrize("seconds", [60, 0])
def test_each_level_eats_more_than_the_last(person, seconds):
    person.context.options.set(RACE_SECONDS, seconds)
    ladder = Ladder.chosen(person.context.options, person.context.roster)
    *scripted, top = (find_player(level.key) for level in ladder.levels)
    means = [play(each, ladder.rules, np.arange(300)).mean_score for each in scripted]
    means.append(play(top, ladder.rules, np.arange(40 if seconds else 2)).mean_score)
    assert len(means) == 8 and means[0] < 8 and all(np.diff(means) > 1)


def test_a_win_offers_the_next_level_by_a_click_on_its_card(person):
    person.context.options.set(RACE_SECONDS, 30)
    person.choose("Race", "Level 1: Sleepy")
    person.steer_to(999)
    person.crash()
    person.click(person.screen._offer_area.center)
    person.settle()
    assert person.screen.controllers[1].name == "Drowsy"
    person.press(K_ESCAPE, K_ESCAPE)
    person.choose("Race")
    assert person.form.items[person.form.index].title == "Level 2: Drowsy"


def test_with_no_clock_the_rest_is_fast_forwarded_once_you_are_out(person):
    person.context.options.set(RACE_SECONDS, 0)
    person.context.options.set(BOARD, "10x10")
    person.choose("Race", "Level 8: DQN")
    person.press(K_UP)
    frames = 0
    while not person.screen.over:
        person.window.frame([], 1 / 60)
        frames += 1
    dqn = person.screen.controllers[1].match
    assert dqn.score == 97 and frames < dqn.moves * 60 / 8 / 5


def test_a_race_is_won_as_soon_as_a_rival_that_is_out_has_been_passed(person):
    person.context.options.set(RACE_SECONDS, 0)
    person.choose("Race", "Any AI", "Against Random")
    mine, theirs = (each.match for each in person.screen.controllers)
    while not (theirs.over and mine.score > theirs.score):
        assert Preferences().people.present.beaten_untimed == []
        person.steer_to(mine.score + 1)
    person.press(K_ESCAPE)
    assert Preferences().people.present.beaten_untimed == ["random"]


def test_a_dates_board_never_changes():
    deals = [daily.TODAYS_BOARD.deal(DAY + timedelta(days)) for days in range(3)]
    foods = [Boards.start(rules, [seed]).state[["food_x", "food_y"]] for rules, seed in deals]
    assert [food[0].tolist() for food in foods] == [(4, 12), (11, 1), (7, 4)]


@pytest.mark.parametrize(
    ("days_ago", "streak"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 1, 3], 2), ([2, 3], 0)]
)
def test_a_streak_stands_until_a_day_is_missed(days_ago, streak):
    scores = {str(DAY - timedelta(days)): 0 for days in days_ago}
    assert (
        daily.TODAYS_BOARD.streak(Person.from_entry("p", {"daily_scores": scores}), DAY) == streak
    )


def test_the_daily_board_keeps_its_rules_a_ghost_and_a_line_to_copy(person, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "put_text", (copied := []).append)
    person.press(K_TAB)
    person.pick_board("Pillars")
    person.choose("Race", "Today's board")
    assert (person.screen.match.rules.size, person.screen.speed) == ("16x16", 8)
    assert person.screen.ghost is None
    person.steer_to(3)
    person.crash()
    [best] = recorded()
    person.press(K_SPACE, K_UP, K_ESCAPE)
    person.choose("Today's board")
    person.press(pygame.K_DOWN)
    person.wait_moves(4)
    assert person.screen.ghost.head == best.steps[["head_x", "head_y"]][5].tolist()
    person.wait_until(lambda: "Copy my result" in person.offers())
    person.press(pygame.K_c, K_ESCAPE)
    assert copied[0].startswith(f"Copyhead, {date.today()}: {best.score} apples")
    assert person.select("Today's board").note == f"daily best {best.score}"
    person.press(K_ESCAPE)
    person.choose("Replays")
    assert person.form.items[1].subtitle.startswith("Daily · Normal · 16x16")


def test_midnight_brings_the_next_board(person, monkeypatch):
    class Tomorrow(date):
        today = staticmethod(lambda: date.today() + timedelta(1))

    person.choose("Race", "Today's board")
    person.press(K_UP)
    monkeypatch.setattr(daily_screen, "date", Tomorrow)
    person.crash()
    for key in K_SPACE, K_UP:
        person.press(key)
        person.settle()
    person.crash()
    assert daily.TODAYS_BOARD.streak(Preferences().people.present, Tomorrow.today()) == 2
    days = date.today(), Tomorrow.today()
    ghosts = [
        daily.TODAYS_BOARD.best_run(person.context.people.present.player_id, day) for day in days
    ]
    assert len({ghost.identity.game_id for ghost in ghosts}) == 2


def test_a_best_score_stands_for_the_slowest_speed_of_its_game(person):
    person.choose("Play")
    person.steer_to(2)
    person.press(K_TAB, K_TAB)
    person.wait_moves(1)
    score = person.screen.match.score
    person.press(K_ESCAPE)
    assert Preferences().people.present.best_scores == {"16x16 Normal": score}
    assert person.select("Play").note == ""


def test_a_best_score_from_before_speeds_were_kept_is_still_shown(person, cards):
    people = {person.context.people.present.player_id: {"name": "Zoë", "best_scores": {"16x16": 7}}}
    person.context.store.change(lambda stored: stored.update(people=people))
    person.press(K_TAB)
    assert person.select("Play").note == "earlier best 7"
    person.choose("Play")
    person.steer_to(1)
    person.crash()
    assert cards[-1].detail.endswith("Your best, at an unknown speed, is 7.")
    person.press(K_ESCAPE)
    assert person.select("Play").note.endswith("· earlier 7")
    person.choose("Replays", "My progress")
    assert person.screen.heading()[1].endswith("at an unknown speed, 7")


def progress_of(*games):
    played = (Game.from_actions(Identity(source=HUMAN), Rules(), 0, np.array(g)) for g in games)
    return Progress([*map(Summary.of, played)], "16x16")


def test_the_sentences_and_the_heat_map_count_the_crashes():
    top, swerve = [UP] * 9, [RIGHT] * 7 + [DOWN, RIGHT]
    progress = progress_of(top, top, swerve, [DOWN, LEFT])
    assert progress.crash_cells == {(8, 0): 2, (15, 9): 1} and len(progress.scores) == 3
    assert progress.observations == [
        "You hit a wall in 3 of 3 crashes, 2 of them the top one.",
        "Your last move was straight on in 2 of the 3.",
    ]
    tied = progress_of(top, top, swerve, swerve)
    assert tied.observations[0] == "You hit a wall in 4 of 4 crashes."


def test_the_top_ten_are_the_best_on_that_board_and_replay(person):
    games = person.give_games(12, "10x10")
    person.context.saving.recorder.record(
        replace(games[0], identity=replace(games[0].identity, game_id="g9"), rules=Rules(12, 12))
    )
    person.context.options.set(BOARD, "10x10")
    person.choose("Replays", "My progress")
    scores = sorted((game.score for game in games), reverse=True)
    assert [*map(int, person.titles())] == scores[:10]
    person.press(K_RETURN)
    person.settle()
    assert person.screen.game.score == scores[0]


def test_the_daily_line_calls_a_twin_a_twin(person, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "put_text", (copied := []).append)
    person.context.scores.note_daily(
        person.context.people.present.player_id, "daily_scores", date.today(), 9
    )
    twin = Listed("a.onnx", "Ada-twin", path=Path("a.onnx"), role=TWIN)
    monkeypatch.setattr(daily.Challenge, "results_on", lambda self, day, rivals: {twin: 3})
    person.choose("Race", "Today's board")
    person.wait_until(lambda: "Copy my result" in person.offers())
    person.press(pygame.K_c)
    assert "up to my own twin" in copied[0]
