"""The first screen: play, or pick an AI to watch."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from app import theme
from app.board_view import draw_logo
from app.buttons import BAR_HEIGHT, Button
from app.context import Context
from app.screens.loading import Loading
from app.screens.play import Play, compile_recording
from app.screens.screen import Screen
from app.screens.watch import Watch
from app.steering import DIRECTION_KEYS
from snake_engine.rules import DX, DY

_RESCAN_SECONDS = 1.0
_HEADER_HEIGHT, _ROW_HEIGHT, _ROW_GAP, _LIST_WIDTH = 190, 72, 8, 680


@dataclass(frozen=True)
class Entry:
    title: str
    subtitle: str
    record: str
    build: Callable[[], Screen]


class Menu(Screen):
    """A scrolling list, which notices models that are trained while it is open."""

    animated = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.selected = 0
        self._first_shown = 0
        self._areas: dict[int, pygame.Rect] = {}
        self._scan = context.workers.submit(context.models.refresh)
        self._since_scan = 0.0
        context.workers.submit(compile_recording)

    def entries(self) -> list[Entry]:
        context = self.context
        preferences = context.preferences
        score = preferences.best_score
        best = f"best {score} on {preferences.board}" if score else ""
        about = "Arrow keys or WASD. Your games are kept for an AI to learn from."
        return [Entry("Play", about, best, partial(Play, context))] + [
            Entry(
                f"AI: {model.title}", model.taught_by, model.record, partial(Watch, context, model)
            )
            for model in context.models.models
        ]

    def buttons(self) -> list[Button]:
        preferences = self.context.preferences
        start_keys = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE
        return [
            Button("Enter", "Start", start_keys, self._start),
            self.speed_button(),
            Button("B", f"Board: {preferences.board}", (pygame.K_b,), preferences.next_board),
            Button("Q", "Quit", (pygame.K_q,), self.close),
        ]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in DIRECTION_KEYS:
            direction = DIRECTION_KEYS[event.key]
            self.selected = (self.selected + DY[direction]) % len(self.entries())
            if DX[direction]:
                self.context.preferences.next_speed(DX[direction])
        elif event.type == pygame.MOUSEWHEEL:
            self.selected = max(0, min(self.selected - event.y, len(self.entries()) - 1))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for index, area in self._areas.items():
                if area.collidepoint(event.pos):
                    self.selected = index
                    self._start()

    def _start(self) -> None:
        entries = self.entries()
        self.opened = Loading(self.context, entries[min(self.selected, len(entries) - 1)].build)

    def update(self, seconds: float) -> None:
        self._since_scan += seconds
        if self._since_scan > _RESCAN_SECONDS and self._scan.done():
            self._scan = self.context.workers.submit(self.context.models.refresh)
            self._since_scan = 0.0
        self.selected = min(self.selected, len(self.entries()) - 1)

    def draw(self, surface: pygame.Surface) -> None:
        scale, entries = theme.scale_of(surface), self.entries()
        left, top = (surface.width - _LIST_WIDTH * scale) / 2, _HEADER_HEIGHT * scale
        draw_logo(surface, pygame.Rect(left, 56 * scale, 102 * scale, 102 * scale))
        surface.blit(theme.label("Copyhead", 84 * scale), (left + 124 * scale, 60 * scale))
        tagline = theme.label("The Snake game that learns from you", 28 * scale, theme.MUTED)
        surface.blit(tagline, (left + 127 * scale, 128 * scale))

        pitch = (_ROW_HEIGHT + _ROW_GAP) * scale
        shown = min(len(entries), max(1, int((surface.height - top - BAR_HEIGHT * scale) / pitch)))
        first = max(self.selected - shown + 1, min(self._first_shown, self.selected))
        self._first_shown = first = min(first, len(entries) - shown)
        self._areas = {
            first + row: pygame.Rect(
                left, top + row * pitch, _LIST_WIDTH * scale, _ROW_HEIGHT * scale
            )
            for row in range(shown)
        }
        for index, area in self._areas.items():
            _draw_entry(surface, area, entries[index], selected=index == self.selected)
        if shown < len(entries):
            per_entry = (shown * pitch - _ROW_GAP * scale) / len(entries)
            x, y = left + (_LIST_WIDTH + 10) * scale, top + first * per_entry
            pygame.draw.rect(surface, theme.MUTED, (x, y, 5 * scale, shown * per_entry), 0, 3)


def _draw_entry(
    surface: pygame.Surface, area: pygame.Rect, entry: Entry, *, selected: bool
) -> None:
    scale = theme.scale_of(surface)
    colour = theme.SELECTED if selected else theme.panel_colour(area)
    pygame.draw.rect(surface, colour, area, border_radius=round(12 * scale))
    inner = area.inflate(-40 * scale, -28 * scale)
    record = theme.label(entry.record, 23 * scale, theme.FOOD, inner.width / 2)
    theme.place(surface, record, topright=(inner.right, inner.top + 4 * scale))
    room = inner.width - record.width - 16 * scale
    surface.blit(theme.label(entry.title, 32 * scale, widest=room), inner)
    subtitle = theme.label(
        entry.subtitle, 22 * scale, theme.TEXT if selected else theme.MUTED, inner.width
    )
    theme.place(surface, subtitle, bottomleft=inner.bottomleft)
