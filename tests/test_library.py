"""`import copyhead`: the same results as the commands, seen inline, and for other RL tools."""

import io
import json
import re
import subprocess
import sys
from base64 import b64decode

import minari
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from PIL import Image

import copyhead
from data.commands.export import main as export
from data.formats.step_table import write_table
from data.games import AI, Game, Identity
from examples import own_experiment
from models.catalog import find_player
from snake_engine.boards import Boards
from snake_engine.rendering import PALETTE
from snake_engine.rules import Rules
from tests.helpers import greedy_games
from tests.test_commands import ROOT
from training.compare.__main__ import main as compare
from training.dqn.config import Config
from training.dqn.environments import Environments
from training.imitation.__main__ import main as imitation

SENSES = "examples.own_experiment:senses"


@pytest.fixture
def table(tmp_path):
    write_table(tmp_path / "games.csv", greedy_games(5, "8x8", player="<b>Ada"))
    return tmp_path / "games.csv"


def picture_in(page):
    return Image.open(io.BytesIO(b64decode(re.search(r'base64,([^"]+)', page)[1])))


def test_importing_loads_neither_torch_nor_pygame():
    code = "import copyhead, sys; print({'torch', 'pygame', 'pandas', 'sklearn'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_functions_give_the_commands_figures(table, tmp_path):
    figures, model = tmp_path / "figures.json", tmp_path / "model.onnx"
    imitation([f"--data={table}", "--games=5", f"--json={figures}", f"--out={model}"])
    cloned = copyhead.clone(copyhead.load_games(table), games=5)
    assert cloned.mean_score == json.loads(figures.read_text())["evaluation"]["mean_score"]
    assert cloned.save().read_bytes() == model.read_bytes()

    compare([str(model), "greedy", "--games=4", "--maze=stones", "--seed=3", f"--json={figures}"])
    flags = {"games": 4, "maze": "stones", "seed": 3}
    printed = json.loads(figures.read_text())["players"]
    frame = copyhead.compare(cloned, "greedy", **flags).to_dataframe()
    assert frame["mean_score"].tolist() == [each["mean_score"] for each in printed]
    assert [game.score for game in copyhead.play("greedy", **flags)] == printed[1]["scores"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: copyhead.compare("greedy", gmaes=3), "no setting 'gmaes'"),
        (lambda: copyhead.compare("greedy", "greedy"), "2 players are called greedy"),
        (lambda: copyhead.play("greedy", 0), "at least 1"),
        (lambda: copyhead.make_env(reward="kind"), "takes shaped, events"),
        (lambda: copyhead.make_env(food_reward=3), "needs a reward"),
        (lambda: copyhead.clone([], out="x.onnx"), "saves nothing"),
        (lambda: copyhead.train_dqn(steps=1, minutes=1), "only one of"),
    ],
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises(copyhead.InputError, match=cause):
        call()


def test_boards_and_games_are_seen_and_tabled(table):
    picture = Image.open(io.BytesIO(Boards.start(Rules(8, 8), range(99))._repr_png_()))
    assert picture.size == (6 * 132, 132) and picture.getpixel((74, 74)) == tuple(PALETTE[2])
    games = copyhead.load_games(table)
    assert picture_in(games[0]._repr_html_()).n_frames >= min(300, len(games[0]))
    assert "<b>" not in games._repr_html_() + games[0]._repr_html_()
    steps, whole = games.steps_dataframe(), games.to_dataframe()
    meals = steps[steps["result"] == "food"].groupby("game").size()
    assert meals.tolist() == whole["score"].tolist() and len(steps) == whole["moves"].sum()


@pytest.mark.parametrize("reward", ["shaped", "events", "examples.own_experiment:steady"])
def test_the_environment_pays_and_shows_what_the_trainer_does(reward):
    flags = {
        "reward": reward,
        "observation": "nearby",
        "board": "6x6",
        "food_reward": 7,
        "hunger": 9,
    }
    config = Config().changed(
        boards=30, practice_share=0, scouts=0, stagger=False, retry=0, **flags
    )
    trainer, envs = (
        Environments(config, np.random.default_rng(0), []),
        copyhead.make_env(30, **flags),
    )
    [boards], endings = trainer._batches, 0
    envs.reset(seed=0)
    for _ in range(40):
        envs.boards.state[:], envs.boards.entered[:] = boards.state, boards.entered
        actions = envs.action_of(find_player("keen"))
        trainer.observe()
        rewards, done, _ = trainer.step(actions, 0)
        seen, paid, terminated, _, _ = envs.step(actions)
        assert np.allclose(paid, rewards) and np.array_equal(terminated, done)
        assert np.array_equal(seen[~done], trainer.observe()[~done])
        endings += done.sum()
    assert endings > 10


