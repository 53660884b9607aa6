import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from models.arena import Purpose, Scorecard, game_seeds, play
from models.player import WrongBoard
from models.scripted import Cycle
from models.solver import Solver
from snake_engine.mazes.choosing import with_maze
from snake_engine.rules import Result, Rules
from tests.helpers import maze, seeds
from training.compare.__main__ import main as compare
from training.compare.differences import paired_moves

even_sides = st.sampled_from([6, 8, 10])


@given(even_sides, even_sides, st.integers(1, 4), st.sampled_from(["", "random-30"]), seeds)
def test_it_fills_any_even_board_and_any_generated_maze(width, height, length, walls, seed):
    rules = Rules(width, height, length, maze=walls)
    assert play(Solver(), rules, np.array([seed], np.uint64)).win_rate == 1


def test_it_fills_the_hardest_built_in_maze():
    assert play(Solver(), with_maze("labyrinth"), np.arange(2)).win_rate == 1


def test_it_takes_under_half_the_moves_of_a_fixed_cycle():
    solver, cycle = (play(each, Rules(12, 12), np.arange(8)) for each in (Solver(), Cycle()))
    assert solver.mean_steps_to_win < cycle.mean_steps_to_win / 2


@pytest.mark.parametrize("rules", [Rules(7, 6), Rules(7, 7), maze("#.....", *["......"] * 5)])
def test_it_refuses_a_board_that_is_not_made_of_blocks(rules):
    with pytest.raises(WrongBoard, match="even sides"):
        play(Solver(), rules, np.arange(1))


def test_compare_pairs_the_moves_of_those_who_nearly_always_win(tmp_path, capsys):
    path = tmp_path / "figures.json"
    compare(["cycle", "greedy", "solver", "--board=6x6", "--games=20", f"--json={path}"])
    [gap] = json.loads(path.read_text())["moves_differences"]
    games = game_seeds(Purpose.REPORT, 0, 20)
    moves = [play(each, Rules(6, 6), games).final["steps"] for each in (Cycle(), Solver())]
    interval = gap["mean"] - gap["margin"], gap["mean"] + gap["margin"]
    assert interval == pytest.approx(tuple(stats.ttest_rel(*moves).confidence_interval()))
    assert "fewer moves than cycle, in the 20 games that both won" in capsys.readouterr().out


def test_a_lost_game_is_counted_and_does_not_pass_for_a_quick_one():
    careful = play(Solver(), Rules(6, 6), np.arange(20))
    risky = Scorecard("risky", careful.final.copy())
    risky.final["steps"] -= 10
    risky.final["steps"][0], risky.final["result"][0] = 1, Result.WALL
    [gap] = paired_moves([careful, risky])
    assert (gap.quicker, gap.mean, gap.games, gap.losses) == ("risky", 10, 19, (1, 0))
