"""Two people at one computer, and how each likes to steer and see."""

import shutil
from itertools import combinations
from pathlib import Path

import matplotlib
import numpy as np
import pygame
import pytest
from pygame import K_DOWN, K_ESCAPE, K_RETURN, K_UP

from app.drawing import theme
from app.drawing.palettes import PALETTES
from app.drawing.text import as_shown, font_file, label
from app.services.cloning import keep
from app.services.own_clones import TWIN
from app.services.settings.options import THEME
from models.catalog import SHIPPED, saved_models
from plumbing.home import games_folder, models_folder
from plumbing.settings_file import settings_path
from tests.driver import Driver, Preferences, recorded
from tests.helpers import DOWN, LEFT, RIGHT, UP
from tests.training.test_likeness import report_of


def moves_by_name():
    return {game.identity.player: game.steps["action"].tolist() for game in recorded()}


@pytest.fixture
def duel(person):
    person.choose("Race", "Two people", "Someone new")
    person.type("Bo")
    person.press(K_RETURN)
    person.settle()
    return person


def test_two_people_start_together_and_each_game_is_its_own_players(duel):
    duel.press(pygame.K_w, pygame.K_s)
    duel.wait_moves(3)
    assert not duel.screen.started
    duel.press(K_UP, pygame.K_a, pygame.K_RIGHT, pygame.K_w, K_DOWN)
    duel.wait_moves(2)
    duel.press(K_ESCAPE)
    assert moves_by_name() == {"Player 1": [DOWN, LEFT, UP], "Bo": [UP, RIGHT, DOWN]}
    assert len([*games_folder().iterdir()]) == 2 and Preferences().people.present.name == "Player 1"


def test_a_second_person_needs_no_nickname_and_any_of_their_keys_makes_them_ready(person):
    person.choose("Race", "Two people", "Someone new")
    person.click_button("Skip")
    person.press(pygame.K_a, pygame.K_LEFT, K_ESCAPE)
    assert moves_by_name() == {"Player 1": [RIGHT], "Player 2": [RIGHT]}


def test_two_gamepads_steer_one_snake_each(duel):
    duel.window._gamepads._open = dict.fromkeys([7, 3])
    duel.send(pygame.JOYHATMOTION, value=(0, 1), instance_id=7)
    duel.send(pygame.JOYHATMOTION, value=(0, -1), instance_id=3)
    duel.press(K_ESCAPE)
    assert moves_by_name() == {"Player 1": [DOWN], "Bo": [UP]}


@pytest.mark.parametrize("size", [(1100, 720), (700, 900)])
def test_a_click_turns_the_snake_towards_it(person, size):
    def click(across, down):
        frame, (x, y) = person.screen.frames[0], person.screen.match.head
        cell = frame.width / 16
        person.click((frame.left + cell * (x + across + 0.5), frame.top + cell * (y + down + 0.5)))

    person.window.window.size = size
    person.choose("Play")
    click(4, 0)
    click(5, -1)
    click(-2, -3)
    person.wait_moves(3)
    person.press(K_ESCAPE)
    assert moves_by_name()["Player 1"] == [RIGHT, UP, LEFT, LEFT]


def test_a_finger_swipes_or_taps(person):
    def touch(*spots):
        person.send(pygame.MOUSEBUTTONDOWN, button=1, pos=spots[0], touch=True)
        for spot in spots[1:]:
            person.send(pygame.MOUSEMOTION, pos=spot, rel=(1, 1), buttons=(1, 0, 0), touch=True)
        person.send(pygame.MOUSEBUTTONUP, button=1, pos=spots[-1], touch=True)

    person.choose("Play")
    touch((100, 600), (102, 590), (105, 540), (40, 535))
    touch((500, 640), (503, 641))
    person.wait_moves(2)
    person.press(K_ESCAPE)
    assert moves_by_name()["Player 1"] == [UP, LEFT, DOWN]


def test_deleting_a_person_takes_their_games_and_clones_and_nobody_elses(person):
    models_folder().mkdir(parents=True)
    shutil.copy(SHIPPED["dqn"], models_folder() / "Ada-clone.onnx")  # Someone else's.
    kept = person.give_games(1)
    ada = person.context.people.add("Ada")
    person.context.people.note_clones(ada, ["Ada-twin", "Ada-clone"], [])
    twin = models_folder() / "Ada-twin.onnx"
    assert keep(TWIN, report_of(person.give_games(3), games=1), ada, "Ada").path == twin
    person.context.scores.note_victory(kept[0].identity.player_id, "Ada-twin", timed=False)
    person.context.options.set_ticks([str(models_folder() / "Ada-twin.onnx"), "greedy"], [])
    for answer, people in ("Keep Ada", 2), ("Delete Ada", 1):
        person.choose("Who's playing?")
        person.select("Ada")
        person.click_button("Delete Ada")
        assert person.screen.detail.startswith("Their 3 games, 1 clone and")
        assert person.titles()[person.form.index] == "Keep Ada"
        person.choose(answer)
        # The window leaves a deleted person at once, while a thread still saves the settings.
        person.wait_until(lambda: not person.context.store.has_unsaved_changes)
        assert len(Preferences().people.everyone) == people
        person.press(K_ESCAPE)
    assert [*saved_models()] == ["Ada-clone"] and not games_folder(ada).exists()
    assert len(recorded()) == len(kept) and person.context.people.present.name == "Player 1"
    assert "Ada" not in settings_path().read_text() and "greedy" in settings_path().read_text()


