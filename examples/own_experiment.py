"""An observation, a reward and a network of one's own. Any of the three flags works alone.

python -m training.dqn --run mine --board 8x8 --minutes 0.5 \\
    --observation examples.own_experiment:senses \\
    --reward examples.own_experiment:steady \\
    --network examples.own_experiment:two_layers
python -m training.compare mine+examples.own_experiment:senses greedy --board 8x8
"""

import numpy as np
from torch import nn

from snake_engine.boards import Boards
from snake_engine.rules import DX, DY
from training.dqn.rewards import Move, Rewards, events


def senses() -> object:
    def observe(boards: Boards) -> np.ndarray:
        """For left, straight and right: whether it is fatal, and whether the food lies that way."""
        state, rules = boards.state[:, None], boards.rules
        ways = (state["heading"] + [-1, 0, 1]) % 4
        dx, dy = np.take(DX, ways), np.take(DY, ways)
        x, y = state["head_x"] + dx, state["head_y"] + dy
        wall = (x < 0) | (x >= rules.width) | (y < 0) | (y >= rules.height)
        entered = np.take_along_axis(boards.entered, np.where(wall, 0, y * rules.width + x), axis=1)
        body = entered > state["steps"] - state["length"] + 1  # The tail's cell is left in time.
        along = (state["food_x"] - state["head_x"]) * dx + (state["food_y"] - state["head_y"]) * dy
        return np.hstack([wall | body, np.sign(along)])

    return observe


def steady() -> object:
    def reward(move: Move, amounts: Rewards) -> np.ndarray:
        """The usual rewards for food and crashes, less a little for each turn."""
        return events(move, amounts) - np.where(move.turns == 1, 0, 0.02)

    return reward


def two_layers(shape: tuple[int, ...], actions: int) -> nn.Module:
    inputs = int(np.prod(shape))
    return nn.Sequential(nn.Flatten(), nn.Linear(inputs, 64), nn.ReLU(), nn.Linear(64, actions))
