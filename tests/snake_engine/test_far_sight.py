import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from models.scripted import Greedy
from snake_engine.boards import Boards
from snake_engine.observations import FAR_SIGHT, NEARBY, details, far_sight
from tests.helpers import RIGHT, WAYS, any_rules, floor_cells, food_of, moved, position, seeds


@st.composite
def positions(draw):
    boards = Boards.start(draw(any_rules(st.integers(6, 20))), [draw(seeds)])
    for _ in range(draw(st.integers(0, 400))):
        (later := boards.copy()).step(Greedy().act(boards))
        if later.state["over"][0]:
            break
        boards = later
    return boards


def open_after(boards, moves):
    """The cells that the snake could enter on that move."""
    snake = boards.snake()
    staying = max(0, len(snake) - moves + boards.rules.tail_kills)
    return floor_cells(boards.rules) - set(snake[:staying])


def arrival(boards, way):
    reached = {moved(boards.snake()[0], way)} & open_after(boards, 1)
    for moves in range(1, boards.rules.width + boards.rules.height + 1):
        if food_of(boards) in reached:
            return moves
        beside = {moved(cell, each) for cell in reached for each in WAYS}
        reached |= beside & open_after(boards, moves + 1)
    return np.inf


@given(positions())
def test_it_says_how_soon_the_food_can_be_reached_as_the_tail_moves_on(boards):
    [seen], heading = FAR_SIGHT(boards), boards.state["heading"][0]
    moves = np.array([arrival(boards, (heading + turn) % 4) for turn in (-1, 0, 1)])
    np.testing.assert_allclose(seen[far_sight.SOON :][:3], 12 / (12 + moves), atol=1e-6)
    assert seen[far_sight.SOONEST :][:3].tolist() == [np.inf > n == moves.min() for n in moves]
    assert np.array_equal(seen[: NEARBY.shape[0]], NEARBY(boards)[0])


@given(positions())
def test_it_shows_the_shape_of_the_free_cells_and_what_lies_round_the_food(boards):
    [seen], heading, snake = FAR_SIGHT(boards), boards.state["heading"][0], boards.snake()
    free, floor = open_after(boards, 1), floor_cells(boards.rules)
    sides = np.array([sum(moved(cell, way) in free for way in WAYS) for cell in free])
    dead_ends, outline = np.sum(sides < 2), np.sum(4 - sides) / 4 / (len(floor) - len(snake) + 1)
    expected = dead_ends / (dead_ends + 4), outline
    np.testing.assert_allclose(seen[far_sight.DEAD_ENDS :][:2], expected, atol=1e-6)

    axes = np.array([WAYS[heading], WAYS[(heading + 1) % 4]])

    def numbers_of(cell):
        if cell not in snake:
            return [cell not in floor, 0, 0]
        at = snake.index(cell)
        return [1 - at / len(snake) / 2, *axes @ np.subtract(snake[max(0, at - 1)], cell)]

    for at, offset in enumerate(far_sight.ROUND_THE_FOOD):
        shown = seen[far_sight.FOOD_CELLS + 3 * at :][:3] * abs(offset).sum() / 0.7
        expected = numbers_of(tuple(food_of(boards) + offset @ axes))
        np.testing.assert_allclose(shown, expected, atol=1e-5)
    for start, rays, first, fading in [
        (snake[0], far_sight.RAYS_FROM_THE_HEAD, far_sight.HEAD_RAYS, 1),
        (food_of(boards), far_sight.RAYS_FROM_THE_FOOD, far_sight.FOOD_RAYS, 0.7),
    ]:
        for at, ray in enumerate(rays):
            offsets = np.trunc(np.outer(range(1, 30), ray) / abs(ray).max()).astype(int)
            cells = [*map(tuple, start + offsets @ axes)]
            clear = [cell in snake or cell not in floor for cell in cells].index(True)
            expected = clear / (clear + 5), *numbers_of(cells[clear])
            np.testing.assert_allclose(seen[first + 4 * at :][:4] / fading, expected, atol=1e-5)


def test_food_behind_the_tail_is_reached_sooner_than_a_still_flood_says():
    boards = position((4, 0), "LDDDD", RIGHT, (1, 3))
    [seen] = FAR_SIGHT(boards)
    still = 8 / seen[details.NEAR_FOOD + 2] - 8 + 1
    assert (round(12 / seen[far_sight.SOON + 2] - 12), round(still)) == (6, 8)
