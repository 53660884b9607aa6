"""The flags that the trainers and `compare` share."""

from pathlib import Path
from typing import Annotated, Any

from data.mazes import find_maze, parse_board
from plumbing.errors import InputError
from plumbing.flags import Flags, Within, described, shown_as
from snake_engine.mazes.built_in import BUILT_IN
from snake_engine.mazes.choosing import is_random
from snake_engine.rules import Rules

MAX_SEED = 2**30 - 1  # `arena.game_seeds` gives the seed 30 bits.
_PATHS = ("json", "out", "report", "data", "teacher", "player", "start_from", "like")

Games = Annotated[int, Within(1, 1_000_000)]
Board = Annotated[str | None, shown_as("WxH")]
_MAZES = (
    f"Put walls on the board: {', '.join(BUILT_IN)}; a maze that you saved; or a file of # and . "
    "Those set the board's size. random gives each game its own, and random-30 has more walls."
)
Maze = Annotated[str | None, described("NAME|FILE", _MAZES)]


def board_with(maze: str, board: str | None) -> str:
    """The key of that maze, or of such mazes on that board."""
    return find_maze(maze, parse_board(board or Rules().board)).board


class Variant(Flags):
    """Departures from the classic rules."""

    start_length: int = 3  # The snake's length at the start.
    tail_kills: bool = False  # Make the cell that the tail is leaving fatal.
    hunger: int | None = None  # Moves without food that starve. None: twice the cells. 0: never.
    max_steps: int = 0  # Moves after which a game stops unfinished. 0: no limit.


class MazeFlag(Flags):
    maze: Maze = None

    @property
    def sets_the_size(self) -> bool:
        return self.maze is not None and not is_random(self.maze)


class GameFlags(MazeFlag):
    """The rules to play by, the seed, and where to put the figures."""

    board: Board = "16x16"  # The board's size.
    seed: Annotated[int, Within(0, MAX_SEED)] = 0  # Fixes the games and every random choice.
    json: Path | None = None  # Also write the figures to this file.
    variant: Variant = Variant()

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.variant.hunger == 0 and not self.variant.max_steps:
            raise InputError("--hunger 0 needs --max-steps, or a snake that circles never stops")
        if self.maze is not None and (self.board or self.sets_the_size):
            # From here on the board's key holds the maze, so a stored run needs no file.
            object.__setattr__(self, "board", board_with(self.maze, self.board))
            object.__setattr__(self, "maze", None)
        if self.board is not None:
            self.rules_on(self.board)

    @property
    def rules(self) -> Rules:
        return self.rules_on(self.board or Rules().board)

    def rules_on(self, board: str) -> Rules:
        board = board_with(self.maze, board) if self.maze else board
        return parse_board(board, **self.variant.flat())

    def for_provenance(self) -> dict[str, Any]:
        """The settings without the paths and names that identify people: models get passed on."""
        return {name: value for name, value in self.flat().items() if name not in _PATHS}
