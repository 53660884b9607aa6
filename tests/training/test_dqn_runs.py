"""A run's files: who may write them, and what happens when they are damaged."""

import json
import shutil

import numpy as np
import pytest

import copyhead
from models.catalog import SHIPPED, find_player, saved_models
from plumbing.errors import InputError
from plumbing.home import runs_folder
from tests.plumbing.test_outputs import hold
from tests.test_stored import FIRST
from tests.training.test_dqn import SMALL, metrics
from training.dqn import checkpoint
from training.dqn.__main__ import main
from training.dqn.run import Run
from training.dqn.run_folder import RunFolder


def test_only_a_finished_run_replaces_a_model_that_it_did_not_write(tmp_path, monkeypatch, capsys):
    def stop_early(run, on_round, train=Run.train):
        train(run, lambda: setattr(run, "stop_requested", run.progress.steps > 2500))

    best = shutil.copy(SHIPPED["dqn"], tmp_path / "best.onnx")
    with monkeypatch.context() as patch:
        patch.setattr(Run, "train", stop_early)
        main([*SMALL, "--steps=5000", "--check-every=1000", f"--out={best}"])
    kept = runs_folder() / "dqn-1" / "best.onnx"
    assert best.read_bytes() == SHIPPED["dqn"].read_bytes()
    assert f"Saved {kept}" in capsys.readouterr().out and find_player(str(kept)).card.board == "6x6"
    main(["--resume"])
    assert best.read_bytes() == kept.read_bytes()


def test_a_run_that_is_alive_cannot_be_taken_over():
    main([*SMALL, "--steps=100", "--run=mine"])
    with RunFolder(runs_folder() / "mine").held(), pytest.raises(InputError, match="still running"):
        main(["--resume", "--steps=200"])
    with RunFolder(runs_folder() / "dqn-1").held():
        main([*SMALL, "--steps=100"])
    assert sorted(saved_models()) == ["dqn-2", "mine"]


def test_a_run_that_failed_before_saving_leaves_its_name_free(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Run, "train", lambda *_: 1 / 0)
        main([*SMALL, "--steps=100", "--run=x"])
    main([*SMALL, "--steps=100", "--run=x"])
    assert "x" in saved_models()


def test_any_run_shows_its_progress_in_twenty_points():
    main([*SMALL, "--steps=100000"])
    rows = metrics("dqn-1")
    scores = [float(row["eval_score"]) for row in rows]
    assert len(rows) == 20 and np.diff([int(row["steps"]) for row in rows]).max() < 5100
    assert scores[0] < 5 < scores[-2] == pytest.approx(find_player("dqn-1").card.mean_score, abs=6)


def test_a_run_that_diverges_says_so_and_saves_nothing():
    wild = ["--optimizer=sgd", "--learning-rate=1", "--reward-scale=1e6", "--no-layer-norm"]
    with pytest.raises(InputError, match="diverged"):
        main([*SMALL, "--steps=100000", *wild])
    assert saved_models() == {}


def test_metrics_that_are_open_elsewhere_do_not_end_a_run(monkeypatch, capsys):
    hold(monkeypatch, "metrics.csv")
    main([*SMALL, "--steps=100"])
    assert "metrics.csv: is open in another program" in capsys.readouterr().out
    assert "dqn-1" in saved_models()


@pytest.fixture(params=["with a checksum", "as first released"])
def stored(request):
    if request.param == "as first released":
        return shutil.copytree(FIRST / "run", runs_folder() / "kept")
    main([*SMALL, "--steps=100", "--hidden", "12", "--run=kept"])
    return runs_folder() / "kept"


@pytest.mark.parametrize("filling", [bytes, np.random.default_rng(0).bytes], ids=["zeros", "noise"])
@pytest.mark.parametrize("size", [200, 2000])
def test_a_damaged_checkpoint_is_refused(stored, filling, size):
    path = stored / "checkpoint.safetensors"
    path.write_bytes(path.read_bytes()[:-size] + filling(size))
    with pytest.raises(InputError, match="is damaged"):
        main(["--resume", "--steps=1000"])


