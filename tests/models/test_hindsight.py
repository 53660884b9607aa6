import numpy as np
import pytest

from models.catalog import find_player
from models.hindsight import crashed, disagreements, find_mistake
from snake_engine.escape import NONE_FOUND, way_out
from snake_engine.rules import Result
from tests.helpers import DOWN, RIGHT, UP, greedy_games, position


def can_last(boards, moves):
    """By trying every line of play. After a meal, there is no more food."""
    for _ in range(moves):
        boards = boards.select(np.arange(len(boards)).repeat(3))
        boards.step(boards.directions(np.arange(len(boards)) % 3))
        results = boards.state["result"]
        boards.state["food_x"][results == Result.FOOD] = -1
        boards.state["hunger"] = 0
        if Result.WIN in results:
            return True
        boards = boards.select((results <= Result.FOOD).nonzero()[0][:3000])
    return len(boards) > 0


def test_a_snake_can_wait_in_a_pocket_only_if_it_opens_in_time():
    assert way_out(position((1, 0), "DLDDD", UP, (5, 5)))[0] == RIGHT
    assert way_out(position((0, 0), "RDLD", 3, (5, 5)))[0] == NONE_FOUND
    assert way_out(position((0, 0), "RDL", 3, (5, 5)))[0] == DOWN


@pytest.mark.parametrize("number", range(12))
def test_the_mistake_is_the_last_move_with_a_way_out(number):
    game = [game for game in greedy_games(16, "6x6") if crashed(game)][number]
    move, way = find_mistake(game)
    saved = game.boards(np.array([move]))
    saved.step([way])
    saved.state["food_x"][saved.state["result"] == Result.FOOD] = -1
    assert not saved.state["over"][0] and can_last(saved, 40)
    for later in range(move + 1, len(game)):
        assert not can_last(game.boards(np.array([later])), 40)


def test_disagreements_are_the_moves_that_a_model_would_not_make():
    [game], dqn = greedy_games(1), find_player("dqn")
    theirs = dqn.act(game.boards(np.arange(len(game))))
    different = np.flatnonzero(theirs != game.steps["action"])
    assert 0 < len(different) < len(game)
    assert disagreements(game, dqn).tolist() == different.tolist()
