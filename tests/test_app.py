import errno
import os
import random
import shutil
import time

import pygame
import pytest
from PIL import Image
from pygame import K_DOWN, K_ESCAPE, K_LEFT, K_RETURN, K_RIGHT, K_SPACE, K_TAB, K_UP

from app import gif, theme
from app.preferences import SPEEDS, Preferences
from app.screens.loading import Loading
from app.screens.menu import Menu
from app.screens.play import Play
from app.screens.watch import Watch
from app.steering import DIRECTION_KEYS
from app.window import Window
from data.home import games_folder, models_folder
from data.reading import read_games
from models.catalog import SHIPPED
from models.scripted import Greedy
from snake_engine.rules import Result
from tests.helpers import DOWN, LEFT, RIGHT, UP
from training.imitation.__main__ import main as imitation

KEY_FOR = {direction: key for key, direction in DIRECTION_KEYS.items()}


class Person:
    """Drives the real window with events and a pretend clock."""

    def __init__(self):
        self.window = Window()
        self.window.frame([], 0)

    @property
    def screen(self):
        return self.window.screens[-1]

    def send(self, kind, **details):
        self.window.frame([pygame.Event(kind, **details)], 0)

    def press(self, *keys):
        for key in keys:
            self.send(pygame.KEYDOWN, key=key)

    def wait_moves(self, moves):
        for _ in range(moves):
            self.window.frame([], 1.001 / SPEEDS["Normal"])

    def wait_until(self, condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            self.window.frame([], 0.1)
            time.sleep(0.005)

    def choose(self, title):
        self.wait_until(lambda: title in [entry.title for entry in self.screen.entries()])
        while self.screen.entries()[self.screen.selected].title != title:
            self.press(K_DOWN)
        self.press(K_RETURN)
        self.wait_until(lambda: not isinstance(self.screen, Loading) or self.screen.problem)


@pytest.fixture
def person(monkeypatch):
    monkeypatch.setattr("secrets.randbits", random.Random(0).getrandbits)  # Fixes the food.
    person = Person()
    yield person
    person.window.close()


@pytest.fixture
def playing(person):
    person.choose("Play")
    return person


def recorded():
    return read_games([games_folder()]).games if games_folder().exists() else []


def test_the_game_waits_for_the_first_key_and_an_unstarted_one_is_not_recorded(playing):
    playing.wait_moves(30)
    playing.press(K_LEFT, K_SPACE)
    assert playing.screen.match.moves == 0
    playing.press(K_ESCAPE)
    assert isinstance(playing.screen, Menu) and recorded() == []


def test_three_quick_turns_are_all_made_and_reversals_ignored(playing):
    playing.press(K_RIGHT, K_LEFT, K_UP, K_UP, K_DOWN, pygame.K_a, K_RIGHT, pygame.K_w, K_RIGHT)
    playing.wait_moves(20)
    [game] = recorded()
    assert game.steps["action"].tolist() == [RIGHT, UP, LEFT] + [UP] * 8
    assert game.steps[["head_x", "head_y"]][0].tolist() == (8, 8)
    assert (game.steps["head_y"][-1], game.steps["result"][-1]) == (0, Result.WALL)
    assert game.identity.source == "human"


def test_a_person_never_starves(playing):
    playing.screen.match.state["hunger"] = 511
    playing.screen.match.state["food_y"] = 15
    playing.press(K_UP)
    playing.wait_moves(2)
    assert playing.screen.match.state["hunger"] == 514


def test_pausing_by_key_and_by_losing_focus(playing):
    playing.press(K_UP, K_SPACE)
    playing.wait_moves(5)
    playing.press(K_SPACE)
    playing.wait_moves(1)
    playing.send(pygame.WINDOWFOCUSLOST)
    playing.wait_moves(5)
    assert playing.screen.match.moves == 2
    playing.press(K_LEFT)
    playing.wait_moves(1)
    assert playing.screen.match.state["heading"] == LEFT


def test_a_stall_makes_one_move_not_many(playing):
    playing.press(K_DOWN)
    playing.window.frame([], 5.0)
    playing.window.frame([], 1 / 60)
    assert playing.screen.match.moves == 2


def test_games_left_by_restart_menu_or_closing_are_each_recorded_once(playing):
    playing.press(K_UP, pygame.K_r, K_DOWN, K_ESCAPE)
    playing.choose("Play")
    playing.press(K_RIGHT)
    playing.send(pygame.QUIT)
    games = recorded()
    assert sorted(game.steps["action"].tolist() for game in games) == [[UP], [RIGHT], [DOWN]]
    assert {game.ending for game in games} == {"unfinished"}


def test_a_full_disk_shows_a_notice_and_play_goes_on(playing, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def banner():
        return playing.window.window.get_surface().get_at((2, 2))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        playing.press(K_TAB, K_UP)
        playing.wait_moves(10)
        assert playing.window.context.warning == "1 game not saved: No space left on device"
        assert banner() == theme.WARNING
        playing.press(K_SPACE, K_DOWN)
    playing.wait_moves(10)
    assert len(recorded()) == 2 and banner() == theme.BACKGROUND
    assert Preferences().speed == "Fast"


def test_keys_to_table_to_forest_to_menu(playing, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda _: 1)
    playing.press(pygame.K_r)
    match = playing.screen.match
    while match.score < 12:
        moves = match.moves
        playing.press(KEY_FOR[Greedy().act(match.boards)[0]])
        playing.wait_moves(int(match.moves == moves))
    playing.press(K_ESCAPE)
    assert Preferences().best_score == 12
    imitation(["--games=10"])
    playing.choose("AI: rf-1")
    playing.wait_until(lambda: playing.screen.match.score >= 1)
    playing.press(K_ESCAPE)
    assert playing.screen.entries()[-1].subtitle == "Taught by 1 human game (Player 1)"
    assert len(recorded()) == 1


@pytest.mark.parametrize("title", ["AI: DQN", "AI: CNN", "AI: Random forest"])
def test_an_ai_can_be_watched_move_by_move_or_to_the_end(person, title):
    person.choose(title)
    assert isinstance(person.screen, Watch)
    person.press(pygame.K_r, K_RIGHT, K_RIGHT)
    person.wait_moves(5)
    assert person.screen.match.moves == 2
    person.press(K_SPACE, *[K_UP] * 10)
    person.wait_until(lambda: person.screen.match.over)
    assert recorded() == []


def test_a_broken_model_is_explained_and_the_menu_survives(person):
    models_folder().mkdir()
    (models_folder() / "broken.onnx").write_bytes(SHIPPED["dqn"].read_bytes()[:1000])
    person.choose("AI: broken")
    assert "cut short" in person.screen.problem
    person.press(K_ESCAPE)
    person.choose("Play")
    assert isinstance(person.screen, Play)


def test_speed_and_board_are_remembered_and_the_mouse_starts_a_game(person):
    person.press(K_TAB, pygame.K_b)
    person.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(400, 220))
    person.wait_until(lambda: isinstance(person.screen, Play))
    assert person.screen.match.rules.size == "20x20"
    assert (Preferences().speed, Preferences().board) == ("Fast", "20x20")


def test_random_keys_clicks_and_resizes_leave_only_sound_games(playing):
    rng = random.Random(0)
    models_folder().mkdir()
    for number in range(12):
        shutil.copy(SHIPPED["dqn"], models_folder() / f"{'蛇 Zoë ' * number}{number}.onnx")
    keys = [*DIRECTION_KEYS, K_RETURN, K_ESCAPE, K_SPACE, K_TAB, pygame.K_r, pygame.K_b]
    for _ in range(600):
        width, height = playing.window.window.size
        if rng.random() < 0.02:
            playing.window.window.size = rng.randint(480, 1000), rng.randint(440, 800)
        elif rng.random() < 0.15:
            spot = rng.randrange(width), rng.randrange(height - 70)
            playing.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=spot)
        else:
            playing.press(rng.choice(keys))
        playing.window.frame([], rng.random() / 4)
    reading = read_games([games_folder()])
    assert reading.games and not reading.damaged


def test_a_gif_shows_the_game_from_start_to_finish(tmp_path, capsys):
    gif.main(["cycle", "--board=6x6", "--frames=30", "--size=180", f"--out={tmp_path / 'a.gif'}"])
    assert "score 33" in capsys.readouterr().out
    with Image.open(tmp_path / "a.gif") as image:
        assert (image.n_frames, image.width) == (30, 180)
        corner_cell = 15, image.height - 15
        assert image.convert("RGB").getpixel(corner_cell)[2] < 100
        image.seek(29)
        assert image.convert("RGB").getpixel(corner_cell)[2] > 180
