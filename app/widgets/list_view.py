"""Lists. pygame-menu lays them out, scrolls them and takes the clicks, and we paint the rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pygame
import pygame_menu
from pygame_menu.locals import ORIENTATION_HORIZONTAL, ORIENTATION_VERTICAL

from app.drawing import theme
from app.drawing.text import font_file, label

_ROW_HEIGHT, ROW_PITCH, _SCROLLBAR = 62, 68, 14


@dataclass(frozen=True)
class Item:
    """A row of a list."""

    title: str
    action: Callable[[], object] = field(compare=False)
    subtitle: str = ""
    note: str = ""
    """Shown at the right."""
    adjust: Callable[[int], object] | None = field(default=None, compare=False)
    """What Left (-1) and Right (1) do."""
    ticked: bool | None = None


def option(title: str, value: str, adjust: Callable[[int], object], subtitle: str = "") -> Item:
    """A row that steps through values."""
    return Item(title, lambda: adjust(1), subtitle, f"\u2039  {value}  \u203a", adjust)


def new_menu(area: pygame.Rect, screen: tuple[int, int], scale: float) -> pygame_menu.Menu:
    look = pygame_menu.Theme(
        background_color=theme.BACKGROUND,
        cursor_color=theme.TEXT,
        cursor_selection_color=(*theme.ACCENT[:3], 90),
        scrollbar_color=theme.BACKGROUND,
        scrollbar_slider_color=theme.WALL,
        scrollbar_slider_hover_color=theme.MUTED,
        scrollbar_thick=round(8 * scale),
        selection_color=theme.TEXT,
        title=False,
        widget_alignment=pygame_menu.locals.ALIGN_LEFT,
        widget_font=font_file(""),
        widget_font_color=theme.TEXT,
        widget_font_size=round(24 * scale),
        widget_padding=0,
        widget_selection_effect=pygame_menu.widgets.NoneSelection(),
    )
    return pygame_menu.Menu(
        "",
        *area.size,
        center_content=False,
        joystick_enabled=False,  # The window turns the gamepad into keys.
        keyboard_ignore_nonphysical=False,  # Or a tap within one frame would be lost.
        mouse_visible_update=False,
        overflow=(False, True),
        position=(*area.topleft, False),
        screen_dimension=screen,
        surface=pygame.Surface((1, 1)),  # Or it keeps the window's, which a resize destroys.
        theme=look,
        verbose=False,
    )


class _Row(pygame_menu.widgets.Button):  # type: ignore[misc]
    def __init__(self, item: Item, width: int, scale: float) -> None:
        self.item, self.lit = item, True
        self._row_size, self._row_scale = (width, round(ROW_PITCH * scale)), scale
        super().__init__("", "", lambda: self.item.action())

    def _render(self) -> bool:
        self._rect.size = self._row_size
        return True

    def _draw(self, surface: pygame.Surface) -> None:
        item, scale, selected = self.item, self._row_scale, self.lit and self.is_selected()
        area = pygame.Rect(self._rect.topleft, (self._row_size[0], _ROW_HEIGHT * scale))
        colour = theme.SELECTED if selected else theme.PANEL
        pygame.draw.rect(surface, colour, area, border_radius=round(12 * scale))
        left, right = area.left + 18 * scale, area.right - 18 * scale
        if item.ticked is not None:
            box = pygame.Rect(left, area.centery - 10 * scale, 20 * scale, 20 * scale)
            pygame.draw.rect(
                surface, theme.ACCENT, box, round(2 * scale) * (not item.ticked), round(5 * scale)
            )
            tick = [
                box.topleft + scale * pygame.Vector2(corner)
                for corner in ((4, 10), (8, 14), (15, 5))
            ]
            pygame.draw.lines(surface, colour, False, tick, max(2, round(3 * scale)))
            left += 34 * scale
        line = area.top + 21 * scale if item.subtitle else area.centery
        note = label(
            item.note, (18 if item.adjust else 15) * scale, theme.FOOD, (right - left) * 0.6
        )
        theme.place(surface, note, midright=(right, area.centery if item.adjust else line))
        room = right - left - note.width - 12 * scale
        theme.place(surface, label(item.title, 21 * scale, widest=room), midleft=(left, line))
        ink, room = theme.TEXT if selected else theme.MUTED, room if item.adjust else right - left
        theme.place(
            surface,
            label(item.subtitle, 14 * scale, ink, room),
            midleft=(left, area.top + 45 * scale),
        )


class Form:
    """A scrolling list, laid out again whenever its place or its number of items changes."""

    def __init__(self) -> None:
        self.items: Sequence[Item] = ()
        self.area = pygame.Rect()
        self._menu: Any = None
        self._rows: list[_Row] = []

    @property
    def index(self) -> int:
        return max(0, self._menu.get_index()) if self._menu else 0

    def row_area(self, index: int) -> pygame.Rect:
        """The part of a row that is in view."""
        return self._rows[index].get_rect(to_real_position=True)

    def activate(self) -> None:
        if self.items:
            self.items[self.index].action()

    def handle(self, event: pygame.Event) -> None:
        if not self.items:
            return
        item = self.items[self.index]
        if event.type == pygame.KEYDOWN:
            self._press(event.key, item)
        elif event.type == pygame.MOUSEWHEEL:
            view = self._menu.get_scrollarea()
            if hidden := view.get_hidden_height():
                shown = view.get_scroll_value_percentage(ORIENTATION_VERTICAL)
                moved = shown - event.y * self._rows[0].get_height() / hidden
                view.scroll_to(ORIENTATION_VERTICAL, max(0, min(1, moved)))
        elif event.type == pygame.MOUSEMOTION and event.buttons[0]:
            self._menu.update([event])  # The scroll bar may be being dragged.
        elif event.type == pygame.MOUSEMOTION:
            for index in range(len(self._rows)):
                area = self.row_area(index)
                whole = area.height == self._rows[index].get_height()  # Or the list would creep.
                if whole and area.collidepoint(event.pos):
                    self._select(index)
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            inside = self.area.collidepoint(event.pos)
            if event.button == pygame.BUTTON_LEFT:  # A release elsewhere still ends a drag.
                self._menu.update(
                    [event if inside else pygame.Event(event.type, event.dict | {"pos": (-1, -1)})]
                )

    def _press(self, key: int, item: Item) -> None:
        last = len(self.items) - 1
        jumps = {
            pygame.K_HOME: 0,
            pygame.K_END: last,
            pygame.K_PAGEUP: max(0, self.index - 6),
            pygame.K_PAGEDOWN: min(last, self.index + 6),
            pygame.K_UP: (self.index - 1) % len(self.items),
            pygame.K_DOWN: (self.index + 1) % len(self.items),
        }
        if key in jumps:
            self._select(jumps[key])
        elif key in (pygame.K_LEFT, pygame.K_RIGHT) and item.adjust:
            item.adjust(1 if key == pygame.K_RIGHT else -1)

    def _select(self, index: int) -> None:
        if index != self._menu.get_index():
            self._menu.select_widget(self._rows[index])
            self._menu.force_surface_cache_update()

    def draw(
        self, surface: pygame.Surface, area: pygame.Rect, items: Sequence[Item], *, lit: bool = True
    ) -> None:
        """`area` is for the rows; the scroll bar lies to its right."""
        scale = theme.scale_of(surface)
        whole = pygame.Rect(area.topleft, (area.width + _SCROLLBAR * scale, area.height))
        if whole != self.area or len(items) != len(self.items):
            index = min(self.index, len(items) - 1)
            self.area, self._menu = whole, new_menu(whole, surface.size, scale)
            self._rows = [_Row(item, area.width, scale) for item in items]
            self._menu.disable_render()
            for row in self._rows:
                self._menu.add.generic_widget(row, configure_defaults=True)
            self._menu.enable_render()
            self._menu.get_scrollarea().hide_scrollbars(ORIENTATION_HORIZONTAL)
            if items:
                self._select(max(0, index))
        for row, item in zip(self._rows, items, strict=True):
            if (row.item, row.lit) != (item, lit):
                self._menu.force_surface_cache_update()
            row.item, row.lit = item, lit
        self.items = items
        self._menu.draw(surface)
