"""It starts, or says in one line why it cannot."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from app.play.gamepads import Gamepads
from app.screens.menu import Menu
from tests.driver import recorded
from tests.helpers import DOWN, LEFT, RIGHT, UP
from tests.test_commands import ROOT, run

ROLL = """
import numpy as np
from snake_engine.stepping import BOARD, roll_dice
roll_dice(np.zeros(1, BOARD), dice := np.zeros(1))
print(0 < dice[0] < 1, bool(roll_dice.stats.cache_hits))
"""


def roll(cache, before=""):
    """Whether a kernel works in a new process, and whether it came from the cache."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    command = [sys.executable, "-c", before + ROLL]
    return subprocess.check_output(command, env=environment, text=True).split()


@pytest.mark.parametrize(
    "spoil",
    [lambda old: b"", lambda old: old[:900] + bytes(500) + old[1400:]],
    ids=["empty", "damaged"],
)
def test_a_damaged_kernel_cache_is_compiled_again(tmp_path, spoil):
    roll(tmp_path)
    [file] = tmp_path.rglob("*.kernel")
    file.write_bytes(spoil(file.read_bytes()))
    assert (roll(tmp_path), roll(tmp_path)) == (["True", "False"], ["True", "True"])


def test_kernels_run_with_no_cache_folder_or_a_full_disk(tmp_path):
    (tmp_path / "file").touch()
    assert roll(tmp_path / "file" / "cache") == ["True", "False"]
    assert not [*ROOT.glob("snake_engine/**/*.kernel")]
    full = "import os\ndef full(*_): raise OSError(28, 'No space')\nos.replace = full"
    assert roll(tmp_path, before=full) == ["True", "False"]


@pytest.mark.parametrize("name", ["caching.NullCache", "compiler.CompileResult._reduce"])
def test_kernels_run_without_the_cache_if_numba_moves_a_private_name(tmp_path, name):
    # Numba's own modules take the name at the first compilation.
    moved = f"import numba; numba.njit(lambda: 0)(); del numba.core.{name}"
    assert roll(tmp_path, before=moved) == ["True", "False"]
    assert not [*tmp_path.rglob("*.kernel")]


def test_kernels_that_are_brought_along_work_wherever_the_engine_is_put(tmp_path):
    any_processor = f"exec(open({str(ROOT / 'desktop' / 'any_processor.py')!r}).read())\n"
    roll(tmp_path / "builder", any_processor)
    moved = shutil.copytree(
        ROOT / "snake_engine", tmp_path / "Zoë" / "snake_engine", copy_function=shutil.copy
    )
    (tmp_path / "builder" / "kernels").rename(moved / "kernels")
    elsewhere = f"import sys; sys.path.insert(0, {str(moved.parent)!r})\n"
    assert roll(tmp_path / "user", elsewhere + any_processor) == ["True", "True"]
    (moved / "rules.py").write_text((moved / "rules.py").read_text() + "# Edited.")
    assert roll(tmp_path / "user", elsewhere + any_processor) == ["True", "False"]


LAYOUTS = {"Russian": "цфывзк", "Greek": "ςασδπρ", "French": "zqsdpr", "Dvorak": ",aoepr"}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_keys_work_on_any_layout(person, layout):
    def press(letter):
        key = ord(LAYOUTS[layout]["WASDPR".index(letter)])
        place = getattr(pygame, f"KSCAN_{letter}")
        person.send(pygame.KEYDOWN, key=key, scancode=place, mod=0, unicode="")

    person.choose("Play")
    for letter in "WASD":
        press(letter)
    person.wait_moves(3)
    press("P")
    assert person.screen.paused
    press("R")
    assert recorded()[0].steps["action"].tolist() == [UP, LEFT, DOWN, RIGHT]


def test_once_the_game_is_over_colemaks_r_restarts(person):
    person.choose("Play")
    person.press(pygame.K_UP)
    person.wait_until(lambda: person.screen.over)
    person.send(pygame.KEYDOWN, key=pygame.K_r, scancode=pygame.KSCAN_S, mod=0, unicode="")
    assert not person.screen.over


def test_in_the_menu_a_french_keyboards_letters_are_as_printed(person):
    person.send(pygame.KEYDOWN, key=pygame.K_a, scancode=pygame.KSCAN_Q, mod=0, unicode="")
    assert isinstance(person.screen, Menu)
    person.send(pygame.KEYDOWN, key=pygame.K_q, scancode=pygame.KSCAN_A, mod=0, unicode="")
    assert person.window.screens == []


@pytest.mark.parametrize(
    ("hats", "keys"), [(0, [pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT]), (1, [])]
)
def test_buttons_are_a_d_pad_only_on_a_gamepad_with_no_hat(monkeypatch, hats, keys):
    class Pad:
        def __init__(self, index):
            self.get_instance_id, self.get_numhats = lambda: 5, lambda: hats

    monkeypatch.setattr(pygame.joystick, "Joystick", Pad)
    monkeypatch.setattr(pygame.joystick, "get_count", lambda: 1)
    gamepads = Gamepads()
    gamepads.translate(pygame.Event(pygame.JOYDEVICEADDED, device_index=0))
    presses = [pygame.Event(pygame.JOYBUTTONDOWN, instance_id=5, button=n) for n in range(11, 15)]
    assert [event.key for press in presses for event in gamepads.translate(press)] == keys


@pytest.mark.parametrize("line", ["", "gif greedy", "selftest"])
def test_plain_pygame_is_named_with_its_fix(monkeypatch, line):
    monkeypatch.delattr(pygame, "IS_CE")
    assert "pip install pygame-ce" in run(monkeypatch, line)


@pytest.mark.parametrize("start", [["-m", "training.compare"], ["-m", "app", "compare"]])
def test_a_students_own_models_and_data_modules_are_the_ones_their_plug_in_gets(tmp_path, start):
    (tmp_path / "models.py").write_text("from data import TURN")
    (tmp_path / "data.py").write_text("TURN = 0")
    (tmp_path / "mine.py").write_text(
        "import models\nmake = lambda: lambda boards: [models.TURN] * len(boards)"
    )
    command = [sys.executable, *start, "mine:make", "greedy", "--games=2", "--plot=a.png"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert "wall 2" in printed and Path(tmp_path, "a.png").exists()
