"""A snake that plays by itself beside the menu."""

from itertools import count

from app.play.controllers import compile_recording
from app.play.match import Match
from models.scripted import Greedy
from snake_engine.boards import Boards
from snake_engine.rules import Rules

RULES = Rules(15, 8)
_LONGEST = 24  # Then it starts again, so nobody has to watch it crash.


class Demo:
    """It compiles kernels, so it is built in a thread."""

    def __init__(self) -> None:
        compile_recording()  # First, since a person's game waits for those.
        self._seeds = count()
        self._begin()
        while self.match.score < _LONGEST // 3:
            self.move()

    def _begin(self) -> None:
        self.match = Match(Boards.start(RULES, [next(self._seeds)]))

    def move(self) -> None:
        self.match.move(int(Greedy().act(self.match.boards)[0]))
        if self.match.over or self.match.score > _LONGEST:
            self._begin()
