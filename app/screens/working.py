"""Shows a job's progress, and lets it be cancelled."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from app.context import Context, in_thread
from app.drawing import theme
from app.screens.dialogs import Choice, draw_statement
from app.screens.screen import Screen
from app.services.installing import Installation
from app.services.jobs import Job
from app.widgets.buttons import Button


class Working(Screen):
    """`start` makes a `Job`, which tells text, shares, and a result for `then`."""

    busy = True

    def __init__(
        self,
        context: Context,
        title: str,
        failure: str | Callable[[str], Screen],
        start: Callable[[], Job | Installation],
        then: Callable[[Any], Screen | None],
    ) -> None:
        super().__init__(context)
        self._title, self._start, self._then = title, start, then
        self._failed = partial(Choice, context, failure) if isinstance(failure, str) else failure
        self._job: Job | Installation | None = None
        self._line, self._result = "", None
        self.share = self._shown_share = 0.0

    def buttons(self) -> list[Button]:
        return [self.back_button("Cancel")]

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        super().close()

    def update(self, seconds: float) -> None:
        # Started only once it is shown, so that no job runs without a way to cancel it.
        self._job = self._job or self._start()
        for news in self._job.news():
            if isinstance(news, str):
                self._line = news if self.share < 0.9 else "Saving."
            elif isinstance(news, float):
                self.share = news
            else:
                self._result = news
        self._shown_share += (max(self.share, 0.06) - self._shown_share) * min(1, 5 * seconds)
        if self._job.problem:
            self.give_way_to(self._failed(self._job.problem))
        elif self._job.done:
            in_thread(self.context.roster.refresh)
            self.give_way_to(self._then(self._result))

    def draw(self, surface: pygame.Surface) -> None:
        track, scale = draw_statement(surface, self._title, self._line), theme.scale_of(surface)
        track.top, track.height = round(surface.height / 2), round(14 * scale)
        pygame.draw.rect(surface, theme.PANEL, track, border_radius=track.height)
        track.width = round(track.width * self._shown_share)
        pygame.draw.rect(surface, theme.ACCENT, track, border_radius=track.height)
