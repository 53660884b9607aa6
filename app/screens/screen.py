"""What the window expects of a screen."""

from abc import ABC, abstractmethod

import pygame

from app.buttons import Button
from app.context import Context


class Screen(ABC):
    """Receives events and elapsed time, and draws itself. The window keeps a stack of them."""

    animated = True
    """False if the picture changes only with events, so that it can be drawn less often."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.opened: Screen | None = None
        """A screen for the window to show on top of this one."""
        self.closed = False

    def close(self) -> None:
        """Leave the screen. The window also calls this when it closes."""
        self.closed = True

    @abstractmethod
    def buttons(self) -> list[Button]: ...

    def handle(self, event: pygame.Event) -> None:  # noqa: B027 (optional)
        """Respond to an event that no button took."""

    @abstractmethod
    def update(self, seconds: float) -> None: ...

    @abstractmethod
    def draw(self, surface: pygame.Surface) -> None: ...

    def back_button(self) -> Button:
        return Button("Esc", "Menu", (pygame.K_ESCAPE,), self.close)

    def speed_button(self) -> Button:
        preferences = self.context.preferences
        return Button("Tab", f"Speed: {preferences.speed}", (pygame.K_TAB,), preferences.next_speed)
