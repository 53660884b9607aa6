import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.formats.step_table import write_table
from data.games import AI, Game, Identity
from data.reading import read_games
from models.scripted import Greedy
from snake_engine.boards import Boards
from snake_engine.observations import (
    BOARD,
    DETAILED_CHOICES,
    DETAILED_PLANES,
    DETAILS,
    FACED_OBSTACLES,
    FEATURES,
    GRID,
    HABITS,
    HINTED_BOARD,
    NEARBY,
    OBSERVATIONS,
    PICTURES,
    PLANES,
    RAW_BOARD,
    board,
    details,
    per_turn,
)
from snake_engine.observations.habits import OF_A_TURN, TURN_COLUMNS
from snake_engine.rules import Rules
from tests.helpers import (
    LEFT,
    RIGHT,
    UP,
    WAYS,
    any_rules,
    floor_cells,
    food_of,
    moved,
    position,
    seeds,
)


def flood(start, open_cells):
    """Each reachable cell's distance, by plain breadth-first search."""
    distances, queue = {start: 0}, [start]
    for cell in queue:
        for neighbour in (moved(cell, way) for way in WAYS):
            if neighbour in open_cells and neighbour not in distances:
                distances[neighbour] = distances[cell] + 1
                queue.append(neighbour)
    return distances


def reference_features(boards):
    rules, snake = boards.rules, boards.snake()
    body = snake if rules.tail_kills else snake[:-1]
    waits = {cell: len(snake) - index for index, cell in enumerate(body)}
    open_cells = floor_cells(rules) - set(body)
    from_food = flood(food_of(boards), open_cells)
    targets = [moved(snake[0], (boards.state["heading"][0] + turn) % 4) for turn in (-1, 0, 1)]
    nearest = min((from_food[cell] for cell in targets if cell in from_food), default=-1)
    for target in targets:
        if target not in open_cells:
            yield 1, 0, 0, 0
            continue
        region = flood(target, open_cells)
        opens_in = min(
            waits.get(moved(cell, way), len(snake) + 1) for cell in region for way in WAYS
        )
        room = len(region) / (len(floor_cells(rules)) - len(snake) + 1)
        yield (
            0,
            room,
            len(region) >= opens_in - 1 + (target in from_food),
            from_food.get(target) == nearest,
        )


def tangle(rules, seed, most_moves):
    """Boards from a game that wanders, and so cuts the space into many regions."""
    rng, boards = np.random.default_rng(seed), Boards.start(rules, [seed])
    for _ in range(most_moves):
        yield boards
        fatal, _, escape, shortest = per_turn(FEATURES(boards))
        merit = -9 * fatal + 3 * escape + 0.6 * shortest + rng.random(3)
        boards.step(boards.directions(merit.argmax(axis=1)))
        if boards.state["over"][0]:
            return


@given(any_rules(), seeds)
def test_flood_fills_agree_with_plain_search(rules, seed):
    for boards in tangle(rules, seed, 120):
        seen = per_turn(FEATURES(boards))[:, 0].T
        assert np.allclose(seen, list(reference_features(boards)))


@pytest.mark.parametrize("size", ["64x6", "6x64", "63x7", "33x9", "16x16"])
def test_flood_fills_cross_word_boundaries(size):
    for step, boards in enumerate(tangle(Rules.parse(size), 1, 3000)):
        if step % 10 == 0:
            seen = per_turn(FEATURES(boards))[:, 0].T
            assert np.allclose(seen, list(reference_features(boards)))
    assert boards.state["score"][0] > 10


@given(any_rules(), seeds)
def test_a_recorded_game_gives_the_live_observations(tmp_path, rules, seed):
    boards, actions, live = Boards.start(rules, [seed]), [], {name: [] for name in OBSERVATIONS}
    while not boards.state["over"][0] and len(actions) < 150:
        for name, observe in OBSERVATIONS.items():
            live[name].append(observe(boards)[0])
        actions.append(Greedy().act(boards)[0])
        boards.step(actions[-1:])
    game = Game.from_actions(Identity(source=AI), rules, seed, np.array(actions))
    write_table(tmp_path / "game.csv", [game])
    [game] = read_games([tmp_path / "game.csv"]).games
    for name, observe in OBSERVATIONS.items():
        assert np.array_equal(observe(game.boards(np.arange(len(game)))), live[name]), name


@given(seeds, st.integers(1, 120))
def test_views_are_the_same_when_the_whole_board_is_turned(seed, moves):
    *_, boards = tangle(Rules(9, 6), seed, moves)
    if boards.state["over"][0]:
        return
    (head_x, head_y), (food_x, food_y) = boards.snake()[0], food_of(boards)
    body = boards.bodies()[0].translate(str.maketrans("URDL", "RDLU"))
    heading = (boards.state["heading"][0] + 1) % 4
    turned = position((5 - head_y, head_x), body, heading, (5 - food_y, food_x), Rules(6, 9))
    turned.state["hunger"] = boards.state["hunger"]
    for observe in FEATURES, DETAILS, DETAILED_CHOICES, DETAILED_PLANES, FACED_OBSTACLES:
        assert np.array_equal(observe(turned), observe(boards))


