"""A scrolling grid of pictures to choose from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import batched, groupby

import pygame

from app.drawing import theme
from app.drawing.text import write
from app.widgets.scrolling import Scroller

_COLUMNS, _ROW_PITCH, _GROUP_HEIGHT, _GAP, _TITLE_HEIGHT = 7, 120, 26, 6, 22


@dataclass(frozen=True)
class Tile:
    title: str
    action: Callable[[], object]
    draw: Callable[[pygame.Surface, pygame.Rect], object]
    group: str
    """A heading, shown above the first of the tiles that share it."""
    note: str = ""
    lit: bool = False


class Gallery:
    """Keeps the selection and the scrolling. The tiles are given anew with each drawing."""

    def __init__(self) -> None:
        self.tiles: Sequence[Tile] = ()
        self.index, self._view = 0, Scroller()
        self._places: list[pygame.Rect] = []
        """Before scrolling."""
        self._revealed: int | None = None

    def activate(self) -> None:
        self.tiles[self.index].action()

    def area_of(self, index: int) -> pygame.Rect:
        return self._places[index].move(0, -self._view.offset)

    def handle(self, event: pygame.Event) -> None:
        if self._view.handle(event, self._places[0].height):
            return
        if event.type == pygame.KEYDOWN:
            self._press(event.key)
        elif hasattr(event, "pos") and self._view.area.collidepoint(event.pos):
            for index in range(len(self.tiles)):
                if self.area_of(index).collidepoint(event.pos):
                    self.index = self._revealed = index
                    if event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
                        self.activate()

    def _press(self, key: int) -> None:
        if key in (pygame.K_LEFT, pygame.K_RIGHT):
            self.index = (self.index + (1 if key == pygame.K_RIGHT else -1)) % len(self.tiles)
        elif key in (pygame.K_UP, pygame.K_DOWN):
            here, way = self._places[self.index], 1 if key == pygame.K_DOWN else -1
            beyond = [
                (way * (place.y - here.y), abs(place.x - here.x), index)
                for index, place in enumerate(self._places)
                if way * (place.y - here.y) > 0
            ]
            self.index = min(beyond)[2] if beyond else self.index

    def draw(self, surface: pygame.Surface, area: pygame.Rect, tiles: Sequence[Tile]) -> None:
        scale = theme.scale_of(surface)
        self.tiles, self.index = tiles, min(self.index, len(tiles) - 1)
        self._places = _lay_out(tiles, area, scale)
        self._view.draw(surface, area, self._places[-1].bottom - area.top)
        if self._revealed != self.index:
            self._revealed, place = self.index, self._places[self.index]
            heading = round(_GROUP_HEIGHT * scale)
            self._view.reveal(place.top - area.top - heading, place.height + heading)
        surface.set_clip(area)
        for index, tile in enumerate(tiles):
            place = self.area_of(index)
            if not index or tile.group != tiles[index - 1].group:
                write(surface, tile.group, 15, theme.ACCENT, bottomleft=(place.x + 4, place.y - 3))
            if place.colliderect(area):
                _draw_tile(surface, place, tile, selected=index == self.index)
        surface.set_clip(None)


def _lay_out(tiles: Sequence[Tile], area: pygame.Rect, scale: float) -> list[pygame.Rect]:
    places, y, pitch = [], float(area.top), area.width / _COLUMNS
    size = pitch - _GAP * scale, (_ROW_PITCH - _GAP) * scale
    for _, group in groupby(tiles, lambda tile: tile.group):
        y += _GROUP_HEIGHT * scale
        for row in batched(group, _COLUMNS, strict=False):
            places += [pygame.Rect((area.left + at * pitch, y), size) for at in range(len(row))]
            y += _ROW_PITCH * scale
    return places


def _draw_tile(surface: pygame.Surface, area: pygame.Rect, tile: Tile, *, selected: bool) -> None:
    scale, colour = theme.scale_of(surface), theme.SELECTED if selected else theme.PANEL
    pygame.draw.rect(surface, colour, area, border_radius=round(12 * scale))
    if tile.lit:
        pygame.draw.rect(surface, theme.ACCENT, area, round(2 * scale), round(12 * scale))
    inner = area.inflate(-12 * scale, -10 * scale)
    tile.draw(surface, pygame.Rect(inner.topleft, (inner.w, inner.h - _TITLE_HEIGHT * scale)))
    if tile.note:
        note = write(
            surface,
            tile.note,
            12,
            theme.TEXT if selected else theme.FOOD,
            bottomright=inner.bottomright,
        )
        write(
            surface, tile.title, 15, theme.TEXT, note.left - inner.left, bottomleft=inner.bottomleft
        )
    else:
        write(surface, tile.title, 15, theme.TEXT, inner.width, midbottom=inner.midbottom)
