"""The game's vocabulary: directions, results, and the settings that vary the rules."""

import re
from dataclasses import dataclass, fields
from enum import IntEnum
from numbers import Integral
from typing import Self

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
    """A board size and its rules. The defaults are the classic game."""

    width: int = 16
    height: int = 16
    start_length: int = 3
    tail_kills: bool = False
    """Whether entering the cell that the tail is leaving is fatal."""
    hunger: int | None = None
    """Moves in a row without food that starve the snake. None: twice the cells. 0: never."""
    max_steps: int = 0
    """Moves after which a game stops unfinished. 0: no limit."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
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

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def longest_start(self) -> int:
        return self.width // 2 + 1

    @property
    def hunger_limit(self) -> int:
        return 2 * self.cells if self.hunger is None else self.hunger

    @property
    def top_score(self) -> int:
        return self.cells - self.start_length

    @property
    def departures(self) -> str:
        """How these rules differ from the classic ones, as in 'start_length=1 tail_kills=1'."""
        return " ".join(
            f"{field.name}={int(getattr(self, field.name))}"
            for field in fields(self)[2:]
            if getattr(self, field.name) != field.default
        )

    @classmethod
    def parse(cls, size: str, departures: str = "") -> Self:
        """Read back `size` and `departures`."""
        sides = re.fullmatch(r"(\d{1,9})x(\d{1,9})", str(size).strip().lower())
        if not sides:
            raise ValueError(f"a board size looks like 16x16, not {size!r}")
        known = [field.name for field in fields(cls)[2:]]
        changes: dict[str, int] = {}
        for departure in departures.lower().split():
            name, _, value = departure.partition("=")
            if name not in known or not value.isdecimal():
                raise ValueError(f"unknown rule {departure!r}")
            changes[name] = int(value)
        tail_kills = bool(changes.pop("tail_kills", False))
        return cls(int(sides[1]), int(sides[2]), tail_kills=tail_kills, **changes)
