import csv
import json
import signal
import subprocess
import sys
import time

import numpy as np
import onnx
import pytest
import torch
from PIL import Image

from models.arena import play
from models.catalog import find_player
from plumbing.command_line import parse
from plumbing.errors import InputError
from plumbing.home import runs_folder
from snake_engine.observations import DETAILS, FEATURES, details
from snake_engine.rules import Rules
from tests.helpers import DOWN, LEFT, RIGHT, UP, position
from training.dqn import checkpoint, overlap, run
from training.dqn.__main__ import main
from training.dqn.config import Config, Learning, Replay
from training.dqn.curve import moving_average
from training.dqn.device import choose_device
from training.dqn.dqn import DQN
from training.dqn.environments import Environments
from training.dqn.optimizer import Optimizer
from training.dqn.presets import PRESETS
from training.dqn.replay import Batch, ReplayBuffer
from training.dqn.rewards import Move, Rewards
from training.dqn.sample_weights import SampleWeights
from training.dqn.snapshots import restore, snapshot

SMALL = ["--board=6x6", "--boards=64", "--batch-size=64", "--check-games=16", "--practice-share=0"]
SMALL += ["--replay-size=20000", "--warm-up=5000", "--observation=details", "--hidden", "64", "32"]


def new_dqn(**changes):
    plain = {"warm_up": 0, "observation": "details", "precision": "float32", "double": True}
    return overlap.new_dqn(Config().changed(**plain | changes), "cpu", [])


def earned(rewards, boards, way, observation=DETAILS):
    before = boards.copy()
    boards.step([way])
    return rewards(Move(before, boards, observation, observation(before)))[0]


def metrics(name):
    with (runs_folder() / name / "metrics.csv").open() as file:
        return list(csv.DictReader(file))


def test_training_raises_the_score_and_saves_the_best_network(tmp_path):
    main(
        [
            *SMALL,
            "--steps=150000",
            "--check-every=25000",
            "--check-games=24",
            f"--json={tmp_path / 'run.json'}",
        ]
    )
    player = find_player("dqn-1")
    assert play(player, Rules(6, 6), np.arange(50)).mean_score > 20
    full = [row for row in metrics("dqn-1") if row["eval_games"] == "24"]
    [saved] = [row for row in full if int(row["steps"]) == player.card.provenance["steps"]]
    assert len(full) == 6 and float(saved["eval_score"]) > float(full[0]["eval_score"])
    evaluation = json.loads((tmp_path / "run.json").read_text())["evaluation"]
    assert player.card.mean_score == evaluation["mean_score"]
    assert json.loads((runs_folder() / "dqn-1/settings.json").read_text())["steps"] == 150000
    with Image.open(runs_folder() / "dqn-1/curve.png") as curve:
        assert curve.width > 1000


def test_a_worse_network_does_not_replace_a_better_one(monkeypatch):
    main([*SMALL, "--steps=100000"])
    before = find_player("dqn-1").card

    def untrained(_, graph, config, lineage, real=run.export):
        return real(DQN(config, "cpu", []), graph, config, lineage)

    monkeypatch.setattr(run, "export", untrained)
    main(["--resume", "--steps=101000"])
    assert find_player("dqn-1").card == before


