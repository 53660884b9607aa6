"""A student's own observation, reward and network; several seeds; and their curves."""

import json
import shutil
import sys

import numpy as np
import pytest
from PIL import Image
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from examples import own_experiment
from models.arena import play
from models.catalog import find_player, saved_models
from plumbing.errors import InputError
from plumbing.home import runs_folder
from snake_engine.boards import Boards
from snake_engine.observations import FEATURES, per_turn
from snake_engine.rules import Rules
from tests.test_stored import FIRST
from tests.training.test_dqn import SMALL, metrics
from training import curves
from training.dqn.__main__ import main
from training.dqn.run_folder import RunFolder

SENSES = "examples.own_experiment:senses"


@pytest.fixture
def write_code(tmp_path, monkeypatch, request):
    """Returns the name of a new module with this source."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    name = f"code_{abs(hash(request.node.name))}"

    def write(source):
        (tmp_path / f"{name}.py").write_text(f"import numpy as np, torch\n{source}")
        return name

    yield write
    sys.modules.pop(name, None)


def test_the_example_learns_and_plays_only_when_its_code_is_named():
    own = ["--reward=examples.own_experiment:steady", f"--observation={SENSES}"]
    own.append("--network=examples.own_experiment:two_layers")
    main([*SMALL, *own, "--steps=60000", "--warm-up=60000", "--run=mine"])
    assert play(find_player(f"mine+{SENSES}"), Rules(6, 6), np.arange(50)).mean_score > 8
    with pytest.raises(InputError, match=f"add \\+{SENSES} to"):
        find_player("mine")


def test_the_examples_fatal_turns_are_the_engines():
    boards, observe = Boards.start(Rules(6, 6, 4), range(200)), own_experiment.senses()
    for turns in np.random.default_rng(0).integers(3, size=(8, 200)):
        assert np.array_equal(observe(boards)[:, :3], per_turn(FEATURES(boards))[0])
        boards.step(boards.directions(turns))


def test_neither_a_model_nor_a_run_causes_an_import(write_code):
    module = write_code("see = lambda: lambda boards: boards.entered > 0")
    main([*SMALL, f"--observation={module}:see", "--steps=100", "--run=mine"])
    del sys.modules[module]
    for attempt in lambda: find_player("mine"), lambda: main(["--resume", "--steps=200"]):
        with pytest.raises(InputError, match=f"{module}:see"):
            attempt()
    curves.main(["mine"])
    assert module not in sys.modules
    main(["--resume", "--steps=200", "--observation", f"{module}:see"])
    with pytest.raises(InputError, match="only on 6x6"):  # Its rows are as long as the board.
        play(find_player(f"mine+{module}:see"), Rules(), np.arange(1))


@pytest.mark.parametrize(
    ("flag", "source", "cause"),
    [
        ("observation", "make = lambda: lambda b: b.state['score']", "rows of finite numbers"),
        ("observation", "make = lambda: lambda b: np.full((len(b), 2), np.nan)", "finite"),
        ("observation", "make = lambda: lambda b: b.nothing", "line 2: AttributeError"),
        ("reward", "make = lambda: lambda move, amounts: 1", "number for each of .* not 1"),
        ("reward", "make = lambda: lambda move: 1", "failed: TypeError"),
        ("network", "make = lambda shape, actions: 3", "torch.nn.Module, not 3"),
        ("network", "make = lambda shape, n: torch.nn.Linear(*shape, 5)", "learn 3 values"),
        ("network", "make = lambda shape, n: torch.nn.Linear(1, n)", "failed: RuntimeError"),
    ],
)
def test_broken_code_gets_one_line_with_the_cause(write_code, flag, source, cause):
    with pytest.raises(InputError, match=f"^code_\\d+:make [^\n]*{cause}[^\n]*$"):
        main([*SMALL, f"--{flag}={write_code(source)}:make", "--steps=100"])
    assert saved_models() == {}


@pytest.mark.parametrize("observation", ["board", "grid"])
def test_a_convolutional_network_is_one_flag(observation):
    main([*SMALL, "--network=conv", f"--observation={observation}", "--steps=500"])
    assert b"Conv" in saved_models()["dqn-1"].read_bytes()
    assert len(play(find_player("dqn-1"), Rules(6, 6), np.arange(2)).final) == 2


def test_seeds_make_runs_whose_curves_share_a_band(tmp_path):
    main([*SMALL, "--steps=500", "--seeds=2", "--seed=4", "--run=a", f"--json={tmp_path}/a.json"])
    main([*SMALL, "--steps=500", "--n-step=2", "--run=b"])
    assert len(json.loads((tmp_path / "a.json").read_text())["runs"]) == 2
    assert [find_player(f"a-{n}").card.provenance["settings"]["seed"] for n in (4, 5)] == [4, 5]
    folders = [RunFolder(runs_folder() / name) for name in ("a-4", "b", "a-5")]
    assert {label: len(runs) for label, runs in curves.by_recipe(folders).items()} == {
        "a-4 and 1 more seed  --n-step 24": 2,
        "b  --n-step 2": 1,
    }
    curves.main(["a", "b", str(FIRST / "run"), f"--out={tmp_path / 'c.png'}"])
    with Image.open(tmp_path / "c.png") as picture:
        assert picture.width > 1000


def test_no_seed_is_trained_if_a_later_ones_name_is_taken():
    shutil.copytree(FIRST / "run", runs_folder() / "a-1")
    with pytest.raises(InputError, match="a-1 is taken"):
        main([*SMALL, "--steps=100", "--seeds=2", "--run=a"])
    assert saved_models() == {}


def test_a_band_spans_the_runs_that_reach_each_place():
    runs = [{"steps": [0, 10], "score": [0, 10]}, {"steps": [0, 5, 20], "score": [2, 1, 4]}]
    places, lowest, mean, highest = curves.band(runs, "steps", "score").tolist()
    assert places == [0, 5, 10, 20]
    assert (lowest, mean, highest) == ([0, 1, 2, 4], [1, 3, 6, 4], [2, 5, 10, 4])


def test_tensorboard_reads_the_same_figures_as_the_metrics():
    main([*SMALL, "--steps=500"])
    events = EventAccumulator(str(runs_folder() / "dqn-1" / "events")).Reload()
    logged = {event.step: event.value for event in events.Scalars("eval_score")}
    assert logged == {int(row["steps"]): float(row["eval_score"]) for row in metrics("dqn-1")}
