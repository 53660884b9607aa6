"""Games as reinforcement learning sees them. Both Gymnasium environments are built on this."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np
from gymnasium import spaces

from snake_engine import stepping
from snake_engine.boards import TURNS, Boards
from snake_engine.compiling import call_unchecked, kernel
from snake_engine.mazes.choosing import with_maze
from snake_engine.observations import GRID, OBSERVATIONS
from snake_engine.randomness import scramble
from snake_engine.rules import REWARDS, TERMINAL, Direction, Rules

RENDER_MODES = ["rgb_array"]
_CELL_PIXELS = 16
_PALETTE = np.array([(29, 39, 53), (53, 102, 201), (124, 199, 255), (255, 161, 61)], np.uint8)
_WALL_COLOUR = 70, 86, 110


class Episodes:
    """`rules` are further fields of `Rules`, such as `max_steps=1000`."""

    def __init__(
        self,
        count: int,
        *,
        board: str | int | tuple[int, int] = "16x16",
        maze: str | Path | None = None,
        observation: str = "features",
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
        _require("observation", observation, [*OBSERVATIONS])
        _require("actions", actions, [None, "turns", "directions"])
        _require("render_mode", render_mode, [None, *RENDER_MODES])
        self.observe = OBSERVATIONS[observation]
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
        rest = actions, self._by_turn, self.rewards, self.endings
        if not call_unchecked(_advance, *self.boards.for_kernels, *rest):
            raise ValueError(f"an action is a whole number from 0 to {self.action_space.n - 1}")

    def render(self) -> np.ndarray:
        """(boards, height, width, 3) pictures."""
        body, head, _, food, _ = GRID(self.boards).swapaxes(0, 1).astype(int)
        colours = _PALETTE[body + head + 3 * food * (1 - body)]
        colours[self.boards.walls()] = _WALL_COLOUR
        return colours.repeat(_CELL_PIXELS, axis=1).repeat(_CELL_PIXELS, axis=2)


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
