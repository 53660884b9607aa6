"""What is worth a cheer, beyond eating and crashing."""

from enum import Enum, auto

from snake_engine.boards import Boards
from snake_engine.rules import Result


class Moment(Enum):
    NEAR_MISS = auto()
    NEW_BEST = auto()
    VICTORY = auto()
    FULL_BOARD = auto()


def would_crash(boards: Boards) -> bool:
    """Whether the first snake would, by going straight on."""
    trial = boards.copy()
    trial.step(trial.state["heading"])
    return trial.state["result"][0] in (Result.WALL, Result.SELF)
