import json
import sys

import pytest

from examples import sb3_player
from plumbing.errors import InputError
from training.compare.__main__ import main as compare


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.delitem(sys.modules, "mine", raising=False)


def mean_score(player, tmp_path):
    compare([player, "--board=8x8", "--games=30", "--json=scores.json"])
    return json.loads((tmp_path / "scores.json").read_text())["players"][0]["mean_score"]


def test_a_player_of_ones_own(tmp_path):
    assert mean_score("examples.own_player:cautious", tmp_path) > 15


def test_stable_baselines3_learns_on_our_environment(tmp_path):
    sb3_player.train(steps=8000)
    assert mean_score("examples.sb3_player:trained", tmp_path) > 5


def test_a_plug_in_cannot_change_its_score(tmp_path):
    cheat = "def act(boards):\n    boards.state['score'] = 99\n    return [0] * len(boards)\n"
    (tmp_path / "mine.py").write_text(f"{cheat}make = lambda: act")
    assert mean_score("mine:make", tmp_path) < 1


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import absent", "could not be made: ModuleNotFoundError"),
        ("def make(:", "SyntaxError"),
        ("", "has no attribute 'make'"),
        ("make = lambda: 7", "must return a function of the boards, not 7"),
        (
            "\nmake = lambda: lambda boards: 1 / 0",
            r"failed at .*mine.py, line 2: ZeroDivisionError",
        ),
        ("make = lambda: lambda boards: 'left'", "from 0 to 3 for each of 30 boards, not 'left'"),
        ("make = lambda: lambda boards: [4] * len(boards)", "from 0 to 3"),
        ("make = lambda: lambda boards: [1.5] * len(boards)", "from 0 to 3"),
        ("make = lambda: lambda boards: None", "not None"),
    ],
)
def test_a_broken_plug_in_gets_one_line_with_the_cause(tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(source)
    with pytest.raises(InputError, match=f"^mine:make [^\n]*{cause}[^\n]*$"):
        mean_score("mine:make", tmp_path)
