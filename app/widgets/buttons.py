"""The row of commands along the bottom of a screen. Each is a key and a button at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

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
    scale = theme.scale_of(surface)
    for button, area in zip(buttons, button_areas(buttons, surface), strict=True):
        colour = theme.HOVERED if area.collidepoint(pointer) else theme.PANEL
        pygame.draw.rect(surface, colour, area, border_radius=round(10 * scale))
        key, text = _labels(button, scale)
        theme.place(surface, key, midleft=(area.left + 12 * scale, area.centery))
        theme.place(surface, text, midright=(area.right - 12 * scale, area.centery))


def _labels(button: Button, scale: float) -> tuple[pygame.Surface, pygame.Surface]:
    return label(button.key_name, 16 * scale, theme.ACCENT), label(button.text, 16 * scale)


def button_areas(buttons: Sequence[Button], surface: pygame.Surface) -> list[pygame.Rect]:
    scale = theme.scale_of(surface)
    widths = [sum(part.width for part in _labels(button, scale)) + 32 * scale for button in buttons]
    gap, top = 8 * scale, surface.height - (theme.BAR_HEIGHT - 14) * scale
    left = (surface.width - sum(widths) - gap * (len(widths) - 1)) / 2
    areas = []
    for width in widths:
        areas.append(pygame.Rect(left, top, width, 38 * scale))
        left += width + gap
    return areas
