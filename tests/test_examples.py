import json
import sys

import pytest
import torch

from examples import own_torch_model, sb3_cnn, sb3_player
from models.catalog import find_player, saved_models
from models.export import save_network
from plumbing.errors import InputError
from snake_engine.boards import Boards
from snake_engine.observations import GRID
from snake_engine.rules import Rules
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


def test_a_stable_baselines3_cnn_plays_the_same_once_saved():
    sb3_cnn.save(model := sb3_cnn.train(steps=3000))
    boards, moves = Boards.start(Rules(10, 10), range(200)), set()
    for _ in range(8):
        actions = find_player("sb3-cnn").act(boards)
        assert actions.tolist() == model.predict(GRID(boards), deterministic=True)[0].tolist()
        moves |= set(actions.tolist())
        boards.step(find_player("greedy").act(boards))
    assert len(moves) > 1


def test_any_torch_model_can_be_raced_in_the_window(tmp_path, person):
    own_torch_model.train()
    assert mean_score("my-network", tmp_path) > 15
    person.wait_until(lambda: "my-network" in [each.title for each in person.context.roster.models])
    person.choose("Race", "Any AI", "Against my-network")
    assert person.screen.controllers[1].name == "my-network"


def test_a_network_with_the_wrong_outputs_is_not_saved():
    with pytest.raises(InputError, match="one number for each action"):
        save_network(torch.nn.Linear(14, 4), "wrong", observation="features")
    assert saved_models() == {}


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
