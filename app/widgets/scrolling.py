"""A view of something taller than its area, with a wheel and a bar to move it."""

import pygame

from app.drawing import theme

BAR_ROOM = 14


class Scroller:
    def __init__(self) -> None:
        self.area, self.offset, self._height = pygame.Rect(), 0, 0
        self._bar = pygame.Rect()
        self._grip: int | None = None
        """How far down its slider the bar is held."""

    def scroll_to(self, offset: float) -> None:
        self.offset = max(0, min(round(offset), self._height - self.area.height))

    def reveal(self, top: int, height: int) -> None:
        self.scroll_to(min(top, max(self.offset, top + height - self.area.height)))

    def handle(self, event: pygame.Event, notch: int) -> bool:
        """Say whether the event was for scrolling. The wheel moves by `notch`."""
        if event.type == pygame.MOUSEWHEEL:
            self.scroll_to(self.offset - event.y * notch)
            return True
        if self._height <= self.area.height:
            return False
        slider = self._slider()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if self._bar.collidepoint(event.pos):
                on_slider = slider.top <= event.pos[1] < slider.bottom
                self._grip = event.pos[1] - slider.top if on_slider else slider.height // 2
        elif event.type != pygame.MOUSEMOTION or not event.buttons[0]:
            self._grip = None
        if self._grip is not None:
            share = (event.pos[1] - self._grip - self._bar.top) / (self._bar.height - slider.height)
            self.scroll_to(share * (self._height - self.area.height))
        return self._grip is not None

    def _slider(self) -> pygame.Rect:
        bar, hidden = self._bar, self._height - self.area.height
        height = max(bar.height // 12, bar.height * self.area.height // self._height)
        top = bar.top + (bar.height - height) * self.offset / hidden
        return pygame.Rect(bar.centerx, top, bar.width // 2, height)

    def draw(self, surface: pygame.Surface, area: pygame.Rect, height: int) -> None:
        """`area` shows a part of `height`. The bar lies to its right."""
        self.area, self._height = area, height
        self._bar = pygame.Rect(area.topright, (BAR_ROOM * theme.scale_of(surface), area.height))
        self.scroll_to(self.offset)
        if height > area.height > 0:
            colour = theme.WALL if self._grip is None else theme.MUTED
            pygame.draw.rect(surface, colour, self._slider(), border_radius=self._bar.width)
