"""Converts between boards and bodies spelled as in the step table: 'LLU', from head to tail."""

from collections.abc import Iterator

import numpy as np

from snake_engine.compiling import kernel
from snake_engine.rules import DX, DY, Direction
from snake_engine.stepping import NEVER, KernelRules, clear, frees_in, on_board

LETTERS = "".join(direction.name[0] for direction in Direction)
_CODES = np.frombuffer(LETTERS.encode(), np.uint8)
_DIRECTION_OF_CODE = np.full(256, -1, np.int8)
_DIRECTION_OF_CODE[_CODES] = list(Direction)


class Trail:
    """The body before each move of a game. All are slices of one string: the way the head came."""

    def __init__(self, first_body: str, actions: np.ndarray, lengths: np.ndarray) -> None:
        self._way_back = _CODES[(actions[::-1] + 2) & 3].tobytes().decode() + first_body
        self._lengths = lengths.astype(np.int16)

    def __getitem__(self, move: int) -> str:
        neck = len(self._lengths) - move
        return self._way_back[neck : neck + int(self._lengths[move]) - 1]

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self._lengths)))


@kernel
def spell(state: np.ndarray, entered: np.ndarray, rules: KernelRules, letters: np.ndarray) -> None:
    """Write each board's body into `letters`, one straight after another."""
    written = 0
    for index in range(len(state)):
        board, grid = state[index], entered[index]
        x, y = board.head_x, board.head_y
        for wanted in range(board.length - 1, 0, -1):
            for direction in range(4):
                next_x, next_y = x + DX[direction], y + DY[direction]
                cell = next_y * rules.width + next_x
                if on_board(rules, next_x, next_y) and frees_in(board, grid, cell) == wanted:
                    x, y = next_x, next_y
                    letters[written] = _CODES[direction]
                    written += 1
                    break


@kernel
def lay(
    state: np.ndarray,
    entered: np.ndarray,
    rules: KernelRules,
    letters: np.ndarray,
    sound: np.ndarray,
) -> None:
    """Undo `spell`. `sound` says which snakes lie on the floor without crossing themselves."""
    first = 0
    for index in range(len(state)):
        board, grid = state[index], entered[index]
        x, y = board.head_x, board.head_y
        clear(board, grid)
        sound[index] = False
        for segment in range(board.length):
            if not on_board(rules, x, y) or grid[y * rules.width + x] != NEVER:
                break
            grid[y * rules.width + x] = board.steps - segment
            if segment == board.length - 1:
                sound[index] = True
                break
            direction = _DIRECTION_OF_CODE[letters[first + segment]]
            if direction < 0:
                break
            x, y = x + DX[direction], y + DY[direction]
        first += board.length - 1
