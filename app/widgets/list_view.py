"""A scrolling list of rows to choose from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import pygame

from app.drawing import theme
from app.drawing.characters import STAR
from app.drawing.snake_view import draw_portrait
from app.drawing.text import label, write
from app.services.looks import Look
from app.services.selectors import Selector
from app.widgets.scrolling import BAR_ROOM, Scroller

ROW_PITCH, _GAP, _GROUP_HEIGHT, _MORE_WIDTH, _CELL_WIDTH = 68, 6, 28, 50, 88


@dataclass(frozen=True)
class Item:
    """A row of a list."""

    title: str
    action: Callable[[], object]
    subtitle: str = ""
    note: str = ""
    """Shown at the right."""
    adjust: Callable[[int], object] | None = None
    """What Left (-1) and Right (1) do."""
    ticked: bool | None = None
    lit: bool = False
    """Whether it is the one that people most likely want."""
    group: str = ""
    """A heading, shown above the first of the rows that share it."""
    cells: Sequence[str] = ()
    columns: Sequence[str] = ()
    """For a row of a table: its figures, and their names, which stand beside the group's."""
    look: Look | None = None
    """A snake at its left. With one, a tick is a star at the right."""
    share: float | None = None
    """The length of a bar along its lower edge."""
    more: Callable[[], object] | None = None
    """What three dots at its right do."""


def row_for[Value](selector: Selector[Value]) -> Item:
    return option(selector.title, selector.chosen.title, selector.step, selector.chosen.about)


def option(title: str, value: str, adjust: Callable[[int], object], subtitle: str = "") -> Item:
    """A row that steps through values."""
    return Item(title, lambda: adjust(1), subtitle, f"\u2039  {value}  \u203a", adjust)