@given(seeds, st.integers(1, 120))
def test_mirroring_swaps_left_and_right(seed, moves):
    *_, boards = tangle(Rules(7, 10), seed, moves)
    mirrored = boards.mirrored()
    assert np.array_equal(per_turn(FEATURES(mirrored)), per_turn(FEATURES(boards))[:, :, ::-1])
    assert np.array_equal(PLANES(mirrored), PLANES(boards)[..., ::-1])


def test_observations_know_nothing_of_future_food():
    *_, boards = tangle(Rules(), 3, 100)
    reseeded = boards.select([0])
    reseeded.state["seed"] += 1
    for observe in OBSERVATIONS.values():
        assert np.array_equal(observe(reseeded), observe(boards))


def test_planes_face_the_heading_and_pin_far_food_to_the_edge():
    blocked, food, _, nearer = PLANES(position((1, 8), "RR", LEFT, (1, 0), Rules()))[0]
    assert blocked[:3].all() and not blocked[3].any()  # The wall is two cells ahead.
    assert blocked[4:, 4].tolist() == [1, 1, 0, 0, 0]  # The tail is leaving its cell.
    assert np.argwhere(food).tolist() == [[4, 8]]
    assert (nearer[3, 4], nearer[4, 5], nearer[4, 6]) == (0.5, 1, 1.25)


@given(seeds, st.integers(1, 120))
def test_each_choice_is_described_as_if_the_snake_faced_it(seed, moves):
    *_, boards = tangle(Rules(9, 8), seed, moves)
    names = DETAILED_CHOICES.columns
    placed = [at for at, name in enumerate(names) if "ahead" in name or "right" in name]
    for turn in 0, 2:
        faced = boards.select([0])
        faced.state["heading"] = boards.directions(turn)
        seen, straight = DETAILED_CHOICES(boards)[0, turn], DETAILED_CHOICES(faced)[0, 1]
        assert np.array_equal(seen[placed], straight[placed])
        assert seen[0] == turn - 1 and np.array_equal(seen[5:17], straight[5:17])


def test_live_history_equals_the_recorded_one_in_the_mirror_too():
    rules, actions, live, mirrored = Rules(7, 6), [], [], []
    boards = Boards.start(rules, [5, 6])
    for _ in range(40):
        live.append(PLANES.with_history(boards, 3)[-1])
        mirrored.append(PLANES.with_history(boards.mirrored(), 3)[-1])
        boards = boards.select([-1])
        actions.append(Greedy().act(boards)[0])
        boards.step(actions[-1:])
    recorded = Game.from_actions(Identity(), rules, 6, np.array(actions)).boards(np.arange(40), 3)
    assert np.array_equal(PLANES.with_history(recorded, 3), live)
    assert np.array_equal(PLANES.with_history(recorded.mirrored(), 3), mirrored)
    assert np.array_equal(live[9][8:], live[7][:4])


def test_the_raw_board_is_walled_in_or_cropped_to_sixteen_cells():
    small = RAW_BOARD(position((2, 1), "LD", UP, (4, 4)))[0, 0]
    assert (small[1, 2], small[2, 1], small[4, 4], small[:6, :6].sum()) == (2, 1, 3, 7)
    assert small[6:].all() and small[:, 6:].all()
    assert RAW_BOARD(position((39, 20), "L", RIGHT, (0, 0), Rules(40, 40)))[0, 0, 8, 15] == 2


def test_food_under_the_snake_has_no_shortest_way():
    fatal, room, _, shortest = per_turn(FEATURES(position((2, 2), "DDD", UP, (2, 3))))
    assert not fatal.any() and not shortest.any() and (room == 1).all()


def test_the_grid_shows_body_head_tail_food_and_order():
    planes = GRID(position((2, 1), "LD", UP, (6, 4), Rules(7, 6)))[0]
    body, head, tail, food, _ = (np.argwhere(plane.T).tolist() for plane in planes)
    assert (body, head, tail, food) == ([[1, 1], [1, 2], [2, 1]], [[2, 1]], [[1, 2]], [[6, 4]])
    assert planes[4][planes[4] > 0] == pytest.approx([2 / 3, 1, 1 / 3])


def test_a_batch_shared_between_threads_is_observed_like_a_small_one():
    boards = Boards.start(Rules(6, 6), np.arange(5000))
    assert np.array_equal(DETAILS(boards)[4000:], DETAILS(boards.select(np.arange(4000, 5000))))


@given(any_rules(), seeds)
def test_cuts_and_region_counts_agree_with_plain_search(rules, seed):
    for boards in tangle(rules, seed, 150):
        snake, seen = boards.snake(), DETAILS(boards)[0]
        open_cells = floor_cells(rules)
        open_cells -= set(snake if rules.tail_kills else snake[:-1])
        extra_regions = len(areas(open_cells)) - 1
        assert seen[details.REGIONS] == pytest.approx(extra_regions / (extra_regions + 3))
        for turn in range(3):
            target = moved(snake[0], (boards.state["heading"][0] + turn - 1) % 4)
            if target in open_cells:
                pieces = areas(flood(target, open_cells).keys() - {target})
                lost = sum(pieces) - max(pieces, default=0)
                assert seen[details.CUTS + turn] == (len(pieces) > 1)
                assert seen[details.CUT_SIZE + turn] == pytest.approx(lost / (lost + 4))


