import csv
import json
import signal
import subprocess
import sys
import time

import numpy as np
import onnx
import pytest
from PIL import Image

from models.arena import play
from models.catalog import find_player
from plumbing.errors import InputError
from plumbing.home import runs_folder
from snake_engine.observations import details
from snake_engine.rules import Result, Rules
from tests.helpers import DOWN, RIGHT, UP, position
from training.dqn.__main__ import main
from training.dqn.checkpoint import read_checkpoint
from training.dqn.config import PRESETS, Settings
from training.dqn.curve import moving_average
from training.dqn.experience import Experience
from training.dqn.learner import Learner, choose_device
from training.dqn.replay import CUT_OFF, ENDED, GOES_ON, Replay, Transitions
from training.dqn.rewards import Rewards

SMALL = ["--board=6x6", "--boards=64", "--batch-size=64", "--check-games=16", "--practice-share=0"]
SMALL += ["--replay-size=20000", "--warm-up=5000"]


def metrics(run):
    with (runs_folder() / run / "metrics.csv").open() as file:
        return list(csv.DictReader(file))


def test_training_raises_the_score_and_saves_the_best_network(tmp_path):
    main(
        [
            *SMALL,
            "--steps=300000",
            "--check-every=50000",
            "--check-games=24",
            f"--json={tmp_path / 'run.json'}",
        ]
    )
    player = find_player("dqn-1")
    assert play(player, Rules(6, 6), np.arange(50)).mean_score > 20
    checks = [row for row in metrics("dqn-1") if row["check_games"] == "24"]
    [saved] = [row for row in checks if int(row["steps"]) == player.card.provenance["steps"]]
    assert len(checks) == 6 and float(saved["check_score"]) > float(checks[0]["check_score"])
    evaluation = json.loads((tmp_path / "run.json").read_text())["evaluation"]
    assert player.card.mean_score == evaluation["mean_score"]
    assert json.loads((runs_folder() / "dqn-1/settings.json").read_text())["steps"] == 300000
    with Image.open(runs_folder() / "dqn-1/curve.png") as curve:
        assert curve.width > 1000


def test_a_worse_network_does_not_replace_a_better_one(monkeypatch):
    main([*SMALL, "--steps=100000"])
    before = find_player("dqn-1").card
    monkeypatch.setattr(
        Learner, "export", lambda _, new=Learner.export: new(Learner(Settings(), "cpu"))
    )
    main(["--resume", "--steps=101000"])
    assert find_player("dqn-1").card == before


def test_steps_and_seed_repeat_exactly(tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        main([*SMALL, "--steps=10000", f"--seed={seed}", f"--out={tmp_path / name}"])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert onnx.load(tmp_path / "a").graph != onnx.load(tmp_path / "c").graph


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_keeps_its_model_and_resumes(stop):
    command = [sys.executable, "-m", "training.dqn", *SMALL, "--minutes=5", "--check-every=5000"]
    with subprocess.Popen(command) as process:
        while not (runs_folder() / "dqn-1/metrics.csv").exists():
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.Signals[stop])
    assert process.returncode == (0 if stop == "SIGINT" else -signal.SIGKILL)
    assert find_player("dqn-1").card.kind == "dqn"
    before, arrays = read_checkpoint(runs_folder() / "dqn-1/checkpoint.safetensors")
    main(["--resume", f"--steps={before.steps + 64}"])
    after, later_arrays = read_checkpoint(runs_folder() / "dqn-1/checkpoint.safetensors")
    assert after.steps == before.steps + 64 and after.metrics[:-1] == before.metrics
    assert later_arrays["optimizer/0/step"] == arrays["optimizer/0/step"] + 1
    weights = "network/head.weight"
    assert np.allclose(later_arrays[weights], arrays[weights], atol=1e-3)


def test_resuming_refuses_what_would_lose_or_change_a_run():
    with pytest.raises(InputError, match="no run to resume"):
        main(["--resume"])
    main([*SMALL, "--steps=100", "--run=mine"])
    for flags, cause in [
        (["--run=mine"], "is taken"),
        (["--resume"], "spent its budget"),
        (["--resume", "--hidden=8"], "--hidden cannot change"),
    ]:
        with pytest.raises(InputError, match=cause):
            main(flags)
    (runs_folder() / "mine/checkpoint.safetensors").write_bytes(b"junk")
    with pytest.raises(InputError, match="is damaged"):
        main(["--resume"])


@pytest.mark.parametrize(
    ("preset", "shapes", "rules"),
    [
        ("copyconda", {(128, 7), (256, 128), (128, 256), (4, 128)}, "start_length=1 tail_kills=1"),
        ("tutorial", {(128, 8), (3, 128)}, "tail_kills=1"),
    ],
)
def test_presets_train_the_published_networks_under_their_rules(preset, shapes, rules):
    main([f"--preset={preset}", "--episodes=3", "--check-games=4"])
    _, arrays = read_checkpoint(runs_folder() / f"{preset}-1/checkpoint.safetensors")
    weights = [got for name, got in arrays.items() if name.startswith("network/")]
    assert {array.shape for array in weights if array.ndim == 2} == shapes
    assert find_player(f"{preset}-1").card.rules.startswith(rules)


def test_copycondas_rewards():
    rewards = Rewards(Settings(**PRESETS["copyconda"]), np.random.default_rng(0))
    boards = position((0, 0), "", RIGHT, (2, 0))
    earned = [rewards.step(boards, np.array([way]))[0] for way in (RIGHT, DOWN, RIGHT, UP, UP)]
    assert earned == pytest.approx([0.11, -0.09, 0.11, 1, -1])


