import csv
import json
from collections import Counter

import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from PIL import Image
from scipy import stats

from data.formats.step_table import write_table
from data.reading import read_games
from models.arena import Purpose, game_seeds, play
from models.catalog import SHIPPED, find_player
from models.learned import LearnedPlayer
from models.model_file import ModelCard, save_model
from plumbing.errors import InputError
from plumbing.home import models_folder
from snake_engine.boards import Boards
from snake_engine.observations import FEATURES
from snake_engine.rules import Rules
from tests.helpers import DOWN, LEFT, RIGHT, UP, greedy_games, position
from training.compare import __main__ as compare


def constant_graph(outputs):
    """A model that gives the same outputs whatever it sees."""
    weights = numpy_helper.from_array(np.zeros((*FEATURES.shape, len(outputs)), np.float32), "w")
    bias = numpy_helper.from_array(np.array(outputs, np.float32), "b")
    graph = helper.make_graph(
        [helper.make_node("Gemm", ["x", "w", "b"], ["y"])],
        "constant",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, [None, *FEATURES.shape])],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, [None, len(outputs)])],
        [weights, bias],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)], ir_version=9)


def card(**changes):
    fields = {"kind": "rf", "board": "16x16", "observation": "features", "taught_by": "a test"}
    return ModelCard(**fields | changes)


@pytest.mark.parametrize("size", ["6x6", "8x6", "10x10", "7x8", "8x7", "6x9", "20x7"])
def test_cycle_wins_from_the_shortest_and_the_longest_start(size):
    for length in 1, Rules.parse(size).width // 2 + 1:
        rules = Rules.parse(size, f"start_length={length} tail_kills=1")
        assert play(find_player("cycle"), rules, np.arange(10)).endings == {"win": 10}


def test_greedy_goes_round_its_body_and_refuses_food_in_a_trap():
    behind_the_body = position((2, 2), "DRUUU", UP, (4, 2), Rules(8, 8))
    assert find_player("greedy").act(behind_the_body)[0] in (UP, LEFT)
    in_a_dead_end = position((1, 0), "DLDDDD", UP, (0, 0))
    assert find_player("greedy").act(in_a_dead_end)[0] == RIGHT


def test_a_learned_player_is_not_saved_from_its_own_mistakes():
    player = LearnedPlayer("straight", constant_graph([0, 1, 0]).SerializeToString(), card())
    scores = play(player, Rules(), np.arange(5))
    assert scores.endings == {"wall": 5} and set(scores.final["steps"]) == {8}


def test_sampling_follows_the_temperature_and_the_game_seed():
    player = LearnedPlayer(
        "dice", constant_graph([0.25, 0.75, 0]).SerializeToString(), card(temperature=0.5)
    )
    boards = Boards.start(Rules(), np.arange(5000))
    actions = player.act(boards)
    assert np.mean(actions == UP) == pytest.approx(0.1, abs=0.015)
    assert DOWN not in actions
    assert np.array_equal(player.act(boards.select(np.arange(100, 200))), actions[100:200])


def test_the_arena_gives_each_seed_the_same_game_in_any_batch():
    greedy, rules = find_player("greedy"), Rules(7, 7)
    many, few = play(greedy, rules, np.arange(700)), play(greedy, rules, np.arange(600, 610))
    assert many.final[600:610].tolist() == few.final.tolist()


def test_no_seed_serves_two_purposes_or_two_runs():
    seeds = [game_seeds(purpose, seed, 50) for purpose in Purpose for seed in (0, 1, 2**30 - 1)]
    assert len(set(np.concatenate(seeds).tolist())) == 3 * len(Purpose) * 50


@pytest.mark.parametrize(
    ("name", "least"), [("dqn", 245), ("dqn-board", 235), ("cnn", 200), ("rf", 200)]
)
def test_shipped_models_play_well_and_are_small(name, least):
    assert play(find_player(name), Rules(), np.arange(16)).mean_score >= least
    assert SHIPPED[name].stat().st_size < 15_000_000


@pytest.mark.parametrize("size", ["6x6", "15x17", "64x6", "64x64"])
def test_the_shipped_dqn_plays_on_other_sizes(size):
    rules = Rules.parse(size, "max_steps=1500")
    assert play(find_player("dqn"), rules, np.arange(8)).mean_score >= 10


def spoil_metadata(path, text):
    graph = onnx.load(path)
    helper.set_model_props(graph, {"copyhead": text} if text else {})
    onnx.save(graph, path)