class Form:
    """Keeps the selection and the scrolling. The items are given anew with each drawing."""

    def __init__(self, pitch: int = ROW_PITCH) -> None:
        self._layout_pitch = pitch
        self.items: Sequence[Item] = ()
        self.area, self.index = pygame.Rect(), 0
        self._view, self._pitch = Scroller(), pitch
        self._tops = [0]
        self._pressed: int | None = None

    @property
    def height(self) -> int:
        """Of all the rows, in view or not."""
        return self._tops[-1] + self._pitch

    @property
    def selected(self) -> Item | None:
        return self.items[self.index] if self.items else None

    def row_area(self, index: int) -> pygame.Rect:
        """The part of a row that is in view."""
        return self._whole_row(index).clip(self._view.area)

    def _whole_row(self, index: int) -> pygame.Rect:
        left, top, width, _ = self._view.area
        return pygame.Rect(left, top + self._tops[index] - self._view.offset, width, self._pitch)

    def row_at(self, spot: tuple[int, int]) -> int | None:
        rows = range(len(self.items))
        return next((index for index in rows if self.row_area(index).collidepoint(spot)), None)

    def activate(self) -> None:
        if self.items:
            self.items[self.index].action()

    def handle(self, event: pygame.Event) -> None:
        if not self.items or self._view.handle(event, self._pitch):
            return
        if event.type == pygame.KEYDOWN:
            self._press(event.key, self.items[self.index])
        elif event.type == pygame.MOUSEMOTION and (row := self.row_at(event.pos)) is not None:
            self.index = row
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed = self.row_at(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            pressed, self._pressed = self._pressed, None
            if pressed is not None and pressed == self.row_at(event.pos):
                self._select(pressed)
                self._click(self.items[pressed], self._view.area.right - event.pos[0])

    def _click(self, item: Item, from_the_right: float) -> None:
        scale = self._pitch / self._layout_pitch
        note_starts = label(item.note, 18 * scale).width + 18 * scale
        if item.adjust and abs(from_the_right - note_starts) < 20 * scale:  # Its left arrow.
            item.adjust(-1)
        elif item.adjust and from_the_right < 38 * scale:
            item.adjust(1)
        elif item.more and from_the_right < _MORE_WIDTH * scale:
            item.more()
        else:
            item.action()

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
        self.index = index
        above = self._tops[index - 1] + self._pitch if index else 0  # With its group's heading.
        self._view.reveal(above, self._tops[index] + self._pitch - above)

    def draw(
        self, surface: pygame.Surface, area: pygame.Rect, items: Sequence[Item], *, lit: bool = True
    ) -> None:
        """`area` is for the rows; the scroll bar lies to its right."""
        scale, resized = theme.scale_of(surface), area != self._view.area
        self.area = pygame.Rect(area.topleft, (area.width + BAR_ROOM * scale, area.height))
        self.items, self._pitch = items, round(self._layout_pitch * scale)
        groups = ["", *(item.group for item in items)]
        headed = [before != group for before, group in pairwise(groups)]
        gaps = (round(_GROUP_HEIGHT * scale) * head + self._pitch for head in headed)
        self._tops = [bottom - self._pitch for bottom in accumulate(gaps)] or [0]
        self._view.draw(surface, area, self.height)
        if resized or self.index >= len(items):
            self._select(max(0, min(self.index, len(items) - 1)))
        surface.set_clip(area)
        for index, item in enumerate(items):
            if (row := self._whole_row(index)).inflate(0, self._pitch).colliderect(area):
                if headed[index]:
                    write(surface, item.group, 15, theme.ACCENT, bottomleft=(row.x + 4, row.y - 3))
                    _draw_cells(
                        surface,
                        row.move(0, -row.h / 2 - 13 * scale),
                        item.columns,
                        15,
                        theme.ACCENT,
                    )
                row.height -= round(_GAP * scale)
                _draw_row(surface, row, item, selected=lit and index == self.index)
        surface.set_clip(None)


def _draw_cells(
    surface: pygame.Surface, row: pygame.Rect, cells: Sequence[str], size: int, ink: pygame.Color
) -> None:
    scale = theme.scale_of(surface)
    for at, cell in enumerate(reversed(cells)):
        x = row.right - (18 + at * _CELL_WIDTH) * scale
        write(surface, cell, size, ink, midright=(x, row.centery))


def _draw_star(
    surface: pygame.Surface, centre: pygame.Vector2, radius: float, *, is_won: bool
) -> None:
    corners = [centre - radius * corner for corner in STAR]
    if is_won:
        pygame.draw.polygon(surface, theme.GOLD, corners)
    pygame.draw.aalines(surface, theme.GOLD if is_won else theme.MUTED, True, corners)


def _draw_row(surface: pygame.Surface, area: pygame.Rect, item: Item, *, selected: bool) -> None:
    scale = theme.scale_of(surface)
    colour = theme.SELECTED if selected else theme.PANEL
    pygame.draw.rect(surface, colour, area, border_radius=round(12 * scale))
    left, right = area.left + 18 * scale, area.right - 18 * scale
    if item.lit:
        pygame.draw.rect(surface, theme.ACCENT, area, round(2 * scale), round(12 * scale))
    if item.share is not None:
        bar = pygame.Rect(left, area.bottom - 4 * scale, item.share * (right - left), 4 * scale)
        pygame.draw.rect(surface, theme.LEAF, bar, border_radius=bar.height)
    if item.more:
        for dot in -8, 0, 8:
            centre = area.right - 22 * scale, area.centery + dot * scale
            pygame.draw.aacircle(surface, theme.MUTED, centre, 2.2 * scale)
        right -= 26 * scale
    if item.look:
        height = min(area.height, 56 * scale)
        draw_portrait(
            surface,
            pygame.Rect(left - 6 * scale, area.centery - height / 2, 76 * scale, height),
            item.look,
        )
        left += 84 * scale
        if item.ticked is not None:
            _draw_star(
                surface,
                pygame.Vector2(right - 10 * scale, area.centery),
                14 * scale,
                is_won=item.ticked,
            )
            right -= 36 * scale
    elif item.ticked is not None:
        box = pygame.Rect(left, area.centery - 10 * scale, 20 * scale, 20 * scale)
        pygame.draw.rect(
            surface, theme.ACCENT, box, 0 if item.ticked else round(2 * scale), round(5 * scale)
        )
        tick = [
            box.topleft + scale * pygame.Vector2(corner) for corner in ((4, 10), (8, 14), (15, 5))
        ]
        pygame.draw.lines(surface, colour, False, tick, max(2, round(3 * scale)))
        left += 34 * scale
    _draw_cells(surface, area, item.cells, 19, theme.TEXT)
    right -= len(item.cells) * _CELL_WIDTH * scale
    line = area.centery - 10 * scale if item.subtitle else area.centery
    note = label(
        item.note,
        (18 if item.adjust else 15) * scale,
        theme.TEXT if selected else theme.FOOD,
        (right - left) * 0.6,
    )
    theme.place(surface, note, midright=(right, area.centery if item.adjust else line))
    room = right - left - note.width - 12 * scale
    write(surface, item.title, 21, theme.TEXT, room, midleft=(left, line))
    ink, room = theme.TEXT if selected else theme.MUTED, room if item.adjust else right - left
    write(surface, item.subtitle, 14, ink, room, midleft=(left, area.centery + 14 * scale))
