"""One game as it is shown: the board, and how far its last move and its effects have come."""

import math
from typing import Self

import numpy as np

from app.play.moments import Moment
from data.games import Game
from snake_engine.boards import Boards
from snake_engine.mazes.layout import Cell
from snake_engine.rules import Result
from snake_engine.stepping import Board


class Match:
    """A batch of one."""

    def __init__(self, boards: Boards) -> None:
        self.boards, self.rules = boards, boards.rules
        self.state: Board = boards.state[0]  # A live view.
        self.glide = 1.0
        """The share of the last move that has been shown."""
        self.ends_before = self._ends()
        self.last_meal: Cell = 0, 0
        self.since_meal = self.since_end = math.inf
        """Seconds, for the effects."""
        self.moment: Moment | None = None
        self.moment_at, self.since_moment = self.head, math.inf

    @classmethod
    def replaying(cls, game: Game, moves: float) -> Self:
        """A recorded game after so many moves. A fraction shows a move under way."""
        made = min(math.ceil(moves), len(game))
        match = cls(game.boards(np.array([max(0, made - 1)])))
        if made:
            match.move(int(game.steps["action"][made - 1]), glide=min(1, 1 + moves - made))
            # The record says where the next food fell; after its last row, nobody knows.
            after = game.steps[min(made, len(game) - 1)]
            match.state["food_x"], match.state["food_y"] = after["food_x"], after["food_y"]
            match.state["result"] = game.steps["result"][made - 1]
            match.state["over"] = match.result >= Result.WALL
            match.since_meal = match.since_end = match.since_moment = math.inf
        return match

    @property
    def over(self) -> bool:
        return bool(self.state["over"])

    @property
    def result(self) -> Result:
        return Result(int(self.state["result"]))

    @property
    def score(self) -> int:
        return int(self.state["score"])

    @property
    def moves(self) -> int:
        return int(self.state["steps"])

    @property
    def head(self) -> Cell:
        return int(self.state["head_x"]), int(self.state["head_y"])

    @property
    def food(self) -> Cell:
        return int(self.state["food_x"]), int(self.state["food_y"])

    def move(self, direction: int, *, glide: float = 1.0) -> None:
        if glide < 1:
            self.ends_before = self._ends()
        food = self.food
        self.boards.step([direction])
        self.glide = 1.0 if self.result in (Result.WALL, Result.SELF) else glide
        if self.result in (Result.FOOD, Result.WIN):
            self.last_meal, self.since_meal = food, 0.0 if glide < 1 else math.inf
        if self.over:
            self.since_end = 0.0
        if self.result == Result.WIN:
            self.cheer(Moment.FULL_BOARD)

    def cheer(self, moment: Moment) -> None:
        self.moment, self.moment_at, self.since_moment = moment, self.head, 0.0

    def begin_effects(self) -> bool:
        """For a replayed move that has just been reached. Says whether it has any."""
        if self.result in (Result.FOOD, Result.WIN):
            self.since_meal = 0.0
        if self.over:
            self.since_end = self.since_moment = 0.0
        return self.result != Result.MOVE

    def keep_effects_of(self, earlier: Match) -> None:
        if earlier.since_meal < math.inf:
            self.last_meal, self.since_meal = earlier.last_meal, earlier.since_meal
        self.since_end, self.since_moment = earlier.since_end, earlier.since_moment

    def animate(self, seconds: float, moves_a_second: float) -> None:
        self.glide = min(1.0, self.glide + seconds * moves_a_second)
        self.since_meal += seconds
        self.since_end += seconds
        self.since_moment += seconds

    def _ends(self) -> tuple[Cell, Cell]:
        snake = self.boards.snake()
        return snake[0], snake[-1]
