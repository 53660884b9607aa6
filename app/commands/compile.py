"""`copyhead compile`."""

from collections.abc import Sequence

import numpy as np

from data.formats.game_rows import to_row
from data.games import HUMAN, Game, Identity
from models.hindsight import find_mistake
from models.solver import Solver
from plumbing.command_line import parse
from plumbing.flags import Flags
from snake_engine.boards import Boards
from snake_engine.observations import OBSERVATIONS
from snake_engine.observations.floods import map_regions
from snake_engine.rules import Direction, Rules


class Settings(Flags):
    """Compile the engine's kernels now, so that no game has to wait for them."""


def main(arguments: Sequence[str]) -> None:
    parse(Settings(), arguments, "compile")
    boards = Boards.start(Rules(), [0, 1])
    boards.step([Direction.UP, Direction.DOWN])
    Solver().act(boards)
    boards.dice()
    boards.bodies()
    map_regions(*boards.select(np.array([0])).for_kernels)
    for observe in OBSERVATIONS.values():
        observe(boards)
    crash = Game.from_actions(Identity(source=HUMAN), Rules(), 0, np.full(9, Direction.UP))
    to_row(crash)
    find_mistake(crash)
