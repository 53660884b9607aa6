"""Shows a job's progress, and lets it be cancelled."""

from collections.abc import Callable
from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.screens.common.dialogs import Choice, draw_statement
from app.screens.common.screen import Screen
from app.services.jobs import Work
from app.services.threads import in_thread
from app.widgets.buttons import Button


class Working[Result](Screen):
    """`failure` is a title for the problem, or makes a screen of it. `then` gets the result."""

    busy = True

    def __init__(
        self,
        context: Context,
        title: str,
        failure: str | Callable[[str], Screen],
        work: Work[Result],
        then: Callable[[Result], Screen | None],
    ) -> None:
        super().__init__(context)
        self._title, self.work, self._then = title, work, then
        self._failed = partial(Choice, context, failure) if isinstance(failure, str) else failure
        self._shown_share = 0.0

    def buttons(self) -> list[Button]:
        return [self.back_button("Cancel")]

    def close(self) -> None:
        self.work.cancel()
        super().close()

    def update(self, seconds: float) -> None:
        work = self.work
        work.poll()  # So it starts only once it is shown, with a way to cancel it.
        self._shown_share += (max(work.share, 0.06) - self._shown_share) * min(1, 5 * seconds)
        if work.problem:
            self.give_way_to(self._failed(work.problem))
        elif work.done:
            in_thread(self.context.roster.refresh)
            self.give_way_to(self._then(work.result))

    def draw(self, surface: pygame.Surface) -> None:
        line = self.work.line if self.work.share < 0.9 else "Saving."
        track, scale = draw_statement(surface, self._title, line), theme.scale_of(surface)
        track.top, track.height = round(surface.height / 2), round(14 * scale)
        pygame.draw.rect(surface, theme.PANEL, track, border_radius=track.height)
        track.width = round(track.width * self._shown_share)
        pygame.draw.rect(surface, theme.ACCENT, track, border_radius=track.height)
