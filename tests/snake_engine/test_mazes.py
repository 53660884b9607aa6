from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.arena import one_game, play
from models.cycles import can_be_filled, find_cycle
from models.hindsight import find_mistake
from models.player import WrongBoard
from models.scripted import Cycle, Greedy
from snake_engine.boards import Boards, rules_of_game
from snake_engine.escape import NONE_FOUND, way_out
from snake_engine.mazes.built_in import BUILT_IN
from snake_engine.mazes.choosing import with_maze
from snake_engine.mazes.layout import code_of
from snake_engine.mazes.text import looks_like_a_maze, maze_text, read_maze
from snake_engine.observations import GRID, OBSERVATIONS
from snake_engine.rules import Result, Rules
from tests.helpers import LEFT, RIGHT, UP, floor_cells, maze, moved, position, seeds

ROWS = ["#.......", "..##....", "........", "........", ".....#..", "......##"]
TEXT = "\n".join(ROWS)


def cells_on_the_cycle(rules):
    ways, cells = find_cycle(rules.walls), [(rules.width // 2, rules.height // 2)]
    for _ in floor_cells(rules):
        cells.append(moved(cells[-1], ways[cells[-1][::-1]]))
    assert cells[-1] == cells[0]
    return set(cells)


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_built_in_maze_can_be_filled(name):
    rules = with_maze(name)
    assert cells_on_the_cycle(rules) == floor_cells(rules)
    scores = play(Cycle(), rules, np.arange(2))
    assert scores.win_rate == 1 and scores.mean_score == rules.top_score < 253


@given(st.integers(3, 32), st.integers(3, 32), st.integers(1, 50), seeds)
def test_every_random_maze_has_a_cycle_and_the_density_asked_for(across, down, density, seed):
    many = Rules(2 * across, 2 * down, maze=f"random-{density}")
    rules = rules_of_game(many, seed)
    assert cells_on_the_cycle(rules) == floor_cells(rules)
    assert abs(rules.walls.sum() - rules.cells * density / 100) <= 4
    assert rules.top_score == many.top_score


def test_greedy_seldom_starves_in_a_maze():
    assert play(Greedy(), with_maze("random"), np.arange(100)).endings.get("starved", 0) < 10


def test_each_seed_has_its_own_maze_and_a_restart_builds_it():
    boards = Boards.start(with_maze("random"), range(50))
    assert len({code_of(walls) for walls in boards.walls()}) == 50
    boards.restart([0], [7])
    assert np.array_equal(boards.entered[0], boards.entered[7]) and boards.are_sound()


def test_a_fixed_maze_outlasts_crashes_and_restarts():
    boards = Boards.start(rules := maze(*ROWS), [0])
    for way in UP, LEFT, UP:
        boards.step([way])
    assert boards.state["result"][0] == Result.WALL and boards.are_sound()
    boards.restart([0], [1])
    assert np.array_equal(boards.walls()[0], rules.walls)
    assert not replace(boards, rules=Rules(8, 6)).are_sound()


def test_a_maze_with_a_border_has_a_cycle_and_an_odd_one_has_none():
    bordered = maze("#" * 8, *["#......#"] * 6, "#" * 8)
    assert play(Cycle(), bordered, np.arange(3)).win_rate == 1
    assert can_be_filled(bordered.walls)
    assert can_be_filled(maze("#.#...", *["......"] * 5).walls) is False
    with pytest.raises(WrongBoard, match="2x2"):
        play(Cycle(), maze(*ROWS), np.arange(1))


@pytest.mark.parametrize("name", OBSERVATIONS)
def test_every_observation_shows_a_wall_beside_the_head(name):
    def seen(row):
        rules = maze(*["......"] * 2, row, *["......"] * 3)
        return OBSERVATIONS[name](position((3, 3), "LL", RIGHT, (5, 5), rules))

    assert not np.array_equal(seen("...#.."), seen("#....."))
    least, most = OBSERVATIONS[name].bounds
    assert least <= seen("...#..").min() and seen("...#..").max() <= most


@pytest.mark.parametrize("name", ["features", "board", "pictures", "planes", "faced_obstacles"])
def test_a_wall_looks_like_the_edge(name):
    walled = maze(*["......##"] * 6, "########")
    narrow, wide = (position((4, 5), "LL", RIGHT, (1, 1), rules) for rules in (Rules(6, 6), walled))
    assert np.array_equal(OBSERVATIONS[name](narrow), OBSERVATIONS[name](wide))


def test_the_grid_tells_a_wall_from_the_body_by_its_order():
    body, *_, order = GRID(Boards.start(rules := maze(*ROWS), [0]))[0]
    assert np.array_equal((body == 1) & (order == 0), rules.walls)


def test_the_mistake_is_entering_a_dead_end_that_is_longer_than_the_snake():
    corridor = maze(*["." * 7 + "#" * 7] * 3, "." * 14, *["." * 7 + "#" * 7] * 2)
    assert way_out(position((6, 3), "LL", RIGHT, (0, 0), corridor))[0] not in (RIGHT, NONE_FOUND)
    assert way_out(position((7, 3), "LL", RIGHT, (0, 0), corridor))[0] == NONE_FOUND
    assert find_mistake(one_game(Greedy(), corridor, 0)) is None  # It starts in there.


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        TEXT.replace("\n", "\r").encode(),
        ("\n\n  " + TEXT.replace("\n", "  \n\t") + "\n\n").encode(),
        TEXT.replace("...", "\u2026").encode(),
        "\n".join(" ".join(row) for row in ROWS).encode(),
        "\r\n".join(";".join(f'"{mark}"' for mark in row) for row in ROWS).encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_maze(tmp_path, content):
    (path := tmp_path / "maze.txt").write_bytes(content)
    assert looks_like_a_maze(path) and read_maze(path) == maze(*ROWS)
    assert maze_text(read_maze(path)) == TEXT + "\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        (TEXT.replace("..##", "..#x"), "row 2, column 4 is 'x'"),
        (TEXT + ".", "row 6 has 9 cells, and row 1 has 8"),
        ("#..\n...", "from 6 to 64, not 3x2"),
        (TEXT.replace("#.......\n..", ".#......\n#."), "cannot reach row 1, column 1"),
        ("......\n" * 3 + "..#...\n" + "......\n" * 2, "starts in row 4, column 3"),
        ("......\n" * 2 + "...#..\n....#.\n...#..\n......", "no way out from its start in row 4"),
        ("." * 100_001, "at most 100 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_maze_is_refused_with_its_place(tmp_path, text, message):
    (path := tmp_path / "maze.txt").write_text(text)
    with pytest.raises(ValueError, match=message):
        read_maze(path)


@pytest.mark.parametrize(
    "board", ["6x6:80", "6x6:0000000000", "6x6:zz", "7x6:random-9", "6x6:random-51"]
)
def test_a_bad_key_is_refused(board):
    with pytest.raises(ValueError):
        Rules.parse(board)


def test_the_environments_take_a_name_a_file_or_random_mazes(tmp_path):
    (path := tmp_path / "maze.txt").write_text(TEXT)
    env = gymnasium.make("Copyhead/Snake-v0", maze=path, render_mode="rgb_array")
    env.reset(seed=0)
    picture = env.render()[::16, ::16]
    assert np.array_equal((picture == picture[0, 0]).all(axis=2), maze(*ROWS).walls)
    envs = gymnasium.make_vec("Copyhead/Snake-v0", 4, board=10, maze="random")
    envs.reset(seed=0)
    first = envs.boards.walls()
    for _ in range(8):
        envs.step(np.ones(4, int))
    assert first.any() and (envs.boards.walls() != first).any(axis=(1, 2)).all()
    with pytest.raises(ValueError, match="is 16x16, so the board cannot be 10x10"):
        gymnasium.make("Copyhead/Snake-v0", board=10, maze="pillars")
