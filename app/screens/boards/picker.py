"""Choose a board from pictures."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.board_view import draw_cells
from app.drawing.text import write
from app.screens.boards.editor import Editor
from app.screens.common.dialogs import confirm_deleting
from app.screens.common.screen import Screen, draw_heading
from app.services.settings.options import BOARD, SPEED
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.gallery import Gallery, Tile
from app.widgets.list_view import Item
from data.mazes import BUILT_IN_BOARDS, path_of, saved_mazes, title_of
from snake_engine.mazes.layout import random_code
from snake_engine.rules import Rules

type Choose = Callable[[str], object]
_EMPTY, _BUILT_IN, _OWN = "Empty boards", "Mazes, from gentle to hard", "Your mazes"


def board_button(screen: Screen) -> Button:
    options = screen.context.options
    pick = screen.opener(Picker, screen.context, options[BOARD], partial(options.set, BOARD))
    return Button("B", f"Board: {title_of(options[BOARD])}", (pygame.K_b,), pick)


def board_item(
    screen: Screen, board: str, choose: Choose, about: str = "", *, for_an_ai: bool = False
) -> Item:
    pick = partial(Picker, screen.context, board, choose, for_an_ai=for_an_ai)
    return Item("Board", screen.opener(pick), about, title_of(board))


class Picker(Screen):
    animated = False

    def __init__(
        self, context: Context, chosen: str, choose: Choose, *, for_an_ai: bool = False
    ) -> None:
        """An AI is also offered random mazes."""
        super().__init__(context)
        self._chosen, self._choose, self._for_an_ai = chosen, choose, for_an_ai
        self.gallery, self._saved = Gallery(), saved_mazes()
        self._select(chosen)

    def _select(self, board: str) -> None:
        boards = [board for _, _, board in self._offers()]
        self.gallery.index = boards.index(board) if board in boards else 0

    def _offers(self) -> list[tuple[str, str, str]]:
        """Each one's group, title and board. The one that opens the editor has no board."""
        sizes = sorted(BOARD.values, key=lambda size: Rules.parse(size).width)
        offers = [(_EMPTY, size, size) for size in sizes]
        offers += [(_BUILT_IN, *maze) for maze in BUILT_IN_BOARDS.items()]
        for size in ("12x12", "16x16") if self._for_an_ai else ():
            offers.append((_BUILT_IN, f"Random, {size}", f"{size}:{random_code()}"))
        offers += [(_OWN, "Draw a maze", ""), *((_OWN, *maze) for maze in self._saved.items())]
        with suppress(ValueError):  # A class's file may have been edited.
            if Rules.parse(self._chosen).board not in (board for _, _, board in offers):
                offers.append((_OWN, title_of(self._chosen), self._chosen))
        return offers

    def tiles(self) -> list[Tile]:
        person, speed = self.context.people.present, self.context.options[SPEED]
        return [
            Tile(
                title,
                partial(self._take, board) if board else self.opener(Editor, self.context, Rules()),
                partial(_draw_picture, board),
                group,
                note=f"best {best}" if (best := person.best(board, speed)) else "",
                lit=board == self._chosen,
            )
            for group, title, board in self._offers()
        ]

    def _take(self, board: str) -> None:
        self._choose(board)
        self.close()

    def update(self, seconds: float) -> None:
        before, self._saved = self._saved, saved_mazes()
        for _, board in self._saved.items() - before.items():
            self._select(board)

    def buttons(self) -> list[Button]:
        offers, context = self._offers(), self.context
        group, title, board = offers[min(self.gallery.index, len(offers) - 1)]
        buttons = [
            Button("Enter", "Choose", (*ENTER_KEYS, pygame.K_SPACE), self.gallery.activate),
            Button("D", "Draw a maze", (pygame.K_d,), self.opener(Editor, context, Rules())),
        ]
        if board and not (rules := Rules.parse(board)).has_random_mazes:
            edit = self.opener(Editor, context, rules)
            buttons.append(Button("E", "Draw on this one", (pygame.K_e,), edit))
        if group == _OWN and title in self._saved:
            delete = partial(context.notices.try_saving, path_of(title).unlink)
            ask = self.opener(confirm_deleting, context, title, delete)
            buttons.append(Button("Del", "Delete", (pygame.K_DELETE,), ask))
        return [*buttons, self.back_button()]

    def handle(self, event: pygame.Event) -> None:
        self.gallery.handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        area = theme.column(surface, top=104, width=1020)
        draw_heading(surface, area, "Choose a board", "To add a friend's maze, drop its file here.")
        self.gallery.draw(surface, area, self.tiles())


def _draw_picture(board: str, surface: pygame.Surface, area: pygame.Rect) -> None:
    rules = Rules.parse(board) if board else Rules(6, 6)
    draw_cells(surface, area, rules.walls, wall=1)
    if rules.has_random_mazes or not board:
        write(surface, "?" if board else "+", 48, theme.ACCENT, center=area.center)
