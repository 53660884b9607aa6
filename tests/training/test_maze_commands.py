"""`--maze` in each command."""

import json

import numpy as np
import pytest

from app.commands.gif import main as gif
from data.formats.step_table import write_table
from data.games import finished
from models.arena import Purpose, game_seeds, play
from models.catalog import find_player
from plumbing.errors import InputError
from plumbing.home import runs_folder
from snake_engine.mazes.choosing import with_maze
from snake_engine.mazes.text import maze_text
from snake_engine.rules import Rules
from snake_engine.stepping import WALL
from tests.helpers import as_if_played, maze
from training.compare.__main__ import main as compare
from training.dqn import checkpoint
from training.dqn.__main__ import main as dqn
from training.dqn.config import Config
from training.dqn.run_folder import RunFolder
from training.imitation.__main__ import main as imitation
from training.imitation.likeness import Tally
from training.tournament.__main__ import main as tournament

SMALL = ["--boards=16", "--batch-size=16", "--replay-size=1000", "--warm-up=0", "--points=1"]
SMALL += ["--check-games=2", "--hidden", "8"]
NOOK = maze("#.....", *["......"] * 4, ".....#")


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "secret name.txt").write_text(maze_text(NOOK))
    return path


def figures_of(command, tmp_path, *flags):
    command([*map(str, flags), f"--json={tmp_path / 'figures.json'}"])
    return json.loads((tmp_path / "figures.json").read_text())


def test_a_table_of_players_by_boards_holds_the_arenas_figures(file, tmp_path, capsys):
    flags = "greedy", "cycle", "--games=5", "--board=8x8", "--boards", "6x6", "--mazes"
    plot = tmp_path / "table.png"
    heats = figures_of(compare, tmp_path, *flags, "random", file, f"--plot={plot}")["boards"]
    assert [heat["board"] for heat in heats] == ["6x6", "8x8:random-15", NOOK.board]
    assert [[*heat["left_out"]] for heat in heats] == [[], [], ["cycle"]]
    printed = capsys.readouterr().out
    for heat in heats:
        seeds = game_seeds(Purpose.REPORT, 0, 5)
        scores = play(find_player("greedy"), Rules.parse(heat["board"]), seeds).summary()
        assert heat["players"][0]["scores"] == scores.scores
        assert scores.score_with_interval in printed
    assert all(words in printed for words in ("random 8x8 mazes", "secret name.txt", "2x2 blocks"))
    assert plot.exists()


def test_a_run_in_a_maze_resumes_without_its_file_and_its_model_names_no_file(file):
    dqn([*SMALL, f"--maze={file}", "--steps=64", "--run=a"])
    file.unlink()
    dqn(["--resume", "--steps=128"])
    card = find_player("a").card
    assert card.board == NOOK.board and "secret" not in repr(card)
    grids = checkpoint.read(RunFolder(runs_folder() / "a").checkpoint)[1]["entered/0"]
    assert np.all((grids == WALL) == NOOK.walls.ravel())
    with pytest.raises(InputError, match="--board cannot change"):
        dqn(["--resume", "--steps=256", "--maze=random"])


def test_practice_boards_with_even_sides_have_random_mazes_too():
    boards = [rules.board for rules in Config(maze="random-20").practice_rules()]
    assert boards == ["12x12:random-20", "10x10:random-20", "8x8:random-20", "9x11", "7x7"]


def test_a_teacher_and_its_clone_play_on_the_practice_boards_too(tmp_path):
    flags = "--teacher=greedy --teacher-games=3 --dagger-rounds=1 --games=2 --max-pairs=8000"
    flags += " --temperature 0.1"
    flags += " --board=6x6 --practice-boards 9x7 8x8:random-15"
    figures = figures_of(imitation, tmp_path, *flags.split())
    assert (figures["board"], figures["games_read"]) == ("6x6", 9)
    with pytest.raises(InputError, match="needs --teacher"):
        imitation(["--practice-boards", "9x7"])


def test_an_imitator_learns_in_random_mazes_and_says_where_its_teacher_played(tmp_path):
    flags = "--teacher=greedy --teacher-games=6 --dagger-rounds=1 --games=20 --max-pairs=8000"
    flags += " --temperature 0.1"
    figures = figures_of(imitation, tmp_path, *flags.split(), "--board=10x10", "--maze=random")
    assert (figures["board"], figures["other_boards"]) == ("10x10:random-15", "")
    assert figures["teachers"]["name"] == "its teachers in 6 mazes"
    assert figures["evaluation"]["mean_score"] > 5


def test_scores_in_a_maze_are_not_mixed_with_those_on_its_empty_board(file, tmp_path):
    in_maze = as_if_played(2, NOOK.board)
    write_table(table := tmp_path / "games.csv", in_maze + as_if_played(3))
    flags = f"--data={table}", f"--maze={file}", "--games=2"
    results = figures_of(tournament, tmp_path, *flags)
    [ada] = [each for each in results["standings"] if not each["guest"]]
    assert ada["own_mean_score"] == np.mean([game.score for game in finished(in_maze)])
    assert results["other_boards"] == "Learning also used 3 games on 6x6."
    _, person = figures_of(compare, tmp_path, "greedy", *flags)["players"]
    assert person["mean_score"] == ada["own_mean_score"]


def test_a_mazes_walls_count_as_walls_to_hug():
    corridors = maze(*["#.#.#.#."] * 3, "........", *["#.#.#.#."] * 3)
    assert Tally(as_if_played(5, corridors.board)).habits["edge"] > 0.5


def test_a_gif_can_be_of_a_maze(tmp_path):
    flags = "cycle", "--board=6x6", "--maze=random", "--frames=3", f"--out={tmp_path / 'a.gif'}"
    assert figures_of(gif, tmp_path, *flags)["best_score"] == 36 - 4 - 3


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--maze nowhere", "no maze or file 'nowhere': try random, corners"),
        ("--maze=", "no maze or file ''"),
        ("--maze pillars --board 10x10", "is 16x16, so the board cannot be 10x10"),
        ("--maze random --board 17x15", "even sides"),
        ("--maze random-90", "at most 50%"),
        ("--maze spiral --start-length 9", "the snake starts in row 9, column 3"),
        ("--maze spiral --mazes all", "neither --maze nor --data"),
    ],
)
def test_a_maze_that_cannot_be_used_is_refused(flags, message):
    with pytest.raises(InputError, match=message):
        compare(["greedy", *flags.split()])


def test_a_run_on_a_small_empty_board_can_go_on_in_a_maze_of_another_size():
    dqn([*SMALL, "--board=6x6", "--steps=64", "--run=a"])
    dqn(
        [
            "--start-from=a",
            "--maze=pillars",
            "--steps=64",
            "--run=b",
            "--check-games=1",
            "--points=1",
        ]
    )
    grids = checkpoint.read(RunFolder(runs_folder() / "b").checkpoint)[1]["entered/0"]
    assert np.all((grids == WALL) == with_maze("pillars").walls.ravel())
