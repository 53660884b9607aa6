"""Games as reinforcement learning sees them. Both Gymnasium environments are built on this."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from snake_engine import stepping
from snake_engine.boards import TURNS, Boards
from snake_engine.compiling import call_unchecked, kernel
from snake_engine.mazes.choosing import with_maze
from snake_engine.observations import OBSERVATIONS, Observation
from snake_engine.randomness import scramble
from snake_engine.rendering import PALETTE, render
from snake_engine.rules import REWARDS, TERMINAL, Direction, Result, Rules

RENDER_MODES = ["rgb_array"]

type Reward = Callable[[Boards, Boards], np.ndarray]
"""From the boards before a move, and after it, to a number for each."""


class Episodes:
    """`rules` are further fields of `Rules`, such as `max_steps=1000`."""

    def __init__(
        self,
        count: int,
        *,
        board: str | int | tuple[int, int] = "16x16",
        maze: str | Path | None = None,
        observation: str | Observation = "features",
        reward: Reward | None = None,
        starving_terminates: bool = False,
        actions: str | None = None,
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        for name in rules:
            _require("an option of the rules", name, [field.name for field in fields(Rules)])
        if count < 1:
            raise ValueError(f"there must be at least one game, not {count}")
        sides = [board, board] if isinstance(board, int | np.integer) else np.ravel(board)
        given = Rules.parse("x".join(map(str, sides)))
        self.rules = replace(given if maze is None else with_maze(maze, given), **rules)
        if not isinstance(observation, Observation):
            _require("observation", observation, [*OBSERVATIONS])
            observation = OBSERVATIONS[observation]
        _require("actions", actions, [None, "turns", "directions"])
        _require("render_mode", render_mode, [None, *RENDER_MODES])
        self.observe, self._reward = observation, reward
        self._starving_terminates = starving_terminates
        self._by_turn = self.observe.turned if actions is None else actions == "turns"
        self.shape = self.observe.shape_on(self.rules)
        self.observation_space = spaces.Box(*self.observe.bounds, self.shape, np.float32)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(
            len(TURNS if self._by_turn else Direction)
        )
        self.boards = Boards.start(self.rules, np.zeros(count))
        self.rewards = np.zeros(count)
        self.endings = np.zeros((2, count), bool)
        """Which games the last step terminated, and which it truncated."""

    def reset(self, seeds: np.ndarray) -> None:
        self.boards.restart(np.arange(len(self.boards)), seeds)

    def step(self, actions: np.ndarray) -> None:
        """`actions` is contiguous int64. Games that were over ignore theirs, and begin again."""
        boards, rest = self.boards, (actions, self._by_turn, self.rewards, self.endings)
        before = boards.copy() if self._reward or boards.past else None
        if not call_unchecked(_advance, *boards.for_kernels, *rest):
            raise ValueError(f"an action is a whole number from 0 to {self.action_space.n - 1}")
        if self._starving_terminates:
            starved = boards.state["result"] == Result.STARVED
            self.endings[0, starved], self.endings[1, starved] = True, False
        if before is not None and self._reward:
            self.rewards[:] = np.where(before.state["over"], 0, self._reward(before, boards))
        if before is not None and boards.past:  # A player that sees earlier boards has acted.
            boards.past[:] = [before, *boards.past[:-1]]
            is_new = before.state["over"].copy()
            for earlier in boards.past:
                earlier.state[is_new], earlier.entered[is_new] = (
                    boards.state[is_new],
                    boards.entered[is_new],
                )

    def actions_of(self, player: Any) -> np.ndarray:
        """What any player would do now, as actions of this environment."""
        directions = np.asarray(player.act(self.boards), np.int64)
        return self.boards.turns(directions) if self._by_turn else directions

    def render(self) -> np.ndarray:
        """(boards, height, width, 3) pictures."""
        return PALETTE[render(self.boards.state, self.boards.entered, self.rules)]


def _require(name: str, given: object, choices: list[Any]) -> None:
    if given not in choices:
        raise ValueError(f"{name} must be one of {choices}, not {given!r}")


@kernel
def _advance(
    state: np.ndarray,
    entered: np.ndarray,
    rules: stepping.KernelRules,
    actions: np.ndarray,
    by_turn: bool,
    rewards: np.ndarray,
    endings: np.ndarray,
) -> bool:
    """One call does it all, since for one board the call is most of the cost."""
    count, ended = len(state), 0
    directions = np.empty(count, np.int8)
    which = np.empty(count, np.int64)
    seeds = np.empty(count, np.uint64)
    for index in range(count):
        board, action = state[index], actions[index]
        if not 0 <= action < 4 - by_turn:
            return False
        directions[index] = (board.heading + action - 1) & 3 if by_turn else action
        if board.over:
            which[ended], seeds[ended] = index, scramble(board.seed + np.uint64(1))
            ended += 1
    stepping.step(state, entered, rules, directions)
    stepping.start(state, entered, rules, which[:ended], seeds[:ended])
    for index in range(count):
        result = state[index].result
        rewards[index], terminal = REWARDS[result], TERMINAL[result]
        endings[0, index], endings[1, index] = terminal, state[index].over and not terminal
    return True
