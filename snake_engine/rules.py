"""The game's vocabulary: directions, results, and the settings that vary the rules."""

import re
from dataclasses import dataclass, fields
from enum import IntEnum
from numbers import Integral
from typing import Self

import numpy as np

from snake_engine.mazes import layout

MIN_SIDE = 6
MAX_SIDE = 64
MAX_COUNT = 2**31 - 1  # Boards count moves in 32 bits.


class Direction(IntEnum):
    """A way to move, in clockwise order."""

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3


# The step that each Direction takes. y runs downwards.
DX = (0, 1, 0, -1)
DY = (-1, 0, 1, 0)


class Result(IntEnum):
    """What a move led to. WALL and all that follow it end the game."""

    MOVE = 0
    FOOD = 1
    WALL = 2
    SELF = 3
    WIN = 4
    STARVED = 5

    @property
    def ending(self) -> str:
        """How a game whose last move had this result ended."""
        return self.name.lower() if self >= Result.WALL else "unfinished"


# For each Result, the environment's reward, and whether it terminates. Starving is a time limit,
# not a state of the board, so values should bootstrap past it.
REWARDS = (0, 1, -1, -1, 1, 0)
TERMINAL = (False, False, True, True, True, False)


@dataclass(frozen=True)
class Rules:
    """A board, its maze and its rules. The defaults are the classic game."""

    width: int = 16
    height: int = 16
    start_length: int = 3
    tail_kills: bool = False
    """Whether entering the cell that the tail is leaving is fatal."""
    hunger: int | None = None
    """Moves in a row without food that starve the snake. None: twice the cells. 0: never."""
    max_steps: int = 0
    """Moves after which a game stops unfinished. 0: no limit."""
    maze: str = ""
    """Its walls, as a code from `mazes.layout`."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if name == "maze":
                continue
            if name == "tail_kills":
                if value not in (False, True):
                    raise ValueError(f"tail_kills must be True or False, not {value!r}")
            elif not isinstance(value, Integral) and (name, value) != ("hunger", None):
                raise ValueError(f"{name} must be a whole number, not {value!r}")
        if not (MIN_SIDE <= self.width <= MAX_SIDE and MIN_SIDE <= self.height <= MAX_SIDE):
            raise ValueError(
                f"a board's sides must be from {MIN_SIDE} to {MAX_SIDE}, not {self.size}"
            )
        if not 1 <= self.start_length <= self.longest_start:
            raise ValueError(
                f"the start length on {self.size} must be from 1 to {self.longest_start}, "
                f"not {self.start_length}"
            )
        for name, limit in ("hunger", self.hunger or 0), ("step", self.max_steps):
            if not 0 <= limit <= MAX_COUNT:
                raise ValueError(f"the {name} limit must be from 0 to {MAX_COUNT}, not {limit}")
        if self.maze:
            layout.check(self.maze, self.width, self.height, self.start_length)

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def board(self) -> str:
        """The key of the size and the maze. Scores can be compared only if it is the same."""
        return f"{self.size}:{self.maze}" if self.maze else self.size

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def has_random_mazes(self) -> bool:
        """Whether each game has another maze, which its seed decides."""
        return layout.density_of(self.maze) > 0

    @property
    def walls(self) -> np.ndarray:
        """(height, width) those that every game has."""
        return layout.walls_in("" if self.has_random_mazes else self.maze, self.width, self.height)

    @property
    def random_blocks(self) -> int:
        """How many blocks of 2x2 walls each random maze has."""
        density = layout.density_of(self.maze)
        return max(1, round(self.cells / 4 * density / 100)) if density else 0

    @property
    def longest_start(self) -> int:
        return self.width // 2 + 1

    @property
    def hunger_limit(self) -> int:
        return 2 * self.cells if self.hunger is None else self.hunger

    @property
    def top_score(self) -> int:
        return self.cells - int(self.walls.sum()) - 4 * self.random_blocks - self.start_length

    @property
    def departures(self) -> str:
        """How these rules differ from the classic ones, as in 'start_length=1 tail_kills=1'."""
        return " ".join(
            f"{field.name}={int(getattr(self, field.name))}"
            for field in _VARIATIONS
            if getattr(self, field.name) != field.default
        )

    @classmethod
    def parse(cls, board: str, departures: str = "") -> Self:
        """Read back `board` and `departures`."""
        sides = re.fullmatch(r"(\d{1,9})x(\d{1,9})(?::(.+))?", str(board).strip().lower())
        if not sides:
            raise ValueError(f"a board size looks like 16x16, not {board!r}")
        known = [field.name for field in _VARIATIONS]
        changes: dict[str, int] = {}
        for departure in departures.lower().split():
            name, _, value = departure.partition("=")
            if name not in known or not value.isdecimal():
                raise ValueError(f"unknown rule {departure!r}")
            changes[name] = int(value)
        tail_kills = bool(changes.pop("tail_kills", False))
        width, height, maze = int(sides[1]), int(sides[2]), sides[3] or ""
        return cls(width, height, tail_kills=tail_kills, maze=maze, **changes)


_VARIATIONS = [field for field in fields(Rules) if field.name not in ("width", "height", "maze")]
