"""The window: it owns the clock and the event loop, and shows the top of a stack of screens."""

import sys
from collections.abc import Iterable

import pygame

from app import theme
from app.board_view import draw_logo
from app.buttons import draw_buttons, press
from app.context import Context
from app.screens.menu import Menu
from app.screens.screen import Screen
from data.errors import InputError

FRAME_RATE = 60
_IDLE_MILLISECONDS = 250


class Window:
    def __init__(self) -> None:
        try:
            pygame.display.init()
            pygame.font.init()
            self.window = pygame.Window("Copyhead", theme.WINDOW_SIZE, resizable=True)
        except pygame.error as error:
            raise InputError(f"cannot open a window: {error}") from error
        self.window.minimum_size = theme.SMALLEST_WINDOW
        icon = pygame.Surface((96, 96), pygame.SRCALPHA)
        draw_logo(icon, icon.get_rect())
        self.window.set_icon(icon)
        self.context = Context()
        self.screens: list[Screen] = [Menu(self.context)]

    def run(self) -> None:
        clock = pygame.Clock()
        self.frame([], 0)
        while self.screens:
            waited = [] if self.screens[-1].animated else [pygame.event.wait(_IDLE_MILLISECONDS)]
            seconds = clock.tick(FRAME_RATE) / 1000
            self.frame(waited + pygame.event.get(), seconds)

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Handle events, let time pass and draw."""
        surface = self.window.get_surface()
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self._close_screens()
            if self.screens and not press(self.screens[-1].buttons(), event, surface):
                self.screens[-1].handle(event)
            self._follow_screens()
        if self.screens:
            self.screens[-1].update(seconds)
            self._follow_screens()
            self._draw(surface)

    def close(self) -> None:
        self._close_screens()
        self.context.close()
        self.window.destroy()
        if self.context.warning:
            print(self.context.warning, file=sys.stderr)

    def _close_screens(self) -> None:
        while self.screens:
            self.screens.pop().close()

    def _follow_screens(self) -> None:
        if not self.screens:
            return
        top = self.screens[-1]
        if top.closed:
            self.screens.pop()
        if top.opened:
            self.screens.append(top.opened)
            top.opened = None

    def _draw(self, surface: pygame.Surface) -> None:
        surface.fill(theme.BACKGROUND)
        self.screens[-1].draw(surface)
        draw_buttons(self.screens[-1].buttons(), surface)
        if warning := self.context.warning:
            scale = theme.scale_of(surface)
            banner = surface.fill(theme.WARNING, (0, 0, surface.width, 32 * scale))
            text = theme.label(warning, 23 * scale, widest=banner.width - 20)
            theme.place(surface, text, center=banner.center)
        self.window.flip()


def run_game() -> None:
    window = Window()
    try:
        window.run()
    finally:
        window.close()  # Saves a game in progress, also after Ctrl-C.
