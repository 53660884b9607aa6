"""A batch of Snake games. One game is a batch of one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from snake_engine import bodies, stepping
from snake_engine.mazes.layout import code_of
from snake_engine.rendering import png_of, render
from snake_engine.rules import Rules

TURNS = ("left", "straight", "right")
_MOST_SHOWN = 6


@dataclass(frozen=True, eq=False)
class Boards:
    """Games under one set of rules, stepped together."""

    rules: Rules
    state: np.ndarray
    """(boards,) records of `stepping.BOARD`, as in `state["score"]`."""
    entered: np.ndarray
    """(boards, cells) the move on which the head last entered each cell, row after row; or
    `stepping.WALL`."""
    past: list[Boards] = field(default_factory=list)
    """The positions before this one, newest first. Kept only once `recent` has asked for them."""

    @classmethod
    def start(cls, rules: Rules, seeds: ArrayLike) -> Self:
        """Begin one game for each seed."""
        count = np.size(seeds)
        boards = cls._without_snakes(rules, np.zeros(count, stepping.BOARD))
        boards.restart(np.arange(count), seeds)
        return boards

    @classmethod
    def from_bodies(cls, rules: Rules, state: np.ndarray, spelled: Sequence[str]) -> Self:
        """Rebuild recorded positions. One whose snake is impossible comes back `over`."""
        if len(state) != len(spelled):
            raise ValueError(f"{len(state)} boards need as many bodies, not {len(spelled)}")
        boards = cls._without_snakes(rules, state.astype(stepping.BOARD))
        boards.state["length"] = 1 + np.fromiter(map(len, spelled), np.int32, len(spelled))
        letters = np.frombuffer("".join(spelled).encode("ascii", "replace"), np.uint8)
        sound = np.empty(len(state), bool)
        bodies.lay(*boards.for_kernels, letters, sound)
        boards.state["over"] = ~sound
        return boards

    @classmethod
    def _without_snakes(cls, rules: Rules, state: np.ndarray) -> Self:
        entered = np.empty((len(state), rules.cells), np.int32)
        state["walls"] = 0
        if rules.maze:
            walls = rules.walls.ravel()
            entered[:], state["walls"] = np.where(walls, stepping.WALL, stepping.NEVER), walls.sum()
        return cls(rules, state, entered)

    def __len__(self) -> int:
        return len(self.state)

    def __repr__(self) -> str:
        return f"<{len(self):,} Boards of {self.rules.size}>"

    def _repr_png_(self) -> bytes | None:
        """For a notebook: the first few."""
        first = self.state[:_MOST_SHOWN], self.entered[:_MOST_SHOWN]
        return png_of(render(*first, self.rules)) if len(self) else None

    @cached_property
    def for_kernels(self) -> tuple[np.ndarray, np.ndarray, stepping.KernelRules]:
        """The first three arguments of every kernel."""
        rules = self.rules
        shape = (rules.width, rules.height, rules.start_length, rules.tail_kills)
        rest = rules.hunger_limit, rules.max_steps, rules.random_blocks
        return self.state, self.entered, stepping.KernelRules(*map(int, shape + rest))

    def walls(self) -> np.ndarray:
        """(boards, height, width) where each one's maze has a wall."""
        grids = self.entered.reshape(len(self), self.rules.height, self.rules.width)
        return np.asarray(grids == stepping.WALL)

    def are_sound(self) -> bool:
        """Whether these could be real positions. Kernels trust that, so ask it of stored ones."""
        state, rules = self.state, self.rules
        xs, ys = (np.stack([state[f"head_{axis}"], state[f"food_{axis}"]]) for axis in "xy")
        inside = (xs >= 0) & (xs < rules.width) & (ys >= 0) & (ys < rules.height)
        if not (inside.all() and np.all(state["heading"] >> 2 == 0)):
            return False
        walls = self.walls()
        if np.any(walls.sum(axis=(1, 2)) != state["walls"]):
            return False
        if not rules.has_random_mazes and np.any(walls != rules.walls):
            return False
        ages, length = state["steps"][:, None] - _without_walls(self.entered), state["length"]
        head_ages = ages[np.arange(len(self)), ys[0] * rules.width + xs[0]]
        body = np.count_nonzero(ages < length[:, None], axis=1)
        grown = length == rules.start_length + state["score"]
        return bool(np.all((head_ages == 0) & (body == length) & grown) and np.all(ages >= 0))

    def restart(self, which: ArrayLike, seeds: ArrayLike) -> None:
        """Begin new games on the boards with these indices."""
        which, seeds = np.arange(len(self))[np.ravel(which)], np.asarray(seeds, np.uint64).ravel()
        if len(which) != len(seeds):
            raise ValueError(f"{len(which)} boards need as many seeds, not {len(seeds)}")
        for boards in self, *self.past:
            stepping.start(*boards.for_kernels, which, seeds)

    def step(self, actions: ArrayLike) -> None:
        """Move each snake in its `Direction`. Games that are over stay as they are."""
        actions = np.asarray(actions)
        if actions.shape != self.state.shape:
            raise ValueError(f"{len(self)} boards need as many actions, not {actions.shape}")
        # Kernels do not check their indices. Only 0 to 3 have no bit set above the lowest two.
        if actions.dtype.kind not in "iu" or np.count_nonzero(actions >> 2):
            raise ValueError("an action is a whole number from 0 to 3: up, right, down or left")
        if self.past:
            self.past[:] = [self.copy(), *self.past[:-1]]
        stepping.step(*self.for_kernels, np.ascontiguousarray(actions, np.int8))

    def select(self, which: np.ndarray) -> Boards:
        """A copy of some boards, picked by index or by mask."""
        past = [boards.select(which) for boards in self.past]
        return Boards(self.rules, self.state[which], self.entered[which], past)

    def recent(self, positions: int) -> list[Boards]:
        """This position and those before it. Where none is known, the oldest is repeated."""
        while len(self.past) < positions - 1:
            self.past.append([self, *self.past][-1].copy())
        return [self, *self.past][:positions]

    def copy(self) -> Boards:
        """This position alone, without its past."""
        return Boards(self.rules, self.state.copy(), self.entered.copy())

    def directions(self, turns: np.ndarray) -> np.ndarray:
        """The direction that each snake takes by making one of `TURNS`."""
        return (self.state["heading"] + turns - 1) & 3

    def turns(self, directions: np.ndarray) -> np.ndarray:
        """Undo `directions`. Going backward is going straight."""
        turns = (directions - self.state["heading"] + 1) & 3
        return np.where(turns == 3, TURNS.index("straight"), turns)

    def dice(self) -> np.ndarray:
        """A uniform number in [0, 1) for each board, fixed by its seed and move number."""
        dice = np.empty(len(self))
        stepping.roll_dice(self.state, dice)
        return dice

    def bodies(self) -> list[str]:
        """Each snake as the step table spells it: the way from each segment to the next."""
        ends = np.cumsum(self.state["length"] - 1).tolist()
        letters = np.empty(ends[-1] if ends else 0, np.uint8)
        bodies.spell(*self.for_kernels, letters)
        text = letters.tobytes().decode()
        return [text[begin:end] for begin, end in zip([0, *ends], ends, strict=False)]

    def snake(self, index: int = 0) -> list[tuple[int, int]]:
        """One snake's cells as (x, y), head first."""
        cells = np.argsort(-_without_walls(self.entered[index]))[: self.state["length"][index]]
        return [(cell % self.rules.width, cell // self.rules.width) for cell in cells.tolist()]

    def mirrored(self) -> Boards:
        """The same positions with left and right swapped."""
        state = self.state.copy()
        for column in "head_x", "food_x":
            state[column] = self.rules.width - 1 - state[column]
        state["heading"] = -state["heading"] & 3
        for column in "last_turn", "turn_before":
            state[column] *= -1
        grids = self.entered.reshape(len(self), self.rules.height, self.rules.width)
        past = [boards.mirrored() for boards in self.past]
        return Boards(self.rules, state, grids[:, :, ::-1].reshape(self.entered.shape), past)


def rules_of_game(rules: Rules, seed: int) -> Rules:
    """With the one maze that this seed gives, if they have random mazes."""
    if not rules.has_random_mazes:
        return rules
    return replace(rules, maze=code_of(Boards.start(rules, [seed]).walls()[0]))


def _without_walls(entered: np.ndarray) -> np.ndarray:
    return np.where(entered == stepping.WALL, stepping.NEVER, entered)
