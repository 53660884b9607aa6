"""The one interface that every player has."""

from typing import Protocol

import numpy as np

from plumbing.errors import InputError
from snake_engine.boards import Boards


class Player(Protocol):
    """Chooses moves. It keeps nothing between calls, so boards may come in any batch or thread."""

    @property
    def name(self) -> str: ...

    def act(self, boards: Boards) -> np.ndarray:
        """A `Direction` for each board."""
        ...


class WrongBoard(InputError):
    """A player was given a board that it cannot play on."""