def areas(cells):
    if not cells:
        return []
    region = flood(min(cells), cells)
    return [len(region), *areas(cells - region.keys())]


def habits_of(boards):
    """The numbers that describe the three turns, by name."""
    turns = HABITS(boards)[0, :TURN_COLUMNS].reshape(-1, 3).astype(float).round(2)
    return dict(zip(OF_A_TURN, turns.tolist(), strict=True))


def test_habits_on_a_board_worked_by_hand():
    # Heading left along the top: two cells ahead are walled in by the body, and the food is below.
    #   . . H o . .
    #   o o . o . .
    #   o o o o . .
    #   o o o o * .
    seen = habits_of(position((2, 0), "RDDLLULDDRRR", LEFT, (4, 3)))
    assert seen["is fatal"] == seen["hits the wall"] == [0, 0, 1]
    assert seen["cells to the wall"] == [0.62, 0.4, 0]
    assert seen["clear cells"] == [0.33, 0.5, 0] and seen["one clear cell"] == [1, 0, 0]
    assert seen["body in the way"] == [0.8, 0, 0]
    assert seen["nears the food"] == [1, 0, 0] and seen["shortest way to food"] == [0, 0, 0]
    assert seen["is a dead end"] == [0, 0, 0]  # Both are, so neither is the worse.
    assert seen["room given up"] == [0.04, 0, 0]


@given(any_rules(), seeds)
def test_habits_agree_with_features(rules, seed):
    for boards in tangle(rules, seed, 150):
        seen, (fatal, _, escape, shortest) = habits_of(boards), per_turn(FEATURES(boards))[:, 0]
        assert seen["is fatal"] == fatal.tolist()
        assert seen["shortest way to food"] == shortest.tolist()
        dead_ends = np.array(seen["is a dead end"]) > 0
        if dead_ends.any():
            assert dead_ends[(fatal == 0) & (escape == 0)].all() and escape[~dead_ends].any()


@given(any_rules(st.integers(6, 20)), seeds, st.integers(0, 300))
def test_board_shows_the_snake_the_food_and_the_walls_as_the_head_faces_them(rules, seed, moves):
    boards = Boards.start(rules, [seed])
    for _ in range(moves):
        boards.step(Greedy().act(boards))
    snake, heading, [seen] = boards.snake(), boards.state["heading"][0], BOARD(boards)
    forward, rightward = np.array(WAYS[heading]), np.array(WAYS[(heading + 1) % 4])
    planes, floor = seen[board.PLANES :].reshape(BOARD.picture), floor_cells(rules)
    for row, column in np.ndindex(11, 11):
        ahead, right = 5 - row, column - 5
        cell, expected = tuple(snake[0] + ahead * forward + right * rightward), [0, 0, 0]
        if cell not in floor:
            expected = [1, 0, 0]
        elif cell in snake:
            at = snake.index(cell)
            link = np.subtract(snake[max(0, at - 1)], cell)
            expected = [1 - at / len(snake) / 2, link @ forward, link @ rightward]
        fading = 1.5 / max(1, abs(ahead) + abs(right))
        np.testing.assert_allclose(planes[:, row, column] / fading, expected, atol=1e-5)
    food = np.subtract(food_of(boards), snake[0])
    assert seen[board.FOOD_ROW + np.clip(food @ forward, -12, 12)] == 1
    assert seen[board.FOOD_COLUMN + np.clip(food @ rightward, -12, 12)] == 1
    assert seen[board.WALLS : board.PLANES].sum() == 6
    assert np.array_equal(HINTED_BOARD(boards)[0], [*DETAILS(boards)[0, :77], *seen])
    near = np.add.outer(*[abs(np.arange(-5, 6))] * 2) <= 4
    assert np.array_equal(NEARBY(boards)[0], [*DETAILS(boards)[0, :77], *planes[:, near].ravel()])


def test_pictures_show_the_board_the_path_and_far_food_as_the_snake_faces_them():
    boards = Boards.start(Rules(20, 20), [0])
    boards.state["food_x"], boards.state["food_y"] = 19, 19
    for way in [RIGHT, *[UP] * 8]:
        boards.step([way])
    blocked, walls, path, glow, lines = PICTURES(boards)[0]
    assert boards.snake()[0] == (11, 2) and walls[:2].all() and not walls[2:].any()
    assert np.argwhere(blocked - walls).tolist() == [[4, 4], [5, 4]]  # The tail moves on.
    assert np.argwhere(path).tolist() == [[5, 4], [6, 4], [7, 4], [8, 4]]
    assert np.all(np.diff(path[5:, 4]) < 0)
    assert np.argwhere(glow == 1).tolist() == [[8, 8]] and lines[8].all() and lines[:, 8].all()
