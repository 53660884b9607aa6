"""A track with a knob, to drag."""

from collections.abc import Iterable

import pygame

from app.drawing import theme


class Slider:
    def __init__(self) -> None:
        self.track, self._dragging = pygame.Rect(), False

    def handle(self, event: pygame.Event) -> float | None:
        """The share that the knob was dragged to, if it was."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = self.track.inflate(30, 30).collidepoint(event.pos)
        elif event.type != pygame.MOUSEMOTION:
            self._dragging &= event.type != pygame.MOUSEBUTTONUP
            return None
        share = (event.pos[0] - self.track.left) / max(1, self.track.width)
        return max(0, min(1, share)) if self._dragging else None

    def draw(
        self, surface: pygame.Surface, under: pygame.Rect, share: float, marks: Iterable[float]
    ) -> None:
        scale = theme.scale_of(surface)
        self.track = track = pygame.Rect(under.left, under.bottom + 22 * scale, under.w, 6 * scale)
        pygame.draw.rect(surface, theme.WALL, track, border_radius=track.height)
        for x in {round(track.left + track.width * mark) for mark in marks}:
            surface.fill(theme.FOOD, (x, track.top, max(1, 2 * scale), track.height))
        knob = track.left + track.width * share, track.centery
        pygame.draw.aacircle(surface, theme.ACCENT, knob, 9 * scale)
