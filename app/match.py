"""One game as it is shown: the board, the moves so far, and how far the last has glided."""

import numpy as np

from data.games import Game, Identity, rules_for
from snake_engine.boards import Boards
from snake_engine.rules import Result, Rules
from snake_engine.stepping import Board


class Match:
    """A batch of one."""

    def __init__(self, rules: Rules, source: str, seed: int) -> None:
        self.rules, self._seed = rules, seed
        self.boards = Boards.start(rules_for(source, rules), [seed])
        self.state: Board = self.boards.state[0]  # A live view.
        self.glide = 1.0
        """The share of the last move that has been shown. The next move is due at 1."""
        self.ends_before = self._ends()
        self._actions = bytearray()

    @property
    def over(self) -> bool:
        return bool(self.state["over"])

    @property
    def score(self) -> int:
        return int(self.state["score"])

    @property
    def moves(self) -> int:
        return len(self._actions)

    def move(self, direction: int, *, glide: float = 1.0) -> None:
        if glide < 1:
            self.ends_before = self._ends()
        self._actions.append(direction)
        self.boards.step([direction])
        crashed = int(self.state["result"]) in (Result.WALL, Result.SELF)
        self.glide = 1.0 if crashed else glide

    def record(self, identity: Identity) -> Game:
        return Game.from_actions(identity, self.rules, self._seed, np.array(self._actions, np.int8))

    def _ends(self) -> tuple[tuple[int, int], tuple[int, int]]:
        snake = self.boards.snake()
        return snake[0], snake[-1]
