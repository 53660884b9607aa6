"""Turns key presses into moves without losing quick ones."""

from collections import deque

import pygame

from snake_engine.rules import Direction

MOST_QUEUED = 3

DIRECTION_KEYS = {
    pygame.K_UP: Direction.UP,
    pygame.K_RIGHT: Direction.RIGHT,
    pygame.K_DOWN: Direction.DOWN,
    pygame.K_LEFT: Direction.LEFT,
    pygame.K_w: Direction.UP,
    pygame.K_d: Direction.RIGHT,
    pygame.K_s: Direction.DOWN,
    pygame.K_a: Direction.LEFT,
}


def seat_of(press: pygame.Event) -> int:
    """Which of two people a key is from: 0 for W, A, S, D and the first gamepad, else 1."""
    return int(getattr(press, "gamepad", press.key not in range(pygame.K_a, pygame.K_z + 1)))


class Steering:
    """A queue of turns, of which each move takes one."""

    def __init__(self, heading: Direction) -> None:
        self._heading = heading
        self._turns: deque[Direction] = deque()

    def press(self, direction: Direction) -> bool:
        """Queue a turn. Returns False for a reversal, which is ignored."""
        last = self.planned
        if direction == (last + 2) % 4:
            return False
        if direction != last and len(self._turns) < MOST_QUEUED:
            self._turns.append(direction)
        return True

    def next_move(self) -> Direction:
        if self._turns:
            self._heading = self._turns.popleft()
        return self._heading

    @property
    def planned(self) -> Direction:
        """The heading once the queued turns are made."""
        return self._turns[-1] if self._turns else self._heading