@pytest.mark.parametrize(
    "edit",
    [
        {"hidden": [9]},
        {"hidden": []},
        {"hidden": "wide"},
        {"boards": 9},
        {"observation": "x"},
        {"new": 1},
    ],
)
def test_edited_settings_are_refused_in_one_line(stored, edit):
    path = stored / "settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | edit))
    with pytest.raises(InputError, match=r"^[^\n]*settings\.json[^\n]*$"):
        main(["--resume", "--steps=1000"])


def test_a_run_that_kept_its_best_only_at_the_destination_goes_on_updating_it():
    main([*SMALL, "--steps=100"])
    (runs_folder() / "dqn-1" / "best.onnx").unlink()
    main(["--resume", "--steps=60000"])
    assert find_player("dqn-1").card.provenance["steps"] > 59000


@pytest.mark.parametrize(
    ("observation", "reward", "tail_cost"),
    [("details", "shaped", 1), ("no_flood_fill", "shaped", 0), ("features", "events", 1)],
)
def test_a_run_of_format_1_keeps_the_rewards_that_it_had(observation, reward, tail_cost):
    folder = shutil.copytree(FIRST / "run", runs_folder() / "kept")
    path = folder / "settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"observation": observation}))
    rewards = RunFolder(folder).read_config().rewards
    assert (rewards.reward, rewards.tail_cost) == (reward, tail_cost)


def test_a_run_can_start_from_anothers_weights():
    short = [*SMALL, "--steps=100", "--warm-up=0"]
    main([*short, "--run=a"])
    main(
        [*short, "--run=b", f"--start-from={runs_folder() / 'a'}", "--seed=1", "--learning-rate=0"]
    )
    first, second = (checkpoint.read(RunFolder(runs_folder() / run).checkpoint)[1] for run in "ab")
    assert np.array_equal(first["network/head.weight"], second["target/head.weight"])
    with pytest.raises(InputError, match="needs that DQN's observation"):
        main([*short, "--start-from=a", "--hidden", "9"])
    assert str(runs_folder()).encode() not in saved_models()["b"].read_bytes()
    main([*short, "--run=c", f"--start-from={saved_models()['b']}"])
    taught = [find_player(name).card.taught_by for name in "abc"]
    assert taught == [f"rewards alone, in {moves} moves of its own" for moves in (128, 256, 384)]


def test_an_interrupted_sweep_is_resumed_and_its_other_seeds_are_run(monkeypatch, capsys):
    def stop_early(run, on_round, train=Run.train):
        train(run, lambda: setattr(run, "stop_requested", run.config.seed == 5))

    with monkeypatch.context() as patch:
        patch.setattr(Run, "train", stop_early)
        main([*SMALL, "--steps=400", "--run=s", "--seed=4", "--seeds=3"])
    assert "To go on: --resume --run s --seeds 3" in capsys.readouterr().out
    main(["--resume", "--run=s", "--seeds=3"])
    runs = [RunFolder(runs_folder() / f"s-{seed}") for seed in (4, 5, 6)]
    assert [checkpoint.read(run.checkpoint)[0].steps for run in runs] == [448] * 3  # Whole rounds.
    assert [run.read_config().seed for run in runs] == [4, 5, 6]


def test_a_run_that_changed_a_retired_setting_resumes_and_is_told(home, capsys):
    run = shutil.copytree(FIRST.with_name("2") / "run", home / "runs" / "kept")
    stored = json.loads((run / "settings.json").read_text())
    (run / "settings.json").write_text(json.dumps(stored | {"muon_boost": 2}))
    main(["--resume", "--steps=408"])
    assert "kept goes on without --muon-boost," in capsys.readouterr().out
    (run / "settings.json").write_text(json.dumps(stored | {"muon_boost": 2}))
    with pytest.warns(UserWarning, match="without --muon-boost"):
        copyhead.train_dqn(resume=True, steps=416)
