"""Waits, without freezing, while kernels compile, a model loads or games are read."""

from collections.abc import Callable

import pygame

from app.context import Context
from app.drawing import theme
from app.screens.common.dialogs import Choice, draw_statement
from app.screens.common.screen import Screen
from app.services.threads import in_thread
from plumbing.errors import InputError, describe

_SHOW_AFTER = 0.25  # Seconds. A message that only flashes is worse than none.
_EXPLAIN_AFTER = 2.5


class Loading(Screen):
    """Builds another screen in a thread and gives way to it, or says why it could not."""

    def __init__(
        self,
        context: Context,
        build: Callable[[], Screen | None],
        failure: str = "That did not work",
    ) -> None:
        super().__init__(context)
        self._building, self._failure = in_thread(build), failure
        self._waited = 0.0

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._building.done():
            try:
                self.give_way_to(self._building.result())
            except (InputError, OSError) as error:
                self.give_way_to(Choice(self.context, self._failure, describe(error)))

    def draw(self, surface: pygame.Surface) -> None:
        if self._waited > _SHOW_AFTER:
            detail = (
                "The first launch takes a little longer." if self._waited > _EXPLAIN_AFTER else ""
            )
            area, scale = draw_statement(surface, "Getting ready", detail), theme.scale_of(surface)
            for dot in range(3):
                colour = theme.ACCENT if int(4 * self._waited) % 3 == dot else theme.WALL
                centre = area.centerx + 28 * scale * (dot - 1), area.top + 8 * scale
                pygame.draw.aacircle(surface, colour, centre, 7 * scale)
