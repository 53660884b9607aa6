"""How the DQN comes to try moves that it would not choose."""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.compiling import kernel
from training.dqn.config import Exploration

_MOST_HUNGER = 0.75  # Of the limit. A scout that starved through no fault of its own would mislead.


class Explorer:
    """Boltzmann exploration, epsilon-greedy, and scouts.

    One random move can ruin a game of thousands, so scouts try the moves that look bad. They
    are the last boards of each size. A scout copies another board, makes a move that the network
    would not, follows the network for a few moves more, and copies again.
    """

    def __init__(
        self, config: Exploration, boards: int, actions: int, rng: np.random.Generator
    ) -> None:
        self._config, self._actions, self._rng = config, actions, rng
        self.scout_ages = 1 + np.arange(boards) % config.scout_moves
        """Moves since each scout copied a board. Spread, so that some set out in every round."""

    def epsilon(self, ticks: int) -> float:
        config = self._config
        return max(config.min_epsilon, config.epsilon * config.epsilon_decay**ticks)

    def draw(self, values: np.ndarray, share_done: float) -> np.ndarray:
        """An action for each board, by the softmax of its values over the temperature."""
        if temperature := self._config.temperature * (1 - share_done):
            values = values + temperature * self._rng.gumbel(size=values.shape)
        return values.argmax(axis=1)

    def explore(self, actions: np.ndarray, ticks: int) -> np.ndarray:
        """Change some of the actions that the network chose."""
        if epsilon := self.epsilon(ticks):
            at_random = (self._rng.random(len(actions)) < epsilon).nonzero()[0]
            actions[at_random] = self._rng.integers(self._actions, size=len(at_random))
        if self._config.scouts:
            setting_out = (self.scout_ages == 0).nonzero()[0]
            others = actions[setting_out] + self._rng.integers(1, self._actions, len(setting_out))
            actions[setting_out] = others % self._actions
        return actions

    def whole_games(self, boards: Boards) -> int:
        """How many of these boards, from the first, are not scouts."""
        return len(boards) - int(len(boards) * self._config.scouts)

    def send_scouts(self, boards: Boards, rows: slice, stopped: np.ndarray) -> None:
        """Give each scout that is old or over a new board to copy, and mark it as `stopped`."""
        if (first := self.whole_games(boards)) < len(boards):
            dice, ages = self._rng.random(len(boards)), self.scout_ages[rows]
            moves = self._config.scout_moves
            _send_scouts(boards.state, boards.entered, first, moves, dice, ages, stopped)
            if self._config.hungry_scouts:
                self._make_hungry(boards, first + (ages[first:] == 0).nonzero()[0])

    def _make_hungry(self, boards: Boards, scouts: np.ndarray) -> None:
        """A good player is too seldom hungry to learn that it must then stop circling."""
        chosen = scouts[self._rng.random(len(scouts)) < self._config.hungry_scouts]
        most = _MOST_HUNGER * boards.rules.hunger_limit
        boards.state["hunger"][chosen] = most * self._rng.random(len(chosen))


@kernel
def _send_scouts(
    state: np.ndarray,
    entered: np.ndarray,
    first: int,
    moves: int,
    dice: np.ndarray,
    ages: np.ndarray,
    stopped: np.ndarray,
) -> None:
    for scout in range(first, len(state)):
        ages[scout] += 1
        if ages[scout] >= moves or state[scout].over:
            copied = int(dice[scout] * first)
            state[scout], ages[scout], stopped[scout] = state[copied], 0, True
            for cell in range(entered.shape[1]):
                entered[scout, cell] = entered[copied, cell]
