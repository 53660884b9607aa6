import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from models.scripted import Cycle, Greedy
from snake_engine.boards import Boards, rules_of_game
from snake_engine.rules import Result, Rules
from tests.helpers import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    any_rules,
    floor_cells,
    food_of,
    moved,
    position,
    seeds,
)


def reference_move(rules, floor, snake, heading, food, hunger, action):
    """The rules in a few plain lines. Returns the new snake, heading, hunger and the result."""
    if moved(moved((0, 0), heading), action) != (0, 0):
        heading = action
    head = moved(snake[0], heading)
    if head not in floor:
        return snake, heading, hunger, Result.WALL
    if head in (snake if rules.tail_kills else snake[:-1]):
        return snake, heading, hunger, Result.SELF
    if head == food:
        full = len(snake) + 1 == len(floor)
        return [head, *snake], heading, 0, Result.WIN if full else Result.FOOD
    limit = 2 * rules.width * rules.height if rules.hunger is None else rules.hunger
    result = Result.STARVED if hunger + 1 == limit else Result.MOVE
    return [head, *snake[:-1]], heading, hunger + 1, result


def play_beside_reference(rules, seed, choose, most_moves):
    boards = Boards.start(rules, [seed])
    state, floor = boards.state[0], floor_cells(rules_of_game(rules, seed))
    snake = [(rules.width // 2 - back, rules.height // 2) for back in range(rules.start_length)]
    heading, hunger = RIGHT, 0
    for step in range(1, most_moves):
        food, action = food_of(boards), int(choose(boards))
        assert food not in snake
        assert food in floor
        snake, heading, hunger, result = reference_move(
            rules, floor, snake, heading, food, hunger, action
        )
        boards.step([action])
        assert boards.snake() == snake
        assert (state["heading"], state["result"], state["hunger"]) == (heading, result, hunger)
        assert (state["steps"], state["score"]) == (step, len(snake) - rules.start_length)
        assert state["over"] == (result >= Result.WALL or step == rules.max_steps)
        assert result == Result.FOOD or food_of(boards) == food
        if state["over"]:
            break
    return result


@given(any_rules(), seeds, st.sampled_from([0.02, 0.1, 1]))
def test_any_game_follows_the_reference_rules(rules, seed, wildness):
    rng = random.Random(seed)

    def choose(boards):
        return rng.randrange(4) if rng.random() < wildness else Greedy().act(boards)[0]

    play_beside_reference(rules, seed, choose, 400)


@given(st.sampled_from([(6, 6), (6, 7), (7, 6), (9, 8)]), st.integers(1, 4), st.booleans(), seeds)
def test_games_follow_the_reference_rules_to_a_full_board(size, start_length, tail_kills, seed):
    rules = Rules(*size, start_length, tail_kills)
    assert play_beside_reference(rules, seed, lambda b: Cycle().act(b)[0], 9999) == Result.WIN


@given(st.sampled_from([(6, 6), (6, 8), (10, 6)]), st.integers(1, 4), st.integers(1, 50), seeds)
def test_random_mazes_follow_the_reference_rules_to_a_full_board(size, length, density, seed):
    rules = Rules(*size, length, maze=f"random-{density}")
    assert play_beside_reference(rules, seed, lambda b: Cycle().act(b)[0], 9999) == Result.WIN


@pytest.mark.parametrize(("tail_kills", "result"), [(False, Result.MOVE), (True, Result.SELF)])
def test_entering_the_cell_that_the_tail_leaves(tail_kills, result):
    boards = position((1, 1), "RDL", LEFT, (5, 5), Rules(6, 6, tail_kills=tail_kills))
    boards.step([DOWN])
    assert boards.state["result"][0] == result


@pytest.mark.parametrize(("hunger", "moves"), [(None, 72), (10, 10), (0, 300)])
def test_a_circling_snake_starves_on_the_stated_move(hunger, moves):
    boards = position((1, 1), "RD", LEFT, (5, 5), Rules(6, 6, hunger=hunger))
    for action in [DOWN, RIGHT, UP, LEFT] * 75:
        boards.step([action])
    assert boards.state["steps"][0] == moves
    assert boards.state["result"][0] == (Result.MOVE if hunger == 0 else Result.STARVED)


def test_a_game_is_the_same_alone_and_in_a_batch():
    rules = Rules(9, 7)
    batch, alone = Boards.start(rules, range(20)), Boards.start(rules, [13])
    for _ in range(150):
        for boards in batch, alone:
            boards.step(Greedy().act(boards))
        assert batch.state[13] == alone.state[0]
    assert alone.state["score"][0] > 5


def test_one_seed_gives_the_same_food_unless_a_snake_covers_it():
    meals = []
    for player in Greedy(), Cycle():
        boards, seen = Boards.start(Rules(8, 8), [7]), {}
        while not boards.state["over"][0]:
            seen.setdefault(int(boards.state["score"][0]), (food_of(boards), boards.snake()))
            boards.step(player.act(boards))
        meals.append(seen.values())
    pairs = list(zip(*meals, strict=False))
    for (food, snake), (other_food, other_snake) in pairs:
        assert food == other_food or food in other_snake or other_food in snake
    assert sum(mine[0] == theirs[0] for mine, theirs in pairs) > 5


def test_food_is_uniform_over_free_cells():
    boards = Boards.start(Rules(7, 6), range(20_000))
    counts = Counter(boards.state[["food_x", "food_y"]].tolist())
    assert len(counts) == 7 * 6 - 3
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_restarting_touches_only_the_chosen_boards():
    boards = Boards.start(Rules(), [1, 2])
    boards.step([UP, UP])
    boards.restart([1], [5])
    assert boards.state["steps"].tolist() == [1, 0]
    assert boards.state[1] == Boards.start(Rules(), [5]).state[0]


@pytest.mark.parametrize("actions", [[4], [-1], [256], [1.0], [0, 1], np.array([], int)])
def test_nonsense_actions_are_refused(actions):
    with pytest.raises(ValueError, match="action"):
        Boards.start(Rules(), [0]).step(actions)


@given(any_rules(st.integers(6, 64)))
def test_rules_survive_being_written_down(rules):
    assert Rules.parse(rules.board, rules.departures) == rules


@pytest.mark.parametrize(
    ("size", "departures"),
    [("5x6", ""), ("6x65", ""), ("16", ""), ("6x6", "start_length=5"), ("6x6", "wrap=1")],
)
def test_impossible_rules_are_refused(size, departures):
    with pytest.raises(ValueError):
        Rules.parse(size, departures)
