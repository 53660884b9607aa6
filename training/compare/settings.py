"""The settings of a comparison."""

from pathlib import Path
from typing import Annotated

from plumbing.flags import POSITIONAL, shown_as
from training.flags import GameFlags, Games


class Settings(GameFlags):
    """Play players on the same seeds and compare their scores."""

    players: Annotated[tuple[str, ...], POSITIONAL, shown_as("PLAYER ...")] = ()
    """dqn, dqn-board, cnn, rf, greedy, cycle, random, a saved model, a file or module:factory."""
    games: Games = 100  # Games for each player.
    log: Path | None = None  # Write a step table of every game to this file.
    plot: Path | None = None  # Draw the scores and endings in this PNG file.
    data: tuple[Path, ...] = ()  # Add each person in these tables or folders, on the same board.
