"""A maze while it is being drawn."""

import secrets
from dataclasses import replace

import numpy as np

from data.mazes import BUILT_IN_BOARDS, saved_mazes
from snake_engine.boards import rules_of_game
from snake_engine.mazes.layout import Cell, code_of, cut_off, floor_of, random_code, start_of
from snake_engine.rules import Rules

SIDES = (8, 10, 12, 16, 20, 24)


class Draft:
    def __init__(self, rules: Rules) -> None:
        self.walls, self._earlier = rules.walls, list[np.ndarray]()
        self.brush = 2
        """Its side, in cells."""
        self.name = next((name for name, own in saved_mazes().items() if own == rules.board), "")
        """What it was last saved as."""

    @property
    def empty_board(self) -> Rules:
        height, width = self.walls.shape
        return Rules(width, height)

    @property
    def snake(self) -> list[Cell]:
        board = self.empty_board
        return start_of(board.width, board.height, board.start_length)

    @property
    def rules(self) -> Rules:
        """A ValueError says why it cannot be played."""
        return replace(self.empty_board, maze=code_of(self.walls))

    @property
    def problem(self) -> str:
        try:
            self.rules  # noqa: B018 (it raises)
        except ValueError as error:
            return str(error)
        return ""

    @property
    def unreachable(self) -> set[Cell]:
        return cut_off(floor_of(self.walls), self.snake[0]) if self.problem else set()

    @property
    def is_unsaved(self) -> bool:
        known = *BUILT_IN_BOARDS.values(), *saved_mazes().values()
        return bool(self.walls.any()) and (bool(self.problem) or self.rules.board not in known)

    def under_brush(self, cell: Cell) -> list[Cell]:
        height, width = self.walls.shape
        left, top = (place - place % self.brush for place in cell)
        xs = range(left, min(width, left + self.brush))
        ys = range(top, min(height, top + self.brush))
        return [(x, y) for x in xs for y in ys]

    def paint(self, cell: Cell, *, is_wall: bool) -> None:
        """The snake's start stays free."""
        cells = self.under_brush(cell)
        if not (is_wall and set(cells) & set(self.snake)):
            for x, y in cells:
                self.walls[y, x] = is_wall

    def begin_change(self) -> None:
        """`undo` goes back to here."""
        self._earlier.append(self.walls.copy())

    def undo(self) -> None:
        if self._earlier:
            self.walls = self._earlier.pop()

    def undo_until_playable(self) -> None:
        while self.problem:
            self.undo()

    def _replace(self, walls: np.ndarray) -> None:
        self.begin_change()
        self.walls = walls
        self.name = ""  # It is another maze, so saving must not replace that one.

    def clear(self) -> None:
        self._replace(np.zeros_like(self.walls))

    def resize(self) -> None:
        """To an empty board of the next size."""
        side = next((side for side in SIDES if side > len(self.walls)), SIDES[0])
        self._replace(np.zeros((side, side), bool))

    def surprise(self) -> None:
        height, width = (side - side % 2 for side in self.walls.shape)
        random_mazes = Rules(width, height, maze=random_code(10 + secrets.randbelow(26)))
        self._replace(rules_of_game(random_mazes, secrets.randbits(64)).walls)
