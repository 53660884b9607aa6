"""A player from the user's own code."""

import numpy as np

from plumbing.own_code import OwnCode
from snake_engine.boards import Boards


class PluginPlayer:
    """The factory returns a function from boards to directions."""

    def __init__(self, name: str) -> None:
        self.name, self._code = name, OwnCode(name)
        self._act = self._code.make_function("the boards")

    def act(self, boards: Boards) -> np.ndarray:
        actions = self._act(boards.select(np.arange(len(boards))))  # It cannot alter a copy.
        whole = actions.shape == (len(boards),) and actions.dtype.kind in "iu"
        if not whole or np.any(actions >> 2):
            duty = f"give a direction from 0 to 3 for each of {len(boards)} boards"
            raise self._code.refusal(duty, actions)
        return actions
