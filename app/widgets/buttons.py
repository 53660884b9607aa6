"""The row of commands along the bottom of a screen. Each is a key and a button at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import pygame

from app.drawing import theme
from app.drawing.text import label

ENTER_KEYS = pygame.K_RETURN, pygame.K_KP_ENTER


@dataclass(frozen=True)
class Button:
    key_name: str
    text: str
    keys: tuple[int, ...]
    action: Callable[[], object]


def press(buttons: Sequence[Button], event: pygame.Event, surface: pygame.Surface) -> bool:
    """Run the button that an event is for, and say whether there was one."""
    clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
    if not clicked and event.type != pygame.KEYDOWN:
        return False
    for button, area in zip(buttons, button_areas(buttons, surface), strict=True):
        if area.collidepoint(event.pos) if clicked else event.key in button.keys:
            button.action()
            return True
    return False


def draw_buttons(
    buttons: Sequence[Button], surface: pygame.Surface, pointer: tuple[int, int]
) -> None:
    scale = _fitting_scale(buttons, surface)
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


def _fitting_scale(buttons: Sequence[Button], surface: pygame.Surface) -> float:
    """A long row is drawn smaller."""
    scale = theme.scale_of(surface)
    while scale > 0.3 and sum(_widths(buttons, scale)) > surface.width:
        scale *= 0.95
    return scale


def button_areas(buttons: Sequence[Button], surface: pygame.Surface) -> list[pygame.Rect]:
    scale, gap = theme.scale_of(surface), 8 * (fitting := _fitting_scale(buttons, surface))
    widths, top = _widths(buttons, fitting), surface.height - (theme.BAR_HEIGHT - 14) * scale
    lefts = accumulate(widths, initial=(surface.width - sum(widths) + gap) / 2)
    return [pygame.Rect(x, top, w - gap, 38 * scale) for x, w in zip(lefts, widths, strict=False)]
