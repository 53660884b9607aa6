"""What the window shows: characters, moments, buttons, and text that can be read."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations

import numpy as np
import pygame
import pytest
from pygame import K_ESCAPE

from app.drawing import theme
from app.drawing.board_view import draw_board
from app.drawing.characters import FACES
from app.drawing.snake_view import draw_portrait
from app.drawing.text import write
from app.play.moments import Moment
from app.screens.common.screen import Screen
from app.services.earning import still_to_earn
from app.services.looks import COLOURS, PATTERNS, Look
from app.services.own_clones import ROLES
from app.services.settings.options import BOARD, CALM, SPEED
from data.games import RESCUE
from data.mazes import keep_maze
from data.recorder import Recorder
from models.catalog import SHIPPED
from models.scripted import Greedy
from snake_engine.mazes.choosing import with_maze
from snake_engine.mazes.layout import code_of
from snake_engine.rules import Rules
from tests.driver import KEY_FOR, Preferences
from tests.helpers import as_if_played
from tests.legibility import faults_in
from tests.training.test_coaching import Straight, steered
from training.imitation.coaching import Trouble

LONG_NAME = "Maximiliana Wolkenstein W"[:24]


def pixels_of(look):
    (surface := pygame.Surface((76, 55))).fill(theme.PANEL)
    draw_portrait(surface, surface.get_rect(), look)
    return pygame.surfarray.array3d(surface).astype(float)


def test_everyone_has_a_face_and_no_two_snakes_look_alike_without_colour(person):
    names = [
        *SHIPPED,
        *(each.key for each in person.context.roster.everyone),
        *(role.name for role in ROLES),
    ]
    assert set(names) == set(FACES)
    theme.use("Colour-safe")
    for looks in (
        [Look(face=face) for face in ("", *FACES)],
        [Look(pattern=pattern) for pattern in PATTERNS],
        [Look(colour) for colour in (*COLOURS, "rival")],
    ):
        greys = {look: pixels_of(look) @ [0.3, 0.59, 0.11] for look in looks}
        for first, second in combinations(looks, 2):
            assert np.count_nonzero(abs(greys[first] - greys[second]) > 12) > 40, (first, second)


def test_a_look_is_kept_and_some_must_be_earned(person):
    person.choose("Settings", "My snake", "Pink", "Diamonds")
    assert "Beat level 4" in person.context.notices.text
    assert Preferences().people.present.look == Look("pink")
    scores, player_id = person.context.scores, person.context.people.present.player_id
    scores.note_victory(player_id, "keen", timed=True)
    for day in 0, 1, 3:
        scores.note_daily(player_id, "daily_scores", date(2020, 1, 1) + timedelta(day), 0)
    assert [*still_to_earn(person.context.people.present)] == ["stars", "red"]
    scores.note_daily(player_id, "daily_scores", date(2020, 1, 3), 0)
    person.press(K_ESCAPE)
    person.choose("My snake", "Diamonds", "Red")
    person.go_to_menu()
    person.choose("Play")
    assert person.screen.controllers[0].look == Look("red", "diamonds")


def test_only_a_rescue_that_got_out_earns_the_stars(person):
    present, [game] = person.context.people.present, as_if_played(1, "10x10")
    identity = replace(game.identity, player_id=present.player_id, source=RESCUE)
    trouble = Trouble.of(Straight(), Rules(), 1)
    for coach, is_earned in (Straight(), False), (Greedy(), True):
        actions = steered(coach, trouble).steps["action"][trouble.takeover :].tolist()
        Recorder().record(trouble.rescue(replace(identity, game_id=coach.name), actions))
        assert ("stars" not in still_to_earn(present)) == is_earned


def test_a_near_miss_and_a_new_best_are_seen_and_heard(person):
    heard, people = [], person.context.people
    person.context.sound = heard.append
    person.context.scores.note_score(
        people.present.player_id, "16x16", person.context.options[SPEED], 1
    )
    person.choose("Play")
    person.steer_to(2)
    match = person.screen.match
    assert match.moment is heard[-1] is Moment.NEW_BEST
    person.press(pygame.K_r, pygame.K_RIGHT)
    match = person.screen.match
    match.state["food_x"] = match.state["food_y"] = 0
    person.wait_moves(6)
    assert match.head[0] == 15 and not match.moment
    person.press(KEY_FOR[0])
    person.wait_moves(1)
    assert match.moment is Moment.NEAR_MISS and Moment.NEAR_MISS in heard[-2:]


@pytest.mark.parametrize("is_calm", [False, True])
def test_a_winner_stays_in_colour_and_confetti_can_be_turned_off(person, is_calm):
    person.context.options.set(CALM, is_calm)
    person.choose("Race", "Level 1: Sleepy")
    person.steer_to(8)
    person.crash()
    race, pictures = person.screen, []
    match = race.controllers[0].match
    assert race.verdict().title == "You beat level 1!" and match.result.ending != "unfinished"
    for match.since_moment in 1.0, 1.2:
        draw_board(surface := pygame.Surface((320, 320)), surface.get_rect(), match)
        pictures.append(pygame.image.tobytes(surface, "RGB"))
    assert pygame.mask.from_threshold(surface, theme.OWN_SKIN[0], (9, 9, 9)).count() > 50
    assert (pictures[0] == pictures[1]) == is_calm


def test_buttons_behind_more_keep_their_keys(person):
    person.give_games(1)
    person.choose("Replays")
    person.press(pygame.K_END, pygame.K_RETURN)
    person.settle()
    replay, (shown, hidden) = person.screen, person.window.buttons()
    assert [each.text for each in shown[4:]] == ["More", "Back"] and hidden[-1].text == "Step"
    person.press(pygame.K_RIGHT)
    person.click_button("Step")
    assert person.screen is replay and replay.moves == 2


def test_the_menus_snake_rests_when_nobody_looks(person):
    menu = person.screen
    person.wait_until(lambda: menu._demo.done() and menu.next_step)
    assert person.select("Play").subtitle == "Start here"

    def is_moving():
        before = menu._demo.result().match.head
        person.wait_moves(3)
        return menu._demo.result().match.head != before

    assert is_moving()
    person.send(pygame.WINDOWFOCUSLOST)
    assert not is_moving()
    person.press(pygame.K_DOWN)
    assert is_moving()
    person.window.frame([], 31)
    assert not is_moving()


def test_the_check_finds_each_kind_of_fault(person):
    class Faulty(Screen):
        def draw(self, surface):
            write(surface, "dim", 20, theme.WALL, topleft=(0, 0))
            write(surface, "far too long", 20, theme.TEXT, 20, topleft=(0, 50))
            write(surface, "temperature", 20, topleft=(0, 100))
            write(surface, "on top", 20, topleft=(0, 102))

    person.window.screens.append(Faulty(person.context))
    kinds = {fault.partition(":")[0] for fault in faults_in(person.window)}
    assert kinds == {"faint", "cut", "jargon", "overlap"}


def test_every_screen_can_be_read_with_long_names(person, monkeypatch):
    """The lesson, the league, coaching and the DQN check their own screens on their way."""
    monkeypatch.setattr("app.services.comparisons.GAMES", 2)
    walls = with_maze("stones").walls
    walls[0, :2] = walls[1, :2] = True
    keep_maze(maze := Rules(maze=code_of(walls)), LONG_NAME)
    person.context.people.rename(LONG_NAME)
    person.context.people.add(LONG_NAME[::-1], to_play=False)
    person.context.options.set(BOARD, maze.board)
    person.give_games(5)
    person.checks_text = True

    def visit(*titles, keys=()):
        person.go_to_menu()
        person.choose(*titles)
        for key in keys:
            person.press(key)
            person.settle()
        person.wait_moves(2)
        person._checked.clear()
        person.check_text()

    visit("Clone me", "The figures")
    for race in "Today's board", "Level 8: Sprint DQN", f"{LONG_NAME}'s twin":
        visit("Race", race)
    person.press(pygame.K_UP)
    person.crash()
    person._checked.clear()
    person.check_text()
    visit("Race", "Two people", LONG_NAME[::-1])
    visit("Race", "Any AI")
    visit("Play")
    visit("Who's playing?", "My snake")
    visit("Settings", "Sharing")
    visit("Compare")
    visit("Class", "New class")
    visit("Replays", "My progress")
    visit("Replays", keys=[pygame.K_END, pygame.K_RETURN, pygame.K_a, pygame.K_F1])
    visit(f"AI: {LONG_NAME}'s clone", keys=[pygame.K_v])
    visit("More AIs", keys=[pygame.K_m])
    visit("AI: DQN", keys=[pygame.K_v])
    visit(keys=[pygame.K_b, pygame.K_d])
    visit("Train", "Start training", "First try")
    visit("Train", "Whose data", "Greedy (scripted)")
    visit("Train", "What it sees", "The food", "Danger", "Room", "The walls")
    visit("Train", "Start training")
    visit("Train", "Depth")
    visit("Train", "Inside the model", "Its examples")