def test_steps_and_seed_repeat_exactly(tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        main([*SMALL, "--steps=10000", f"--seed={seed}", f"--out={tmp_path / name}"])
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert onnx.load(tmp_path / "a").graph != onnx.load(tmp_path / "c").graph


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_run_keeps_its_model_and_resumes(stop, shared_graphs, home, monkeypatch):
    home.mkdir()
    (home / "graphs").symlink_to(shared_graphs)
    command = [sys.executable, "-m", "training.dqn", *SMALL, "--minutes=5", "--check-every=5000"]
    with subprocess.Popen(command) as process:
        while not (runs_folder() / "dqn-1/metrics.csv").exists():
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(signal.Signals[stop])
    assert process.returncode == (0 if stop == "SIGINT" else -signal.SIGKILL)
    assert find_player("dqn-1").card.kind == "dqn"
    before, arrays = checkpoint.read(runs_folder() / "dqn-1/checkpoint.safetensors")
    momenta = {}

    def note_momentum(self, momentum, gradient, real=Optimizer.direction):
        momenta.setdefault(momentum.shape, momentum.numpy().copy())
        return real(self, momentum, gradient)

    monkeypatch.setattr(Optimizer, "direction", note_momentum)
    main(["--resume", f"--steps={before.steps + 64}"])
    after, later_arrays = checkpoint.read(runs_folder() / "dqn-1/checkpoint.safetensors")
    assert after.steps == before.steps + 64 and after.metrics[:-1] == before.metrics
    assert later_arrays["optimizer/0/step"] == arrays["optimizer/0/step"] + 1
    assert np.array_equal(momenta[arrays["muon/0"].shape], arrays["muon/0"])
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
    _, arrays = checkpoint.read(runs_folder() / f"{preset}-1/checkpoint.safetensors")
    weights = [got for name, got in arrays.items() if name.startswith("network/")]
    assert {array.shape for array in weights if array.ndim == 2} == shapes
    assert find_player(f"{preset}-1").card.rules.startswith(rules)


def test_copycondas_rewards():
    rewards, boards = (
        parse(Config(), PRESETS["copyconda"].split(), "").rewards,
        position((0, 0), "", RIGHT, (2, 0)),
    )
    paid = [earned(rewards, boards, way) for way in (RIGHT, DOWN, RIGHT, UP, UP)]
    assert paid == pytest.approx([0.11, -0.09, 0.11, 1, -1])


def replayed(trace_decay):
    """Each move's observation and reward are its number, and its value is 100 times that."""
    config = Replay(replay_size=8, batch_size=500, n_step=2, discount=0.5, trace_decay=trace_decay)
    replay = ReplayBuffer(config, 1, [1], torch.float32)
    for move in range(11):
        replay.add(move, 100 * move, move % 3, move, done=move == 4, truncated=move == 6)
    return Batch(
        *(each.numpy() for each in replay.sample(np.random.default_rng(0), with_next=True))
    )


def test_a_lambda_return_blends_the_short_return_and_the_long():
    batch = replayed(trace_decay=0.75)
    targets = batch.returns + batch.discounts * batch.next_values
    assert dict(zip(batch.observations[:, 0], targets, strict=True)) == {
        3: 0.25 * (3 + 200) + 0.75 * (3 + 2),
        4: 4,
        5: 5 + 300,
        7: 0.25 * (7 + 400) + 0.75 * (7 + 4 + 225),
        8: 0.25 * (8 + 450) + 0.75 * (8 + 4.5 + 250),
    }


def test_replay_sums_rewards_up_to_an_ending_or_a_cut():
    batch = replayed(trace_decay=1)
    assert np.array_equal(batch.actions, batch.observations[:, 0] % 3)
    later = np.where(batch.discounts, batch.next_observations[:, 0], -1)
    assert set(
        zip(batch.observations[:, 0], batch.returns, batch.discounts, later, strict=True)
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
    dqn = new_dqn(boards=1, learning_rate=0.1, **settings | changes)
    online, target = [1, 3, 2], [8, 4, 0]
    arrays = snapshot(dqn)
    arrays |= {name: 0 * arrays[name] for name in arrays if name.startswith(("network", "target"))}
    restore(dqn, arrays | {"network/head.bias": online, "target/head.bias": target}, "")
    seen, tensor = torch.zeros(2, *dqn.shape), torch.tensor
    dqn.replay.sample = lambda _, with_next: Batch(
        seen, tensor([0, 1]), tensor([2, 7]), seen, tensor([99, 99]), tensor([0.25, 0])
    )
    dqn.fill_replay(1)
    loss = next(dqn.train())
    assert loss == pytest.approx((errors[0] ** 2 + errors[1] ** 2) / 4)
    stepped = np.array([1 - 0.1 * errors[0] / 2, 3 - 0.1 * errors[1] / 2, 2])
    assert snapshot(dqn)["network/head.bias"] == pytest.approx(stepped)
    blended = 0.75 * np.array(target) + 0.25 * stepped
    assert snapshot(dqn)["target/head.bias"] == pytest.approx(blended)


def test_scouts_try_other_moves_and_no_return_runs_through_one():
    dqn = new_dqn(
        boards=50, practice_share=0, scouts=0.2, stagger=False, n_step=3, batch_size=5000, retry=0
    )
    dqn.action_values = lambda seen: torch.tensor([0.0, 1, 0]).repeat(len(seen), 1)
    for _ in range(36):
        dqn.act_and_store()
    assert len(dqn.scores) == 40 * 4  # Going straight meets the wall on the eighth move.
    batch = dqn.replay.sample(np.random.default_rng(0), with_next=True)
    assert set(batch.actions.tolist()) == {0, 1, 2}
    straight = (batch.actions == 1) & (batch.discounts > 0)
    side_gaps = [seen[straight, details.GAPS + 1] for seen in (batch[0], batch.next_observations)]
    assert torch.equal(*side_gaps)


def test_a_temperature_draws_among_close_values_until_the_run_ends():
    explorer = new_dqn(temperature=0.1).environments.explorer
    values = np.tile([0, 0.1 * np.log(3), -2], (4000, 1))
    shares = np.bincount(explorer.draw(values, 0), minlength=3) / len(values)
    assert shares.tolist() == [pytest.approx(0.25, abs=0.03), pytest.approx(0.75, abs=0.03), 0]
    assert set(explorer.draw(values, 1)) == {1}


def test_an_absent_device_is_refused(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    with pytest.raises(InputError, match="--device cuda is not available"):
        choose_device(Config().changed(device="cuda"))


@pytest.mark.parametrize(("seconds", "chosen"), [(0.2, "cuda"), (3.0, "cpu")])
def test_the_default_device_is_the_faster_one(monkeypatch, seconds, chosen):
    times = {"cuda": seconds, "cpu": 1.0}
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.setattr("training.dqn.device.time_rounds", lambda _, device: times[device])
    assert choose_device(Config()) == chosen


def test_the_curve_averages_the_last_hundred_games():
    assert moving_average(np.arange(300))[[0, 9, 299]].tolist() == [0, 4.5, 249.5]


def test_staggering_spreads_boards_over_the_stages_of_a_game():
    def lengths_after_a_while(stagger):
        dqn = new_dqn(
            observation=find_player("dqn").card.observation,
            board="8x8",
            boards=64,
            practice_share=0,
            scouts=0,
            stagger=stagger,
        )
        shipped = find_player("dqn")
        dqn.action_values = lambda seen: torch.from_numpy(shipped.outputs_for(seen.numpy()))
        for _ in range(330):
            dqn.act_and_store()
        assert len(dqn.scores) < 16  # Few can have ended yet, and those cut short are not counted.
        return dqn.environments.observe()[:, details.LENGTH]

    assert lengths_after_a_while(True).mean() < 0.8 * lengths_after_a_while(False).mean()


@pytest.mark.parametrize("observation", [DETAILS, FEATURES], ids=lambda each: each.name)
def test_the_costs_are_the_same_whatever_the_network_sees(observation):
    """The snake walls off the top left corner, and has gone hungry for half of its 72 moves."""
    amounts = {
        "region_cost": 0,
        "wait_cost": 0,
        "hunger_cost": 0.5,
        "move_reward": 0,
        "dawdle_cost": 0,
    }
    rewards = Rewards(
        **amounts, hole_cost=0, tail_cost=3, crash_reward=-10, forfeit_moves=10, reward_scale=1
    )
    paid = []
    for way in RIGHT, LEFT, UP:
        boards = position((1, 0), "DLDDD", UP, (5, 5))
        boards.state["hunger"] = 36
        paid.append(earned(rewards, boards, way, observation))
    assert paid == [-0.25, -0.25 - 3, -10 - 10 * 0.25]


def test_a_long_starting_snake_skips_practice_boards_too_small_for_it():
    assert [rules.size for rules in Config().changed(start_length=6).practice_rules()] == [
        "12x12",
        "10x10",
    ]


def test_the_warm_up_is_a_stage_on_small_boards():
    config = Config().changed(warm_up=1000)
    first, later = (DQN(config, "cpu", [], steps).config for steps in (0, 1000))
    assert (first.parallel.practice_boards, first.replay.discount) == (("6x6", "10x10"), 0.97)
    assert later == config
    assert config.changed(learning_rate=1e-5).for_warm_up().learning.learning_rate < 2e-5


def test_help_leads_with_the_flags_that_people_use(capsys):
    with pytest.raises(SystemExit):
        main(["--help"])
    first_group = capsys.readouterr().out.split("options", 2)[1]
    assert "--minutes" in first_group and "detailed_planes" in first_group
    assert first_group.count("│ --") <= 13


@pytest.mark.parametrize("name", ["grid", "planes", "choices"])
def test_any_registered_observation_trains_and_plays(name):
    main([*SMALL, "--steps=2000", f"--observation={name}"])
    assert find_player("dqn-1").card.observation == name


@pytest.mark.parametrize("shape", [(12, 30), (40, 10)])
def test_muon_evens_out_weak_directions_and_strong_ones(shape):
    torch.manual_seed(0)
    weights = [torch.zeros(size, requires_grad=True) for size in (shape, (4, 10))]
    optimizer = Optimizer(weights, Learning(), torch.float32)
    left, _, right = torch.linalg.svd(torch.randn(shape), full_matrices=False)
    weights[0].grad = left * torch.logspace(0, -2, min(shape)) @ right
    optimizer.step(0.01)
    steps = -(left.T @ weights[0] @ right.T).diag()
    assert 0 < steps.min() < steps.max() < 12 * steps.min()  # In the gradient, it is 100 times.
    assert [tuple(matrix.shape) for matrix in optimizer.matrices] == [shape]


def test_a_lost_game_goes_back_to_an_earlier_food_and_only_its_first_try_counts():
    greedy, scores = find_player("greedy"), []
    alone = {"practice_share": 0, "scouts": 0, "stagger": False}
    config = Config().changed(board="6x6", boards=200, retry=0.9, **alone)
    environments = Environments(config, np.random.default_rng(0), scores)
    [boards], at_the_loss, after_it = environments._batches, [], []
    for _ in range(150):
        environments.observe()
        before = boards.state["score"].copy()
        _, done, _ = environments.step(boards.turns(greedy.act(boards)), 0)
        assert boards.are_sound() and not boards.state["hunger"][done].any()
        at_the_loss += before[done].tolist()
        after_it += boards.state["score"][done].tolist()
    retried = np.flatnonzero(after_it)
    assert len(retried) > 0.75 * len(after_it)
    assert 0 < np.subtract(at_the_loss, after_it)[retried].mean() < 4
    assert 100 < len(scores) < 0.6 * len(at_the_loss)


def test_a_detour_costs_a_short_snake_more_than_a_long_one():
    usual, hasty = Rewards(reward_scale=1), Rewards(reward_scale=1, detour_cost=1)

    def cost(body, way):
        paid = [earned(each, position((2, 0), body, UP, (5, 0)), way) for each in (usual, hasty)]
        return paid[0] - paid[1]

    assert cost("DD", RIGHT) == 0 == cost("DDDDDRUURDDR", LEFT)
    assert 0 < cost("DDDDD", LEFT) < cost("DD", LEFT) < 2


def test_a_hole_costs_nothing_where_the_board_must_have_one():
    def cost(rules):
        boards = position((1, 0), "DLDDD", UP, (5, 5), rules)  # It walls off a corner.
        return earned(Rewards(hole_cost=0), boards.copy(), RIGHT) - earned(Rewards(), boards, RIGHT)

    assert cost(Rules(6, 6)) > 1e-5 and cost(Rules(7, 7)) == pytest.approx(0, abs=1e-8)


def extra_cost(boards, way, **amount):
    usual = earned(Rewards(**dict.fromkeys(amount, 0), reward_scale=1), boards.copy(), way)
    return usual - earned(Rewards(**amount, reward_scale=1), boards.copy(), way)


def test_an_odd_hole_costs_unless_the_board_must_have_one():
    def cost(head, body, rules):
        return extra_cost(position(head, body, RIGHT, (5, 5), rules), RIGHT, parity_cost=1e3)

    assert cost((2, 0), "LDLDDD", Rules(6, 6)) > 1  # It has walled off one cell in the corner.
    assert cost((2, 0), "LDLDDD", Rules(7, 7)) == pytest.approx(0, abs=1e-4)
    assert cost((3, 0), "LDLLDDD", Rules(6, 6)) == 0  # Two cells.


def test_sealing_a_cell_costs_but_turning_a_corner_round_it_does_not():
    def cost(body):
        boards = position((2, 0), body, UP, (5, 5))  # Going left closes the corner.
        return extra_cost(boards, LEFT, seal_cost=1)

    assert cost("DLLDDD") > 0 == cost("DDLLDD")
    assert extra_cost(position((1, 1), "LDDD", RIGHT, (5, 5)), UP, seal_cost=1) == 0


def test_going_round_the_body_is_a_detour_too():
    boards = position((2, 2), "DLUUURR", UP, (0, 2), Rules(16, 16))
    assert extra_cost(boards, RIGHT, detour_cost=1) == pytest.approx(1 - 8 / 256 / 0.3)


def test_dawdling_costs_only_a_hungry_snake_that_leaves_the_way_to_the_food():
    def cost(hunger, way):
        boards = position((2, 0), "DD", UP, (5, 0), Rules(10, 10))  # It starves at 200.
        boards.state["hunger"] = hunger
        return extra_cost(boards, way, dawdle_cost=7)

    assert cost(59, LEFT) == 0 == cost(180, RIGHT)
    assert [cost(100, LEFT), cost(180, LEFT)] == pytest.approx([2, 6], abs=1e-4)


def test_openings_cut_that_share_of_games_short_and_leave_them_out_of_the_scores():
    cycle, scores, cut_at = find_player("cycle"), [], []
    alone = {"practice_share": 0, "scouts": 0, "stagger": False}
    config = Config().changed(board="6x6", boards=100, openings=0.75, **alone)
    environments = Environments(config, np.random.default_rng(0), scores)
    [boards] = environments._batches
    for _ in range(3000):
        environments.observe()
        moves = boards.state["steps"] + 1
        _, _, truncated = environments.step(boards.turns(cycle.act(boards)), 0)
        cut_at += moves[truncated].tolist()
    assert (min(cut_at), max(cut_at)) == (1, 71) and set(scores) == {33}
    assert len(cut_at) / len(scores) == pytest.approx(3, rel=0.15)


def test_some_scouts_set_out_hungry_but_none_near_starving():
    config = Config().changed(boards=400, scouts=0.5, scout_moves=2, practice_share=0)
    for share in 0, 0.5:
        rng = np.random.default_rng(0)
        environments = Environments(config.changed(hungry_scouts=share, stagger=False), rng, [])
        for _ in range(2):
            environments.observe()
            environments.step(np.ones(400, int), 0)
        players, scouts = np.split(environments._batches[0].state["hunger"], 2)
        assert players.max() <= 2 and scouts.max() < 400
        assert np.mean(scouts > 2) == pytest.approx(share, abs=0.1 * bool(share))


def test_a_won_game_has_an_encore_from_before_its_last_foods():
    cycle, scores = find_player("cycle"), []
    alone = {"practice_share": 0, "scouts": 0, "stagger": False}
    config = Config().changed(board="6x6", boards=50, retry=0, encore=0.9, **alone)
    environments = Environments(config, np.random.default_rng(0), scores)
    [boards], free_after_a_win = environments._batches, []
    for _ in range(500):
        environments.observe()
        _, done, _ = environments.step(boards.turns(cycle.act(boards)), 0)
        free_after_a_win += (36 - boards.state["length"][done]).tolist()
    assert min(free_after_a_win) == 6 and np.median(free_after_a_win) < 12
    assert set(scores) == {33} and 40 < len(scores) < 0.5 * len(free_after_a_win)


def test_moves_with_lucky_returns_weigh_less_but_a_rare_crash_still_counts():
    torch.manual_seed(0)
    weigh = SampleWeights(Config().changed(observation="features", luck_power=1), "cpu")
    seen = torch.zeros(400, *FEATURES.shape)
    seen[200:, 0] = 1
    batch = Batch(seen, torch.zeros(400, dtype=torch.int64), *[seen] * 4)
    errors = torch.full((400,), 0.1)
    errors[-10:] = 18.1  # So the mean error of the second half is 1.
    for _ in range(900):
        weights = weigh(batch, errors)
    assert weights[0] / weights[200] == pytest.approx(10, rel=0.1)
    assert weights[-1] == pytest.approx(weights[200]) and weights.mean() == pytest.approx(1)


def test_only_a_loss_costs_more_as_the_run_goes_on():
    before = position((2, 0), "DD", UP, (5, 0)).select(np.zeros(2, int))
    (after := before.copy()).step([UP, RIGHT])
    rewards = Rewards(reward="events", reward_scale=1, crash_reward=-10, loss_growth=2)
    first, last = (rewards(Move(before, after, DETAILS, DETAILS(before), at)) for at in (0, 1))
    assert (first[0], last[0]) == (-10, -30) and first[1] == last[1]


def test_the_expert_practises_in_mazes_and_on_large_boards():
    main(["--preset=expert", "--steps=1", "--warm-up=0", "--check-games=1", "--batch-size=8"])
    arrays = checkpoint.read(runs_folder() / "expert-1/checkpoint.safetensors")[1]
    assert arrays["state/1/walls"].all() and not arrays["state/0/walls"].any()
    assert max(grids.shape[1] for name, grids in arrays.items() if "entered" in name) == 900


def test_a_flag_of_the_target_network_turns_it_on():
    changes = {}, {"double": True}, {"target_period": 9}, {"target_blend": 1}
    assert [Learning(**each).has_target for each in changes] == [False, True, True, True]


def test_the_costs_fade_over_two_thirds_of_a_run():
    free = dict.fromkeys(
        ["region_cost", "wait_cost", "hole_cost", "move_reward", "closer_reward"], 0
    )
    rewards = Rewards(**free, reward_scale=1, cost_fade=0.5)
    before, after = (position((1, 0), "DLDDD", UP, (5, 5)) for _ in range(2))
    after.step([LEFT])
    moves = [Move(before, after, DETAILS, DETAILS(before), share) for share in (0, 1 / 3, 0.9)]
    assert [rewards(move)[0] for move in moves] == pytest.approx([-1, -0.75, -0.5])


def test_the_plain_preset_learns_without_any_addition():
    main(["--preset=plain", "--board=6x6", "--steps=100000", "--check-games=32"])
    assert find_player("plain-1").card.mean_score > 12


def test_the_loop_learns_on_one_thread_too():
    main([*SMALL, "--steps=120000", "--points=1", "--no-overlap"])
    assert find_player("dqn-1").card.mean_score > 5
