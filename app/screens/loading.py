"""Waits, without freezing, while kernels compile or a model loads."""

from collections.abc import Callable

import pygame

from app import theme
from app.board_view import draw_logo
from app.buttons import Button
from app.context import Context
from app.screens.screen import Screen
from data.errors import InputError

_SHOW_AFTER = 0.2  # Seconds. A message that only flashes is worse than none.


class Loading(Screen):
    """Builds another screen in a worker thread and gives way to it, or says why it could not."""

    def __init__(self, context: Context, build: Callable[[], Screen]) -> None:
        super().__init__(context)
        self._building = context.workers.submit(build)
        self._waited = 0.0
        self.problem = ""

    def buttons(self) -> list[Button]:
        return [self.back_button()]

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._building.done() and not self.problem:
            try:
                self.opened = self._building.result()
                self.close()
            except (InputError, OSError) as error:
                self.problem = str(error)

    def draw(self, surface: pygame.Surface) -> None:
        if self._waited < _SHOW_AFTER and not self.problem:
            return
        scale, (x, y) = theme.scale_of(surface), surface.get_rect().center
        draw_logo(surface, pygame.Rect(x - 48 * scale, y - 150 * scale, 96 * scale, 96 * scale))
        title = "This model cannot play" if self.problem else "Getting ready"
        dots = "" if self.problem else "." * (int(3 * self._waited) % 4)
        heading = theme.place(surface, theme.label(title, 44 * scale), center=(x, y))
        theme.place(surface, theme.label(dots, 44 * scale), topleft=heading.topright)
        detail = self.problem or "The first launch takes a few seconds longer."
        paragraph = theme.paragraph(detail, 24 * scale, theme.MUTED, 700 * scale)
        theme.place(surface, paragraph, midtop=(x, y + 36 * scale))
