"""What each move earns."""

import numpy as np

from snake_engine.boards import Boards
from snake_engine.observations import details
from snake_engine.rules import Result
from training.dqn.config import Settings

_IS_LOSS = np.isin(list(Result), (Result.WALL, Result.SELF, Result.STARVED))


class Rewards:
    def __init__(self, settings: Settings, rng: np.random.Generator) -> None:
        self._settings, self._rng = settings, rng
        by_result = {
            Result.MOVE: settings.move_reward,
            Result.FOOD: settings.food_reward,
            Result.WALL: settings.crash_reward,
            Result.SELF: settings.crash_reward,
            Result.WIN: settings.win_reward,
            Result.STARVED: settings.starve_reward,
        }
        self._by_result = np.array([by_result[result] for result in Result], np.float32)

    def step(self, boards: Boards, directions: np.ndarray) -> np.ndarray:
        """Make the moves, and return what they earn before costs."""
        settings = self._settings
        shaped = settings.closer_reward or settings.lucky_reward
        distance_before = _distance_to_food(boards) if shaped else 0
        boards.step(directions)
        results = boards.state["result"]
        rewards = self._by_result.take(results)
        if shaped:
            shaping = settings.closer_reward * (distance_before - _distance_to_food(boards))
            shaping += settings.lucky_reward * (self._rng.random(len(boards)) < 0.1)
            rewards += shaping * (results == Result.MOVE.value)
        return rewards

    def costs(self, seen: np.ndarray, turns: np.ndarray, results: np.ndarray) -> np.ndarray | int:
        """Charges at once for what would end in a crash, or starving, hundreds of moves later."""
        if seen.shape[1] != details.DETAILS_WIDTH:
            return 0
        settings = self._settings
        upkeep = (
            settings.region_cost * seen[:, details.REGIONS]
            + settings.wait_cost * seen[:, details.MEAN_WAIT]
            + settings.hunger_cost * seen[:, details.HUNGER]
        )
        # A lost game pays in advance, or crashing would be the cheapest way out of a mess.
        upkeep[_IS_LOSS.take(results)] *= settings.forfeit_moves
        return upkeep + settings.tail_cost * seen[np.arange(len(turns)), details.LOSES_TAIL + turns]


def _distance_to_food(boards: Boards) -> np.ndarray:
    state = boards.state
    return abs(state["food_x"] - state["head_x"]) + abs(state["food_y"] - state["head_y"])
