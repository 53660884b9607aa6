import errno
import os
import random
import shutil
from unittest.mock import Mock

import numpy as np
import pygame
import pytest
from PIL import Image
from pygame import K_DOWN, K_ESCAPE, K_LEFT, K_RETURN, K_RIGHT, K_SPACE, K_TAB, K_UP

from app.__main__ import dispatch
from app.drawing import theme
from app.play.steering import DIRECTION_KEYS
from app.screens.ais.watch import Watch
from app.screens.common.loading import Loading
from app.screens.menu import Menu
from app.screens.play.play import Play
from app.services.settings.options import BOARD, RECORDING, SOUND, SPEED
from app.widgets.scrolling import Scroller
from app.widgets.text_field import Field
from data.reading import read_games
from models.catalog import SHIPPED
from plumbing.home import exports_folder, games_folder, models_folder
from snake_engine.rules import Result
from tests.driver import Driver, Preferences, recorded
from tests.helpers import DOWN, LEFT, RIGHT, UP
from training.imitation.__main__ import main as imitation


@pytest.fixture
def playing(person):
    person.choose("Play")
    return person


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
        return playing.surface.get_at((2, 2))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        playing.press(K_TAB, K_UP)
        playing.wait_moves(10)
        assert playing.context.warning == "1 game not saved: No space left on device"
        assert banner() == theme.WARNING
        playing.press(K_SPACE, K_DOWN)
    playing.wait_moves(10)
    assert len(recorded()) == 2 and banner() == theme.BACKGROUND
    assert Preferences().options[SPEED] == "Fast"


def test_keys_to_table_to_forest_to_menu(playing):
    playing.steer_to(12)
    playing.press(K_ESCAPE)
    assert Preferences().best_score == 12
    imitation(["--games=10"])
    playing.choose("AI: Player 1's forest 1")
    playing.wait_until(lambda: playing.screen.match.score >= 1)
    playing.press(K_ESCAPE)
    assert playing.select("AI: Player 1's forest 1").subtitle == "Taught by 1 human game (Player 1)"
    assert len(recorded()) == 1


@pytest.mark.parametrize("title", ["AI: DQN", "AI: CNN", "AI: Random forest"])
def test_an_ai_can_be_watched_move_by_move_or_to_the_end(person, title):
    person.pick_board("10x10")
    person.choose(title)
    assert isinstance(person.screen, Watch)
    person.press(pygame.K_HOME, K_RIGHT, K_RIGHT, K_RIGHT, K_LEFT)
    person.wait_moves(5)
    assert person.screen.match.moves == 2
    person.press(K_SPACE, *[K_UP] * 10)
    person.wait_until(lambda: person.screen.match.over)
    person.press(K_LEFT, pygame.K_v)
    assert not person.screen.match.over and len(person.screen.thoughts()) == 3
    assert recorded() == []


def test_a_broken_model_is_explained_and_the_menu_survives(person):
    models_folder().mkdir()
    (models_folder() / "broken.onnx").write_bytes(SHIPPED["dqn"].read_bytes()[:1000])
    person.choose("AI: broken")
    assert "cut short" in person.screen.detail
    person.go_to_menu()
    person.choose("Play")
    assert isinstance(person.screen, Play)


def test_thoughts_say_how_much_worse_each_move_is_and_follow_the_scrubbing(person):
    person.choose("AI: DQN")
    person.press(pygame.K_END, *[K_LEFT] * 40)
    watch = person.screen
    values, thoughts = watch.model.outputs(watch.match.boards)[0], watch.thoughts()
    [best] = [thought for thought in thoughts if thought.highest]
    gaps = [0 if each is best else float(each.text.removesuffix(" worse")) for each in thoughts]
    assert best.text == "best" and gaps == pytest.approx(values.max() - values, abs=0.051)
    person.press(K_RIGHT)
    assert watch.match.state["heading"] == best.direction


