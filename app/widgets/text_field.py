"""A line of text to edit."""

from typing import Any

import pygame

from app.drawing import theme
from app.drawing.text import font_file, font_of
from app.widgets.list_view import new_menu

_EDITING_KEYS = (
    *(pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_LEFT, pygame.K_RIGHT),
    *(pygame.K_HOME, pygame.K_END),
)


class Field:
    def __init__(self, value: str, longest: int) -> None:
        self.value, self._longest = value, longest
        self._layout: tuple[pygame.Rect, str] | None = None
        self._menu: Any = None

    def handle(self, event: pygame.Event) -> None:
        if not self._menu:
            return
        # Only TEXTINPUT carries accents and input methods, but pygame-menu reads key presses.
        if event.type == pygame.TEXTINPUT:
            self._type(event.text)
        elif event.type == pygame.KEYDOWN:
            if event.key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
                self._type(pygame.scrap.get_text().strip())
            elif event.key in _EDITING_KEYS:
                self._menu.update([event])
        self.value = self._menu.get_widgets()[0].get_value()

    def _type(self, text: str) -> None:
        text = "".join(filter(str.isprintable, text))
        if len(text) > 1:  # A pasted link would take seconds letter by letter.
            self._menu.get_widgets()[0].set_value((self.value + text)[: self._longest])
        elif text:
            key = pygame.K_SPACE if text == " " else pygame.K_UNKNOWN
            self._menu.update([pygame.Event(pygame.KEYDOWN, key=key, unicode=text, mod=0)])

    def draw(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        scale = theme.scale_of(surface)
        inner, font = area.inflate(-32 * scale, -16 * scale), font_file(self.value)
        if self._layout != (inner, font):
            self._layout, self._menu = (inner, font), new_menu(inner, surface.size, scale)
            self._menu.add.text_input(
                "",
                self.value,
                maxchar=self._longest,
                maxwidth=26,
                font_name=font_of(font, round(24 * scale)),
                repeat_keys=False,
                copy_paste_enable=False,
            )
        pygame.draw.rect(surface, theme.ACCENT, area, round(2 * scale), round(12 * scale))
        self._menu.update([])  # Blinks the cursor.
        self._menu.draw(surface)
