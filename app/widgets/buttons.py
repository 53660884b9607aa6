"""The row of commands along the bottom of a screen. Each is a key and a button at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import pygame

from app.drawing import theme
from app.drawing.text import label

ENTER_KEYS = pygame.K_RETURN, pygame.K_KP_ENTER
_MOST = 6


@dataclass(frozen=True)
class Button:
    key_name: str
    text: str
    keys: tuple[int, ...]
    action: Callable[[], object]


def along_the_bottom(
    buttons: list[Button], surface: pygame.Surface, show_more: Callable[[Sequence[Button]], None]
) -> tuple[list[Button], list[Button]]:
    """Those that are shown, and those behind More. The first few and the last stay in view."""
    scale, shown, hidden = theme.scale_of(surface), buttons, list[Button]()
    more = Button("F1", "More", (pygame.K_F1,), lambda: show_more(hidden))
    while len(shown) > _MOST or (len(shown) > 2 and sum(_widths(shown, scale)) > surface.width):
        hidden = buttons[-2 - len(hidden) : -1]
        shown = [*buttons[: -1 - len(hidden)], more, buttons[-1]]
    return shown, hidden


def press(
    shown: Sequence[Button], hidden: Sequence[Button], event: pygame.Event, surface: pygame.Surface
) -> bool:
    """Run the button that an event is for, and say whether there was one."""
    pressed = []
    if event.type == pygame.KEYDOWN:
        pressed = [each for each in (*shown, *hidden) if event.key in each.keys]
    elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
        areas = zip(shown, button_areas(shown, surface), strict=True)
        pressed = [each for each, area in areas if area.collidepoint(event.pos)]
    if pressed:
        pressed[0].action()
    return bool(pressed)


def draw_buttons(
    buttons: Sequence[Button], surface: pygame.Surface, pointer: tuple[int, int]
) -> None:
    scale = theme.scale_of(surface)
    for button, area in zip(buttons, button_areas(buttons, surface), strict=True):
        colour = theme.HOVERED if area.collidepoint(pointer) else theme.PANEL
        pygame.draw.rect(surface, colour, area, border_radius=round(10 * scale))
        key, text = _labels(button, scale)
        theme.place(surface, key, midleft=(area.left + 12 * scale, area.centery))
        theme.place(surface, text, midright=(area.right - 12 * scale, area.centery))


def _labels(button: Button, scale: float) -> tuple[pygame.Surface, pygame.Surface]:
    return label(button.key_name, 16 * scale, theme.ACCENT), label(button.text, 16 * scale)


def _widths(buttons: Sequence[Button], scale: float) -> list[float]:
    return [sum(part.width for part in _labels(each, scale)) + 40 * scale for each in buttons]


def button_areas(buttons: Sequence[Button], surface: pygame.Surface) -> list[pygame.Rect]:
    scale = theme.scale_of(surface)
    widths, top = _widths(buttons, scale), surface.height - (theme.BAR_HEIGHT - 14) * scale
    lefts = accumulate(widths, initial=(surface.width - sum(widths)) / 2 + 4 * scale)
    return [
        pygame.Rect(x, top, w - 8 * scale, 38 * scale) for x, w in zip(lefts, widths, strict=False)
    ]