def test_a_model_can_be_renamed_exported_and_shown(person, monkeypatch):
    monkeypatch.setattr("webbrowser.open", lambda link: opened.append(link) or True)
    models_folder().mkdir()
    opened, _ = [], shutil.copy(SHIPPED["dqn"], models_folder() / "a.onnx")
    person.select("AI: a")
    person.click(person.form.row_area(person.form.index).move(-9, 0).midright)
    person.choose("Export it", "OK", "Show it in its folder", "OK", "Rename it")
    assert (exports_folder() / "a.onnx").read_bytes() == SHIPPED["dqn"].read_bytes()
    assert opened == [models_folder().as_uri()]
    for name, problem in ("../b", "Use letters"), ("NUL", "Use letters"), ("RF", "Another player"):
        person.screen.field.value = name
        person.press(K_RETURN)
        assert person.screen.problem.startswith(problem)
    person.screen.field.value = "Zoë (best)"
    person.press(K_RETURN)
    assert [path.name for path in models_folder().iterdir()] == ["Zoë (best).onnx"]
    assert "AI: Zoë (best)" in person.titles()


def test_settings_work_by_mouse_and_by_key_and_are_remembered(person):
    person.click(person.form.row_area(7).center)
    person.click(person.form.row_area(0).center)
    person.click(person.screen.gallery.area_of(4).center)
    person.select("Speed")
    person.press(K_LEFT, K_LEFT)
    person.choose("Record my games", "Sound")
    person.click_button("Back")
    later = Preferences()
    assert [later.options[each] for each in (BOARD, SPEED, RECORDING, SOUND)] == [
        "17x15",
        "Rising",
        False,
        False,
    ]
    person.choose("Play")
    assert (person.screen.match.rules.size, person.screen.speed) == ("17x15", 5)
    person.steer_to(2)
    assert person.screen.speed == 6
    person.press(K_ESCAPE)
    assert recorded() == [] and Preferences().best_score == 2


def test_the_snake_glides_between_cells(playing):
    def nose():
        snake = pygame.mask.from_threshold(playing.surface, theme.OWN_SKIN[0], (12, 12, 12))
        return max(area.right for area in snake.get_bounding_rects() if 100 < area.top < 400)

    playing.press(K_RIGHT)
    noses = []
    for _ in range(20):
        playing.window.frame([], 1 / 60)
        noses.append(nose())
    assert all(0 < stride < 8 for stride in np.diff(noses))


def test_a_gamepad_starts_a_game_and_steers(person):
    person.send(pygame.JOYBUTTONDOWN, button=0, instance_id=0)
    person.settle()
    person.send(pygame.JOYHATMOTION, value=(0, 1), instance_id=0)
    for value in -0.2, -0.7, -0.5, -0.9:
        person.send(pygame.JOYAXISMOTION, axis=0, value=value, instance_id=0)
    person.send(pygame.JOYAXISMOTION, axis=1, value=1.0, instance_id=0)
    person.wait_moves(2)
    person.send(pygame.JOYBUTTONDOWN, button=1, instance_id=0)
    assert recorded()[0].steps["action"].tolist() == [UP, LEFT, DOWN]


def test_a_crash_sounds_unless_muted(playing):
    for heard in True, False:
        pygame.mixer.stop()
        playing.press(pygame.K_r, K_UP)
        playing.wait_until(lambda: playing.screen.over)
        assert pygame.mixer.get_busy() == heard
        playing.press(pygame.K_m)