def keep_weights_apart(path):
    onnx.save(onnx.load(path), path, save_as_external_data=True, size_threshold=0)


SPOILERS = {
    "in another file": keep_weights_apart,
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:99]),
    "not a model": lambda path: path.write_bytes(b"\x80\x04cos\nsystem\n."),
    "not a Copyhead model": lambda path: spoil_metadata(path, ""),
    "newer Copyhead": lambda path: spoil_metadata(path, '{"format_version": 3}'),
    "damaged metadata": lambda path: spoil_metadata(path, "[1]"),
    "cannot be run": lambda path: save_model(path, onnx.load(path), card(observation="planes")),
    "needs an observation": lambda path: save_model(path, onnx.load(path), card(observation="?")),
    "each action": lambda path: save_model(path, constant_graph([1, 0]), card()),
}


@pytest.mark.parametrize("cause", SPOILERS)
def test_a_bad_model_file_gets_one_line_with_the_cause(cause):
    path = models_folder() / "mine.onnx"
    save_model(path, constant_graph([0, 1, 0]), card())
    assert find_player("mine").name == find_player(str(path)).name == "mine"
    SPOILERS[cause](path)
    with pytest.raises(InputError, match=f"^[^\n]*mine.onnx [^\n]*{cause}[^\n]*$"):
        find_player("mine")


def test_compare_prints_the_figures_that_its_log_holds(tmp_path, capsys):
    names = ["dqn", "cnn", "rf", "greedy", "cycle", "random"]
    log, figures = tmp_path / "log.csv", tmp_path / "figures.json"
    compare.main([*names, "--games=12", "--board=8x6", f"--log={log}", f"--json={figures}"])
    printed, games = capsys.readouterr().out, read_games([log]).games
    players = json.loads(figures.read_text())["players"]
    assert [player["name"] for player in players] == names
    for player in players:
        own = [game for game in games if game.identity.player == player["name"]]
        scores, wins = [game.score for game in own], [g for g in own if g.ending == "win"]
        assert sorted(player["scores"]) == sorted(scores)
        assert player["endings"] == Counter(game.ending for game in own)
        assert player["win_rate"] == len(wins) / 12
        assert player["mean_steps_to_win"] == (np.mean(list(map(len, wins))) if wins else None)
        assert f"{np.mean(scores):.1f} ±" in printed
        if np.std(scores):
            interval = stats.ttest_1samp(scores, 0).confidence_interval()
            assert player["interval_95"] == pytest.approx(list(interval))
    with log.open() as file:
        foods = [
            (row["food_x"], row["food_y"]) for row in csv.DictReader(file) if row["step"] == "0"
        ]
    assert foods == foods[:12] * 6


def test_compare_says_where_a_board_has_no_cycle_and_plays_the_others(capsys):
    compare.main(["cycle", "greedy", "--board=7x9", "--games=3", "--max-steps=5"])
    printed = capsys.readouterr().out
    assert "no Hamiltonian cycle" in printed and "unfinished 3" in printed


def test_compare_pairs_the_seeds_adds_people_and_plots(tmp_path, capsys):
    people = greedy_games(3, player="Ada $x^$", source="human") + greedy_games(
        2, "6x6", player="Bo", source=""
    )
    write_table(tmp_path / "games.csv", people + greedy_games(2))
    flags = [
        f"--{name}={tmp_path / file}"
        for name, file in [("data", "games.csv"), ("json", "f.json"), ("plot", "p.png")]
    ]
    compare.main(
        ["sleepy", "greedy", "keen", "--board=8x8", "--games=30", "--max-steps=200", *flags]
    )
    figures = json.loads((tmp_path / "f.json").read_text())
    scores = {player["name"]: player["scores"] for player in figures["players"]}
    assert sorted(scores.pop("Ada $x^$")) == sorted(game.score for game in people[:3])
    assert len(scores) == len(figures["differences"]) == 3
    for difference in figures["differences"]:
        paired = stats.ttest_rel(scores[difference["better"]], scores[difference["worse"]])
        assert difference["interval_95"] == pytest.approx(list(paired.confidence_interval()))
        assert difference["real"] == (paired.pvalue < 0.05)
    assert "Left out 2 games on other boards" in capsys.readouterr().out
    with Image.open(tmp_path / "p.png") as plot:
        assert plot.width > 1000
    with pytest.raises(InputError, match="they played on 8x8, 6x6"):
        compare.main(["greedy", flags[0]])
