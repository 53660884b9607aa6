"""Steering by mouse or touch screen. SDL reports a finger as a mouse that has `touch` set."""

import pygame
from pygame import Vector2

from snake_engine.rules import DX, DY, Direction

_SWIPE_CELLS = 0.7


class Pointing:
    """A click or a tap turns the snake towards it. A swipe turns it the way of the swipe."""

    def __init__(self) -> None:
        self._finger: Vector2 | None = None
        self._swiped = False

    def direction(
        self, event: pygame.Event, head: Vector2, heading: Direction, cell: float
    ) -> Direction | None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if not getattr(event, "touch", False):
                return _towards(event.pos - head, heading, cell)
            self._finger, self._swiped = Vector2(event.pos), False  # It may yet be either.
        elif event.type == pygame.MOUSEMOTION and self._finger is not None:
            if (stroke := event.pos - self._finger).length() > _SWIPE_CELLS * cell:
                self._finger, self._swiped = Vector2(event.pos), True
                return max(Direction, key=lambda way: _along(stroke, way))
        elif event.type == pygame.MOUSEBUTTONUP and self._finger is not None:
            self._finger = None
            return None if self._swiped else _towards(event.pos - head, heading, cell)
        return None


def _along(offset: Vector2, way: int) -> float:
    return offset.x * DX[way] + offset.y * DY[way]


def _towards(offset: Vector2, heading: Direction, cell: float) -> Direction:
    """The turn to that side, or straight on for a spot in the snake's own lane ahead.

    The head is drawn up to a cell behind where it is.
    """
    side = max((heading + 1) % 4, (heading + 3) % 4, key=lambda way: _along(offset, way))
    ahead = _along(offset, side) < cell / 2 and _along(offset, heading) > -1.5 * cell
    return heading if ahead else Direction(side)
