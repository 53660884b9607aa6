import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from models.catalog import find_player
from snake_engine.observations import OBSERVATIONS
from snake_engine.rules import Result
from tests.helpers import DOWN, LEFT, RIGHT, UP

ID = "Copyhead/Snake-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", OBSERVATIONS)
def test_it_passes_gymnasiums_checker_without_a_warning(observation):
    check_env(
        gymnasium.make(ID, board="7x9", observation=observation, render_mode="rgb_array").unwrapped
    )


@pytest.mark.parametrize("observation", OBSERVATIONS)
def test_a_whole_game_stays_in_its_space_and_its_rewards_add_up_to_its_score(observation):
    env = gymnasium.make(ID, board="8x8", observation=observation, actions="directions")
    env.reset(seed=1)
    player, rewards, terminated = find_player("dqn"), 0, False
    while not terminated:
        seen, reward, terminated, truncated, info = env.step(player.act(env.unwrapped.boards)[0])
        rewards += reward
        assert seen in env.observation_space and not truncated
    assert rewards == info["score"] == 61


def test_a_copy_plays_on_like_the_original_and_apart_from_it():
    env = gymnasium.make(ID, actions="directions")
    env.reset(seed=0)
    twin, actions = copy.deepcopy(env), []
    for _ in range(60):
        actions.append(find_player("greedy").act(env.unwrapped.boards)[0])
        *_, info = env.step(actions[-1])
    assert twin.unwrapped.boards.state["steps"] == 0 and info["score"] > 0
    assert [twin.step(action) for action in actions][-1][-1] == info


def last_step(actions, **options):
    env = gymnasium.make(ID, observation="grid", **options)
    env.reset(seed=0)
    return [env.step(action) for action in actions][-1][1:4]


def test_a_crash_terminates_and_a_limit_truncates():
    assert last_step([UP] * 9) == (-1, True, False)
    assert last_step([UP] * 9, max_steps=9) == (-1, True, False)
    assert last_step([UP] * 3, max_steps=3) == (0, False, True)
    assert last_step([UP, LEFT, DOWN, RIGHT] * 128) == (0, False, True)


def test_bad_actions_and_options_are_refused():
    env, many = gymnasium.make(ID).unwrapped, gymnasium.make_vec(ID, 2)
    env.reset()
    for step, action in (
        (env.step, 3),
        (env.step, -1),
        (many.step, [0, 9]),
        (many.step, [0]),
        (many.step, [0.5, 1]),
    ):
        with pytest.raises(ValueError, match="whole number"):
            step(action)
    with pytest.raises(ValueError, match="observation must be one of"):
        gymnasium.make(ID, observation="pixels")


def test_the_picture_has_a_colour_for_each_thing():
    env = gymnasium.make(ID, board="8x6", render_mode="rgb_array")
    env.reset(seed=0)
    picture = env.render()
    _, pixels = np.unique(picture.reshape(-1, 3), axis=0, return_counts=True)
    assert picture.shape == (96, 128, 3) and sorted(pixels // 256) == [1, 1, 2, 44]


def test_the_vector_environment_is_native_and_plays_the_single_ones_game():
    many, one = gymnasium.make_vec(ID, 5, board="6x6"), gymnasium.make(ID, board="6x6")
    assert type(many).__name__ == "SnakeVectorEnv"
    assert np.array_equal(many.reset(seed=3)[0][0], one.reset(seed=3)[0])
    terminated = False
    while not terminated:
        turns = many.boards.turns(find_player("greedy").act(many.boards))
        batch, (seen, reward, terminated, truncated, info) = many.step(turns), one.step(turns[0])
        assert np.array_equal(batch[0][0], seen) and batch[0] in many.observation_space
        assert [part[0] for part in (*batch[1:4], batch[4]["score"])] == [
            reward,
            terminated,
            truncated,
            info["score"],
        ]


def test_a_game_that_ended_begins_again_on_the_next_step_with_new_food():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec(ID, 50, observation="grid")
    )
    first, _ = envs.reset(seed=0)
    kept = first.copy()
    *_, terminated, _, info = [envs.step(np.full(50, UP)) for _ in range(9)][-1]
    assert terminated.all() and set(info["episode"]["l"]) == {9}
    again, rewards, terminated, *_ = envs.step(np.full(50, UP))
    assert not rewards.any() and not terminated.any() and np.array_equal(first, kept)
    assert np.array_equal(again[:, :3], first[:, :3]) and not np.array_equal(
        again[:, 3], first[:, 3]
    )
    assert set(envs.unwrapped.boards.state["result"]) == {Result.MOVE}


def test_a_step_after_the_end_is_refused_until_a_reset():
    env = gymnasium.make("Copyhead/Snake-v0", board=6)
    env.reset(seed=0)
    while not env.step(1)[2]:
        pass
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)
    env.reset()
    assert not env.step(1)[2]


@pytest.mark.parametrize(("board", "size"), [(10, "10x10"), ((8, 6), "8x6"), ("8X6", "8x6")])
def test_a_board_can_be_given_as_numbers(board, size):
    assert gymnasium.make("Copyhead/Snake-v0", board=board).unwrapped.boards.rules.size == size


@pytest.mark.parametrize(
    "option", [{"board": None}, {"hunger": 1.5}, {"max_steps": "9"}, {"tail_kills": "no"}, {"x": 1}]
)
def test_an_option_of_the_wrong_kind_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        gymnasium.make("Copyhead/Snake-v0", **option)


@pytest.mark.parametrize("mode", ["vector_entry_point", "sync"])
@pytest.mark.parametrize(
    ("rules", "ending"),
    [({}, "wall"), ({"hunger": 2}, "starved"), ({"max_steps": 2}, "unfinished")],
)
def test_info_says_how_a_game_ended(mode, rules, ending):
    envs = gymnasium.make_vec("Copyhead/Snake-v0", 2, mode, **rules)
    info = envs.reset(seed=0)[1]
    while "ending" not in info:
        *_, terminated, truncated, info = envs.step(np.ones(2, int))
    assert info["ending"].tolist() == [ending] * 2
    assert info["_ending"].all() and (terminated | truncated).all()