def test_replay_sums_rewards_up_to_an_ending_or_a_cut():
    replay = Replay(capacity=8, boards=1, inputs=1, n_step=2, discount=0.5)
    fates = [GOES_ON] * 4 + [ENDED, GOES_ON, CUT_OFF, GOES_ON, GOES_ON, GOES_ON]
    for move, fate in enumerate(fates):
        replay.current[:], replay.following[:] = move, move + 1
        replay.add(np.array([move % 3]), np.array([move]), np.array([fate]))
    batch = replay.sample(500, np.random.default_rng(0))
    assert np.array_equal(batch.actions, batch.observations[:, 0] % 3)
    later = np.where(batch.later_weights, batch.later_observations[:, 0], -1)
    assert set(
        zip(batch.observations[:, 0], batch.returns, batch.later_weights, later, strict=True)
    ) == {
        (3, 3 + 2, 0, -1),
        (4, 4, 0, -1),
        (5, 5, 0.5, 6),
        (7, 7 + 4, 0.25, 9),
        (8, 8 + 4.5, 0.25, 10),
    }


@pytest.mark.parametrize(
    ("changes", "errors"),
    [
        ({}, [1 - (2 + 0.25 * 4 - 0.5 * 2), 3 - 7]),
        ({"double": False}, [1 - (2 + 0.25 * 8 - 0.5 * 2), 3 - 7]),
        ({"advantage": 0.0}, [1 - (2 + 0.25 * 4), 3 - 7]),
    ],
)
def test_an_update_matches_a_hand_calculation(changes, errors):
    """With no weights, values are the biases: 1, 3, 2 for the network, 8, 4, 0 for its target."""
    settings = {"dueling": False, "optimizer": "sgd", "advantage": 0.5, "target_blend": 0.25}
    learner, online, target = Learner(Settings(**settings | changes), "cpu"), [1, 3, 2], [8, 4, 0]
    arrays = {name: 0 * array for name, array in learner.snapshot().items()}
    learner.restore(arrays | {"network/head.bias": online, "target/head.bias": target})
    seen = np.zeros((2, details.DETAILS_WIDTH), np.float32)
    batch = Transitions(seen, np.array([0, 1]), np.array([2, 7]), seen, np.array([0.25, 0]))
    loss = learner.find_gradients(batch, learner.later_actions(batch))
    learner.apply_gradients(0.1)
    learner.blend_target()
    assert loss == pytest.approx((errors[0] ** 2 + errors[1] ** 2) / 4)
    stepped = np.array([1 - 0.1 * errors[0] / 2, 3 - 0.1 * errors[1] / 2, 2])
    assert learner.snapshot()["network/head.bias"] == pytest.approx(stepped)
    blended = 0.75 * np.array(target) + 0.25 * stepped
    assert learner.snapshot()["target/head.bias"] == pytest.approx(blended)


def test_scouts_try_other_moves_and_no_return_runs_through_one():
    settings = Settings(
        boards=50, practice_share=0, scouts=0.2, stagger=False, n_step=3, replay_size=50 * 40
    )
    experience = Experience(settings, np.random.default_rng(0))
    scores = []
    for _ in range(36):
        scores += experience.play_round(lambda seen: np.ones(len(seen), np.int64), 0)
    assert len(scores) == 40 * 4  # Going straight meets the wall on the eighth move.
    batch = experience.replay.sample(5000, np.random.default_rng(0))
    assert set(batch.actions) == {0, 1, 2}
    straight = (batch.actions == 1) & (batch.later_weights > 0)
    side_gaps = [seen[straight, details.GAPS + 1] for seen in (batch[0], batch.later_observations)]
    assert np.array_equal(*side_gaps)


def test_an_absent_device_is_refused(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(InputError, match="--device cuda is not available"):
        choose_device(Settings(device="cuda"))


@pytest.mark.parametrize(("seconds", "chosen"), [(0.2, "cuda"), (3.0, "cpu")])
def test_the_default_device_is_the_faster_one(monkeypatch, seconds, chosen):
    times = {"cuda": seconds, "cpu": 1.0}
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.setattr("training.dqn.learner.time_updates", lambda _, device: times[device])
    assert choose_device(Settings()) == chosen


def test_the_curve_averages_the_last_hundred_games():
    assert moving_average(np.arange(300))[[0, 9, 299]].tolist() == [0, 4.5, 249.5]


def test_staggering_spreads_boards_over_the_stages_of_a_game():
    def lengths_after_a_while(stagger):
        settings = Settings(
            board="8x8", boards=64, practice_share=0, scouts=0, stagger=stagger, replay_size=64
        )
        experience = Experience(settings, np.random.default_rng(0))
        dqn, scores = find_player("dqn"), []
        for _ in range(450):
            scores += experience.play_round(lambda seen: dqn.outputs_for(seen).argmax(axis=1), 0)
        assert len(scores) < 16  # Few can have ended yet, and those cut short are not counted.
        return experience.replay.current[:, details.LENGTH]

    assert np.median(lengths_after_a_while(True)) < 0.75 * np.median(lengths_after_a_while(False))


def test_a_lost_game_pays_its_running_costs_in_advance():
    settings = Settings(region_cost=0, wait_cost=0, hunger_cost=0.5, tail_cost=3, forfeit_moves=10)
    seen = np.zeros((3, details.DETAILS_WIDTH), np.float32)
    seen[:, details.HUNGER], seen[:, details.LOSES_TAIL] = 0.5, 1
    rewards = Rewards(settings, np.random.default_rng(0))
    costs = rewards.costs(
        seen, np.array([1, 0, 1]), np.array([Result.WIN, Result.MOVE, Result.SELF])
    )
    assert costs.tolist() == [0.25, 3.25, 2.5]


def test_a_long_starting_snake_skips_practice_boards_too_small_for_it():
    assert [rules.size for rules in Settings(start_length=6).practice_rules()] == ["10x10"]