def test_someone_deleted_meanwhile_does_not_race_as_the_present_person(person):
    bo = person.context.people.add("Bo", to_play=False)
    person.choose("Race", "Two people")
    Preferences().people.forget(bo)
    person.context.store.refresh()
    person.choose("Bo")
    assert person.screen.detail == "That person has been deleted."


def test_another_window_does_not_bring_a_deleted_person_back(person, home):
    person.context.people.rename("Ada")
    other = Driver()
    other.choose("Play")
    other.steer_to(1)
    person.choose("Who's playing?")
    person.click_button("Delete Ada")
    person.choose("Delete Ada")
    other.press(pygame.K_TAB)
    assert len(other.window.screens) == 1 and "Ada is deleted" in other.context.notices.text
    other.window.close()
    assert [each.name for each in Preferences().people.everyone] == [
        "Player 1"
    ] and recorded() == []
    assert "Ada" not in (home / "settings.json").read_text()


def linear(code):
    shares = np.array(pygame.Color(code)[:3]) / 255
    return np.where(shares < 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("name", PALETTES)
def test_text_has_the_contrast_that_wcag_asks_for(name):
    def contrast(*roles):
        lights = [linear(PALETTES[name][role]) @ (0.2126, 0.7152, 0.0722) + 0.05 for role in roles]
        return max(lights) / min(lights)

    for ink in "text", "muted", "accent", "food", "leaf":
        assert min(contrast(ink, "background"), contrast(ink, "panel")) >= 4.5, ink
    assert min(contrast("text", "selected"), contrast("text", "warning")) >= 4.5


# Machado, Oliveira and Fernandes (2009), at full severity.
DICHROMACIES = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


@pytest.mark.parametrize("kind", DICHROMACIES)
def test_the_safe_theme_keeps_the_snakes_the_food_and_the_board_apart(kind):
    roles = "own_skin", "rival_skin", "food", "cells"
    codes = [PALETTES["Colour-safe"][role].split()[0] for role in roles]
    seen = [(DICHROMACIES[kind] @ linear(code)).clip(0, 1) ** (1 / 2.2) for code in codes]
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 0.35


def test_a_theme_repaints_the_board_and_is_remembered(person):
    person.choose("Play")
    person.press(K_ESCAPE)
    person.choose("Settings", "Colours")
    person.press(K_ESCAPE)
    person.choose("Play")
    corner = person.surface.get_at(person.screen.frames[0].move(3, 3).topleft)
    assert (
        corner == theme.CELLS[0] == pygame.Color("white") and Preferences().options[THEME] == "Day"
    )


def test_right_to_left_names_are_drawn_in_reading_order(person):
    assert as_shown("Playing: דנה") == "Playing: הנד"
    assert as_shown("مي wins") == "\ufef2\ufee3 wins"
    whole, first = (pygame.mask.from_surface(label(text, 40)) for text in ("שי", "ש"))
    at_the_right = whole.get_size()[0] - first.get_size()[0], 0
    assert whole.overlap_area(first, at_the_right) > 0.9 * first.count()


def test_a_script_that_the_bundled_font_lacks_is_looked_for_in_the_systems(person, monkeypatch):
    arabic = str(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    monkeypatch.setattr(pygame.font, "match_font", lambda family: arabic)
    assert font_file(as_shown("ليلى wins")) == arabic != font_file("Zoë, Жанна, 蛇 and דנה: 1…")
    assert pygame.mask.from_surface(label("سلمى", 40)).count() > 100


def test_text_that_is_still_being_composed_is_drawn_and_keeps_enter_to_itself(person):
    person.choose("Who's playing?", "Add a person")
    empty = pygame.image.tobytes(person.surface.subsurface(300, 0, 200, 400), "RGB")
    person.send(pygame.TEXTEDITING, text="にほんごのなまえ", start=8, length=0)
    person.press(pygame.K_RETURN)
    assert pygame.image.tobytes(person.surface.subsurface(300, 0, 200, 400), "RGB") != empty
    assert person.screen.field.value == person.screen.problem == ""
    person.type("日本")
    person.press(pygame.K_RETURN)
    assert person.context.people.present.name == "日本"
