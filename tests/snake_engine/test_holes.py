import numpy as np
import pytest

from snake_engine.boards import Boards
from snake_engine.observations import FAR_SIGHT, FAR_SIGHT_AND_HOLES, FEATURES, holes, per_turn
from snake_engine.rules import Rules
from tests.helpers import WAYS, floor_cells, moved


def regions_of(cells):
    while cells:
        region, more = set(), {min(cells)}
        while more:
            region |= more
            more = {moved(cell, way) for cell in more for way in WAYS} & cells - region
        cells = cells - region
        yield region


def waits_beside(region, snake, floor):
    """Moves until the snake leaves each cell beside it. A free one has 0."""
    beside = {moved(cell, way) for cell in region for way in WAYS} & floor - region
    return {len(snake) - snake.index(cell) if cell in snake else 0 for cell in beside}


def is_sealed(waits):
    return min(waits) > 2 and not any(wait + 2 in waits for wait in waits)


def carelessly(boards, rng):
    """It eats until it is long, and then wanders, which leaves holes."""
    _, _, escape, shortest = per_turn(FEATURES(boards))
    is_short = boards.state["length"][:, None] < boards.rules.cells / 2
    return boards.directions(
        (4 * escape + 2 * shortest * is_short + rng.random(escape.shape)).argmax(1)
    )


@pytest.mark.parametrize("rules", [Rules(7, 7), Rules(6, 6, tail_kills=True)])
def test_it_counts_the_odd_holes_and_the_sealed_ones(rules):
    boards, floor, rng = (
        Boards.start(rules, np.arange(30)),
        floor_cells(rules),
        np.random.default_rng(0),
    )
    met = np.zeros(3)
    while len(boards):
        for at, seen in enumerate(FAR_SIGHT_AND_HOLES(boards)):
            snake, heading = boards.snake(at), boards.state["heading"][at]
            free = floor - set(snake if rules.tail_kills else snake[:-1])
            firsts = [moved(snake[0], (heading + turn) % 4) for turn in (-1, 0, 1)]
            apart = [each for each in regions_of(free) if len(each) % 2 and each.isdisjoint(firsts)]
            odd = [(len(each), waits_beside(each, snake, floor)) for each in apart]
            odd = [(size, waits) for size, waits in odd if min(waits) > 2]
            waiting = sum(min(waits) / (min(waits) + 128) for _, waits in odd)
            sealed = sum(size == 1 and is_sealed(waits) for size, waits in odd)
            seals = [
                first in free
                and any(
                    is_sealed(waits_beside({cell}, [first, *snake], floor))
                    for cell in {moved(first, way) for way in WAYS} & free
                )
                for first in firsts
            ]
            counts = len(odd) / (len(odd) + 3), waiting / (waiting + 1), sealed / (sealed + 1)
            np.testing.assert_allclose(seen[holes.ODD_HOLES :], [*counts, *seals], atol=1e-6)
            met += len(odd) - sealed, sealed, sum(seals)
        boards.step(carelessly(boards, rng))
        boards = boards.select(~boards.state["over"])
    assert met.all()


def test_it_begins_with_far_sight():
    boards = Boards.start(Rules(), [1, 2])
    assert np.array_equal(FAR_SIGHT_AND_HOLES(boards)[:, : holes.ODD_HOLES], FAR_SIGHT(boards))
