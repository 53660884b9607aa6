"""A player of one's own. Enter it with: python -m training.compare examples.own_player:cautious"""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.observations import FEATURES, per_turn


def cautious() -> object:
    def act(boards: Boards) -> np.ndarray:
        fatal, room, _escape, shortest = per_turn(FEATURES(boards))  # Each is (boards, 3 turns).
        merit = 3 * room + shortest - 9 * fatal
        return boards.directions(merit.argmax(axis=1))

    return act