def test_the_game_plays_without_an_audio_device(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    person = Driver()
    person.choose("Play")
    person.steer_to(1)
    person.window.close()
    assert not pygame.mixer.get_init() and recorded()[0].score == 1


def test_a_long_list_scrolls_by_wheel_and_by_key(person):
    models_folder().mkdir()
    for number in range(30):
        shutil.copy(SHIPPED["dqn"], models_folder() / f"m{number}.onnx")
    person.choose("More AIs")
    person.wait_until(lambda: len(person.titles()) == 2 + len(SHIPPED) + 30)
    person.press(pygame.K_END)
    assert person.form.row_area(-1).height > 30 > person.form.row_area(0).height
    person.send(pygame.MOUSEWHEEL, y=40)
    assert person.form.row_area(0).height > 30 > person.form.row_area(-1).height
    person.select("AI: m7")
    person.press(pygame.K_m)
    person.choose("Delete it", "Delete it")
    assert len(list(models_folder().iterdir())) == 29 and "AI: m7" not in person.titles()


def test_random_keys_clicks_and_resizes_leave_only_sound_games(playing):
    rng, visited = random.Random(0), set()
    models_folder().mkdir()
    for number in range(12):
        shutil.copy(SHIPPED["dqn"], models_folder() / f"{'蛇 Zoë ' * number}{number}.onnx")
    playing.give_games(4)
    keys = [
        *DIRECTION_KEYS,
        *[K_UP, K_DOWN, K_RETURN, K_ESCAPE] * 2,
        K_SPACE,
        K_TAB,
        pygame.K_DELETE,
    ]
    keys += [pygame.K_END, pygame.K_PAGEUP, *map(ord, "rbtfgenmvadsuz")]
    for _ in range(800):
        roll, (width, height) = rng.random(), playing.window.window.size
        if roll < 0.01:
            playing.window.window.size = rng.randint(660, 1300), rng.randint(432, 900)
        elif roll < 0.2:
            bar = 70 * isinstance(playing.screen, Menu)  # The menu's has the button to quit.
            playing.click((rng.randrange(width), rng.randrange(height - bar)))
        elif roll < 0.23:
            playing.send(pygame.MOUSEWHEEL, y=rng.randint(-9, 9))
        elif roll < 0.26:
            playing.type(rng.choice(["=1+1", "../..", "蛇", "\0", "مرحبا", "W" * 50]))
        else:
            playing.press(rng.choice(keys))
        playing.wait_until(lambda: not isinstance(playing.screen, Loading))
        playing.window.frame([], rng.random() / 4)
        visited.add(type(playing.screen).__name__)
    reading = read_games([games_folder()])
    assert len(visited) >= 8 and reading.games and not reading.damaged


def test_a_gif_shows_the_game_from_start_to_finish(tmp_path, capsys):
    dispatch(
        ["gif", "cycle", "--board=6x6", "--frames=30", "--size=180", f"--out={tmp_path / 'a.gif'}"]
    )
    assert "score 33" in capsys.readouterr().out
    with Image.open(tmp_path / "a.gif") as image:
        assert (image.n_frames, image.width) == (30, 180)
        corner_cell = 15, image.height - 15
        assert image.convert("RGB").getpixel(corner_cell)[2] < 100
        image.seek(29)
        assert image.convert("RGB").getpixel(corner_cell)[2] > 180


def test_the_text_field_edits_at_its_cursor():
    field = Field("ad", 4)
    for key in pygame.K_HOME, pygame.K_BACKSPACE, pygame.K_RIGHT:
        field.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
    field.handle(pygame.Event(pygame.TEXTINPUT, text="b\néx"))
    assert field.value == "abéd"
    for key in pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_DELETE:
        field.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
    assert field.value == "ab"


def test_dragging_the_scroll_bar_reaches_both_ends():
    view, area = Scroller(), pygame.Rect(0, 0, 100, 200)
    view.draw(pygame.Surface((1100, 720)), area, 1000)
    view.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(108, 5)), 10)
    for y, offset in (85, 400), (900, 800), (-50, 0):
        view.handle(pygame.Event(pygame.MOUSEMOTION, buttons=(1, 0, 0), pos=(500, y)), 10)
        assert view.offset == offset
    assert not view.handle(pygame.Event(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0)), 10)


def test_on_a_retina_screen_the_scroll_bar_follows_the_pointer(person):
    """There the window is measured in points, and has twice as many pixels."""

    def in_points(kind, x, y, **details):
        person.send(kind, pos=(x / 2, y / 2), **details)

    person.give_games(30)
    person.choose("Replays")
    real, view = person.window.window, person.form._view
    person.window.window = Mock(wraps=real, size=pygame.Vector2(real.size) / 2)
    x, y = view._slider().center
    in_points(pygame.MOUSEBUTTONDOWN, x, y, button=1)
    in_points(pygame.MOUSEMOTION, x, y + 120, rel=(0, 60), buttons=(1, 0, 0))
    assert view._slider().centery == pytest.approx(y + 120, abs=1)
