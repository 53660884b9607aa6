"""The settings of a comparison."""

from pathlib import Path
from typing import Annotated

from data.mazes import title_of
from plumbing.errors import InputError
from plumbing.flags import POSITIONAL, shown_as
from snake_engine.mazes.built_in import BUILT_IN
from snake_engine.mazes.choosing import is_random
from snake_engine.rules import Rules
from training.flags import GameFlags, Games, board_with


class Settings(GameFlags):
    """Play players on the same seeds and compare their scores."""

    players: Annotated[tuple[str, ...], POSITIONAL, shown_as("PLAYER ...")] = ()
    """dqn, dqn-board, cnn, rf, greedy, solver, cycle, random, a saved model, a file or
    module:factory."""
    games: Games = 100  # Games for each player.
    log: Path | None = None  # Write a step table of every game to this file.
    plot: Path | None = None  # Draw the scores and endings in this PNG file.
    data: tuple[Path, ...] = ()  # Add each person in these tables or folders, on the same board.
    boards: Annotated[tuple[str, ...], shown_as("WxH ...")] = ()
    """Make a table of the players on each of these empty boards."""
    mazes: Annotated[tuple[str, ...], shown_as("NAME|FILE ...")] = ()
    """And in each of these mazes. `all` stands for the built-in ones."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.boards or self.mazes) and (self.data or self.rules.maze):
            raise InputError("--boards and --mazes go with neither --maze nor --data")

    @property
    def boards_of_table(self) -> dict[Rules, str]:
        """Each with its title. A file's is its name."""
        titles = {rules: title_of(rules.board) for rules in map(self.rules_on, self.boards)}
        for maze in self._maze_names():
            # Only random mazes take their size from --board.
            board = board_with(maze, self.board if is_random(maze) else None)
            file = Path(maze)
            titles[self.rules_on(board)] = file.name if file.is_file() else title_of(board)
        return titles

    def _maze_names(self) -> list[str]:
        names: list[str] = []
        for maze in self.mazes:
            names += BUILT_IN if maze == "all" else [maze]
        return names