@pytest.mark.parametrize("actions", ["turns", "directions"])
def test_any_player_acts_in_an_environment_with_an_observation_of_ones_own(actions):
    env = copyhead.make_env(observation=own_experiment.senses, actions=actions, board="8x8")
    env.reset(seed=0)
    for _ in range(60):
        seen, *_, info = env.step(env.unwrapped.action_of(find_player("rf")))
    assert seen.shape == (6,) and info["score"] > 4
    check_env(copyhead.make_env(reward="shaped").unwrapped, skip_render_check=True)


def test_a_player_that_sees_earlier_boards_gets_them_from_the_environment():
    envs = copyhead.make_env(1, board="6x6")
    envs.reset(seed=0)
    envs.boards.recent(3)
    steps = []
    for _ in range(5):  # It meets the wall on its third move, and begins again.
        envs.step(np.ones(1, int))
        steps.append([int(each.state["steps"][0]) for each in envs.boards.recent(3)])
    assert steps == [[1, 0, 0], [2, 1, 0], [3, 2, 1], [0, 0, 0], [1, 0, 0]]


def test_cloning_and_exporting_take_an_observation_of_ones_own(table, tmp_path, capsys):
    imitation([f"--data={table}", f"--observation={SENSES}", "--games=5"])
    assert f"plays as rf-1+{SENSES}" in capsys.readouterr().out
    with pytest.raises(copyhead.InputError, match="own code"):
        find_player("rf-1")
    assert copyhead.load_player(f"rf-1+{SENSES}").card.observation == SENSES
    export([str(table), f"--observation={SENSES}", f"--out={tmp_path / 'a.npz'}"])
    assert np.load(tmp_path / "a.npz")["final_observations"].shape == (5, 6)


@pytest.mark.parametrize("observation", ["features", "grid", "habits"])
def test_exported_episodes_equal_the_environments(observation, tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "minari"))
    env, lived, games = copyhead.make_env(observation=observation, board="6x6"), [], []
    for number, name in enumerate(["greedy", "cycle", "random"]):  # A crash, a win, and a wall.
        rows, game = [(env.reset(seed=number)[0],)], env.unwrapped
        directions, seed = [], game.boards.state["seed"][0]
        while not game.boards.state["over"][0]:
            rows.append((*env.step(action := game.action_of(find_player(name)))[:4], action))
            directions.append(game.boards.state["heading"][0])
        lived.append(rows)
        who = Identity(game_id=f"g{number}", source=AI)
        games.append(Game.from_actions(who, Rules(6, 6), seed, np.array(directions)))
    write_table(table := tmp_path / "games.csv", games)
    export([str(table), f"--observation={observation}", "--minari=snake/test-v0"])
    export(
        [
            str(table),
            f"--observation={observation}",
            "--trim=0",
            "--min-score=0",
            f"--out={tmp_path}/a.npz",
        ]
    )
    dataset, finals = (
        minari.load_dataset("snake/test-v0"),
        np.load(tmp_path / "a.npz")["final_observations"],
    )
    for episode, rows, final in zip(dataset.iterate_episodes(), lived, finals, strict=True):
        assert np.array_equal(episode.observations, [row[0] for row in rows])
        assert np.array_equal(final, rows[-1][0])
        stored = episode.rewards, episode.terminations, episode.truncations, episode.actions
        assert [*zip(*stored, strict=True)] == [row[1:] for row in rows[1:]]
    assert dataset.recover_environment().observation_space == env.observation_space
    for name, cause in ("snake/test-v0", "already exists"), ("../x", "refuses"):
        with pytest.raises(copyhead.InputError, match=cause):
            copyhead.Games(games).to_minari(name)


def test_the_notebook_runs_and_shows_its_results(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    cells, names, pages = json.loads((ROOT / "examples/mazes.ipynb").read_text())["cells"], {}, []
    for *statements, last in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
        exec("".join(statements), names)
        pages.append(getattr(eval(last, names), "_repr_html_", str)())
    assert [picture_in(page).format for page in pages if "<img" in page] == ["GIF", *["PNG"] * 3]
    assert names["mazes"]["DQN, mazes"] > names["mazes"]["DQN, no mazes"]
