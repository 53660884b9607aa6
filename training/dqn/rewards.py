"""What each move earns. To add a reward, write a function like `shaped` and list it in REWARDS."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import numpy as np

from plumbing.flags import Count, Flags, Within, one_of, require_one_of
from snake_engine.boards import Boards
from snake_engine.observations import DETAILS, Observation, details
from snake_engine.rules import Result

Reward = Annotated[float, Within(-1e6, 1e6)]
Size = Annotated[float, Within(0, 1e6)]

_IS_LOSS = np.isin(list(Result), (Result.WALL, Result.SELF, Result.STARVED))


@dataclass(frozen=True)
class Move:
    """One move on each of a batch of boards."""

    before: Boards
    after: Boards
    observation: Observation
    seen: np.ndarray
    """What the network saw of `before`. A reward may know more."""

    @cached_property
    def results(self) -> np.ndarray:
        return self.after.state["result"]

    @cached_property
    def details(self) -> np.ndarray:
        return self.seen if self.observation is DETAILS else DETAILS(self.before)


def events(move: Move, amounts: "Rewards") -> np.ndarray:
    """Pays for what happened: eating, crashing, winning, starving or just moving."""
    rewards = amounts.by_result.take(move.results)
    if amounts.closer_reward or amounts.lucky_reward:
        nearer = _distance_to_food(move.before) - _distance_to_food(move.after)
        lucky = move.after.dice() < 0.1
        extra = amounts.closer_reward * nearer + amounts.lucky_reward * lucky
        rewards += extra * (move.results == Result.MOVE.value)
    return rewards


def shaped(move: Move, amounts: "Rewards") -> np.ndarray:
    """Also charges at once for what would end in a crash, or starving, hundreds of moves later."""
    facts, turns = move.details, move.before.turns(move.after.state["heading"])
    running_costs = (
        amounts.region_cost * facts[:, details.REGIONS]
        + amounts.wait_cost * facts[:, details.MEAN_WAIT]
        + amounts.hunger_cost * facts[:, details.HUNGER]
    )
    # A lost game pays in advance, or crashing would be the cheapest way out of a mess.
    running_costs[_IS_LOSS.take(move.results)] *= amounts.forfeit_moves
    loses_tail = facts[np.arange(len(turns)), details.LOSES_TAIL + turns]
    return events(move, amounts) - running_costs - amounts.tail_cost * loses_tail


def _distance_to_food(boards: Boards) -> np.ndarray:
    state = boards.state
    return abs(state["food_x"] - state["head_x"]) + abs(state["food_y"] - state["head_y"])


REWARDS: dict[str, Callable[[Move, "Rewards"], np.ndarray]] = {"shaped": shaped, "events": events}


class Rewards(Flags):
    """The reward function and its amounts. Only `shaped` charges the costs."""

    reward: Annotated[str, one_of(REWARDS, "The reward function")] = "shaped"
    food_reward: Reward = 1.0  # For eating.
    win_reward: Reward = 25.0  # For filling the board.
    crash_reward: Reward = -10.0  # For hitting a wall or the body.
    starve_reward: Reward = -10.0  # For starving.
    move_reward: Reward = 0.12  # For any other move.
    closer_reward: Size = 0.0  # Added if such a move nears the food, else taken.
    lucky_reward: Size = 0.0  # Added to one such move in ten.
    tail_cost: Size = 1.0  # For a move that loses the way to the tail.
    region_cost: Size = 0.1  # At most, on each move, for free cells in many regions.
    wait_cost: Size = 0.3  # At most, on each move, for free cells that open late.
    hunger_cost: Size = 0.3  # At most, on each move made hungry.
    forfeit_moves: Count = 120  # Moves of those three running costs that a lost game pays.
    reward_scale: Annotated[float, Within(1e-6, 1e6)] = 0.08  # Multiplies every reward.

    def __post_init__(self) -> None:
        super().__post_init__()
        require_one_of(REWARDS, "reward", self.reward)

    def __call__(self, move: Move) -> np.ndarray:
        return self.reward_scale * REWARDS[self.reward](move, self)

    @cached_property
    def by_result(self) -> np.ndarray:
        amounts = {
            Result.MOVE: self.move_reward,
            Result.FOOD: self.food_reward,
            Result.WALL: self.crash_reward,
            Result.SELF: self.crash_reward,
            Result.WIN: self.win_reward,
            Result.STARVED: self.starve_reward,
        }
        return np.array([amounts[result] for result in Result], np.float32)
