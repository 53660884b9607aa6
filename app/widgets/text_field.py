"""A line of text to edit."""

import pygame
from bidi import get_base_level

from app.drawing import theme
from app.drawing.text import as_shown, font_file, font_of

_BLINK_MILLISECONDS = 500


class Field:
    def __init__(self, value: str, longest: int) -> None:
        self.value, self._longest, self._cursor = value, longest, len(value)
        self._scroll = 0
        self.composing = ""
        """What an input method has not yet turned into text."""

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.TEXTINPUT:  # Unlike a key, it carries accents and input methods.
            self.composing = ""
            self._type(event.text)
        elif event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type == pygame.KEYDOWN and not self.composing:
            at, end = self._cursor, len(self.value)
            places = {pygame.K_LEFT: at - 1, pygame.K_RIGHT: at + 1}
            places |= {pygame.K_HOME: 0, pygame.K_END: end, pygame.K_BACKSPACE: at - 1}
            self._cursor = max(0, min(end, places.get(event.key, at)))
            if event.key == pygame.K_DELETE or (event.key == pygame.K_BACKSPACE and at):
                self.value = self.value[: self._cursor] + self.value[self._cursor + 1 :]
            elif event.key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
                self._type(pygame.scrap.get_text().strip())

    def _type(self, text: str) -> None:
        text = "".join(filter(str.isprintable, text))[: max(0, self._longest - len(self.value))]
        self.value = self.value[: self._cursor] + text + self.value[self._cursor :]
        self._cursor += len(text)

    def draw(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        scale = theme.scale_of(surface)
        pygame.draw.rect(surface, theme.ACCENT, area, round(2 * scale), round(12 * scale))
        before, after = self.value[: self._cursor], self.value[self._cursor :]
        whole = before + self.composing + after
        inner, shown = area.inflate(-32 * scale, 0), as_shown(whole)
        pygame.key.set_text_input_rect(area)  # The input method's candidates appear beside it.
        font = font_of(font_file(shown), int(24 * scale))
        text = font.render(shown, True, theme.TEXT)
        start, cursor = (font.size(as_shown(part))[0] for part in (before, before + self.composing))
        if whole and get_base_level(whole):  # It runs from right to left.
            start, cursor = text.width - start, text.width - cursor
        furthest = min(cursor, max(0, text.width - inner.width))
        self._scroll = min(furthest, max(self._scroll, cursor - inner.width))
        top = inner.centery - text.height // 2
        surface.blit(text, (inner.left, top), (self._scroll, 0, inner.width, text.height))
        if self.composing:
            left = inner.left + min(start, cursor) - self._scroll
            underline = pygame.Rect(left, top + text.height, abs(cursor - start), max(1, 2 * scale))
            surface.fill(theme.TEXT, underline.clip(inner))
        if pygame.time.get_ticks() // _BLINK_MILLISECONDS % 2 == 0:
            x = inner.left + cursor - self._scroll
            surface.fill(theme.TEXT, (x, top, max(1, 2 * scale), text.height))
