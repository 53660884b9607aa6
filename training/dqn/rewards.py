"""What each move earns.

To add a reward, write a function that returns a number for each board, and list it in REWARDS:

    def steady(move, amounts):
        return shaped(move, amounts) - np.where(move.turns == 1, 0, 0.02)

A new field of `Rewards` becomes a flag, and arrives in `amounts`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Annotated

import numpy as np

from plumbing.flags import Count, Flags, Share, Within, one_of
from plumbing.own_code import OWN, OwnCode
from snake_engine.boards import TURNS, Boards
from snake_engine.observations import (
    DETAILS,
    FAR_SIGHT,
    FAR_SIGHT_AND_HOLES,
    HINTED_BOARD,
    HINTS,
    HINTS_AND_HABITS,
    NEARBY,
    Observation,
    details,
    holes,
)
from snake_engine.rules import Result

Reward = Annotated[float, Within(-1e6, 1e6)]
Size = Annotated[float, Within(0, 1e6)]

_IS_LOSS = np.isin(list(Result), (Result.WALL, Result.SELF, Result.STARVED))
_BEGIN_WITH_HINTS = NEARBY, FAR_SIGHT, FAR_SIGHT_AND_HOLES, HINTED_BOARD, HINTS_AND_HABITS, DETAILS
_LONG, _CROWDED = 80, 0.3  # At this length, or this share of the board, a detour is free.
_PATIENCE = 0.3  # The hunger up to which a snake may wait for a better way to the food.


@dataclass(frozen=True)
class Move:
    """One move on each of a batch of boards."""

    before: Boards
    after: Boards
    observation: Observation
    seen: np.ndarray
    """What the network saw of `before`. A reward may know more."""
    share_done: float = 0
    """How far the run has come, from 0 to 1."""

    @cached_property
    def results(self) -> np.ndarray:
        return self.after.state["result"]

    @cached_property
    def turns(self) -> np.ndarray:
        """0 for left, 1 for straight on and 2 for right."""
        return self.before.turns(self.after.state["heading"])

    @cached_property
    def nearer(self) -> np.ndarray:
        """1 for a step toward the food and -1 for a step away, unless it was eaten."""
        return _distance_to_food(self.before) - _distance_to_food(self.after)

    @cached_property
    def hints(self) -> np.ndarray:
        """What flood fills find on `before`. `observations.details` names the columns."""
        begins_with_hints = self.observation in _BEGIN_WITH_HINTS
        return self.seen if begins_with_hints else HINTS(self.before)

    @cached_property
    def holes(self) -> np.ndarray:
        """The same, and the columns that `observations.holes` names."""
        has_them = self.observation is FAR_SIGHT_AND_HOLES
        return self.seen if has_them else FAR_SIGHT_AND_HOLES(self.before)

    @cached_property
    def is_detour(self) -> np.ndarray:
        """1 if there is a way to the food, and the move is not on a shortest one."""
        shortest = self.hints[:, details.SHORTEST : details.SHORTEST + len(TURNS)]
        return shortest.max(axis=1) - self.of_its_turn(shortest, 0)

    def of_its_turn(self, facts: np.ndarray, column: int) -> np.ndarray:
        """For a fact that has three columns, one for each turn."""
        return facts[np.arange(len(facts)), column + self.turns]


def events(move: Move, amounts: Rewards) -> np.ndarray:
    """Pays for what happened: eating, crashing, winning, starving or just moving."""
    rewards = amounts.by_result.take(move.results)
    if amounts.loss_growth:
        rewards[_IS_LOSS.take(move.results)] *= 1 + amounts.loss_growth * move.share_done**2
    if amounts.closer_reward or amounts.lucky_reward:
        lucky = move.after.dice() < 0.1
        extra = amounts.closer_reward * move.nearer + amounts.lucky_reward * lucky
        rewards += np.where(move.results == Result.MOVE.value, extra, 0)
    return rewards


def shaped(move: Move, amounts: Rewards) -> np.ndarray:
    """Also charges at once for what would end in a crash, or starving, hundreds of moves later."""
    facts = move.hints
    running_costs = (
        amounts.region_cost * facts[:, details.REGIONS]
        + amounts.wait_cost * facts[:, details.MEAN_WAIT]
        + amounts.hunger_cost * facts[:, details.HUNGER]
        + amounts.hole_cost * _late_holes(facts)
    )
    if amounts.parity_cost:
        running_costs += amounts.parity_cost * _late_odd_holes(move.holes)
    # A lost game pays in advance, or crashing would be the cheapest way out of a mess.
    running_costs[_IS_LOSS.take(move.results)] *= amounts.forfeit_moves
    costs = running_costs + amounts.tail_cost * move.of_its_turn(facts, details.LOSES_TAIL)
    if amounts.seal_cost:
        crowding = 1 - facts[:, details.FREE]
        costs += amounts.seal_cost * crowding * move.of_its_turn(move.holes, holes.SEALS)
    costs *= 1 - amounts.cost_fade * min(1, 1.5 * move.share_done)
    if amounts.detour_cost:
        costs += amounts.detour_cost * _early_detours(move)
    if amounts.dawdle_cost:
        costs += amounts.dawdle_cost * _hungry_detours(move)
    return events(move, amounts) - costs


def _count_from(hint: np.ndarray) -> np.ndarray:
    """The hints give a count of regions as count / (count + 3)."""
    return 3 * hint / (1 - hint)


def _late_holes(facts: np.ndarray) -> np.ndarray:
    """Regions matter most on a nearly full board. With an odd number of cells, one hole must be."""
    extra = np.maximum(0, _count_from(facts[:, details.REGIONS]) - facts[:, details.ODD_CELLS])
    return extra / (extra + 3) * facts[:, details.LENGTH] ** 4


def _late_odd_holes(facts: np.ndarray) -> np.ndarray:
    """A path takes in cells two at a time, so such a hole may stay to the end."""
    extra = np.maximum(0, _count_from(facts[:, holes.ODD_HOLES]) - facts[:, details.ODD_CELLS])
    return extra / (extra + 2) * facts[:, details.LENGTH] ** 3


def _hungry_detours(move: Move) -> np.ndarray:
    """It rises to 1 as the snake starves. Starving alone comes too late to show what to change."""
    urgency = np.maximum(0, move.hints[:, details.HUNGER] - _PATIENCE) / (1 - _PATIENCE)
    return urgency * move.is_detour


def _early_detours(move: Move) -> np.ndarray:
    """1 for leaving the shortest way to the food, and 1 for moving away from it, even round the
    body. A maze leaves no choice about that. Both fall to 0 as the snake comes to need room.
    """
    is_away = (move.results == Result.MOVE.value) & (move.nearer < 0)
    detours = move.is_detour + (is_away & (move.before.state["walls"] == 0))
    grown = np.maximum(
        move.before.state["length"] / _LONG, move.hints[:, details.LENGTH] / _CROWDED
    )
    return detours * np.maximum(0, 1 - grown)


def _distance_to_food(boards: Boards) -> np.ndarray:
    state = boards.state
    return abs(state["food_x"] - state["head_x"]) + abs(state["food_y"] - state["head_y"])


type RewardFunction = Callable[[Move, Rewards], np.ndarray]
REWARDS: dict[str, RewardFunction] = {"shaped": shaped, "events": events}


@cache
def _own_reward(name: str) -> RewardFunction:
    code = OwnCode(name)
    function = code.make_function("a move and the amounts")

    def reward(move: Move, amounts: Rewards) -> np.ndarray:
        paid = function(replace(move, after=move.after.copy(), seen=move.seen.copy()), amounts)
        wanted = f"a finite number for each of {len(move.after)} boards"
        return code.require_numbers(paid, paid.shape == (len(move.after),), wanted)

    return reward


class Rewards(Flags):
    """The reward function and its amounts. Only `shaped` charges the costs."""

    reward: Annotated[str, one_of([*REWARDS, OWN], "The reward function")] = "shaped"
    food_reward: Reward = 3.0  # For eating.
    win_reward: Reward = 80.0  # For filling the board.
    crash_reward: Reward = -60.0  # For hitting a wall or the body.
    starve_reward: Reward = -45.0  # For starving.
    loss_growth: Size = 2.0  # Those two grow by this many times their size, mostly late in the run.
    move_reward: Reward = 0.22  # For any other move.
    closer_reward: Size = 0.0  # Added if such a move nears the food, else subtracted.
    lucky_reward: Size = 0.0  # Added to one such move in ten.
    tail_cost: Size = 1.0  # For a move that loses the way to the tail.
    region_cost: Size = 1.2  # At most, on each move, for free cells in many regions.
    wait_cost: Size = 0.3  # At most, on each move, for free cells that open late.
    hunger_cost: Size = 1.5  # At most, on each move made hungry.
    hole_cost: Size = 16.0  # At most, on each move, for regions on a nearly full board.
    parity_cost: Size = 0.0  # The same, for holes with an odd number of cells.
    seal_cost: Size = 0.0  # At most, for a move that seals a cell off on a nearly full board.
    cost_fade: Share = 0.5
    """The share of those seven costs that is gone two thirds through the run."""
    detour_cost: Size = 0.0  # At most, for a short snake's move off the shortest way to the food.
    dawdle_cost: Size = 40.0  # The same, for a hungry snake of any length.
    forfeit_moves: Count = 200  # Moves of those running costs that a loss pays.
    reward_scale: Annotated[float, Within(1e-6, 1e6)] = 0.05  # Multiplies every reward.

    def __call__(self, move: Move) -> np.ndarray:
        function = REWARDS.get(self.reward) or _own_reward(self.reward)
        return self.reward_scale * function(move, self)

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
