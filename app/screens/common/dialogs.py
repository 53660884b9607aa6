"""Small screens that ask or say one thing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame

from app.context import Activity, Context
from app.drawing import theme
from app.drawing.snake_view import draw_logo
from app.drawing.text import paragraph, write
from app.screens.common.screen import ListScreen, Screen, draw_heading
from app.widgets.buttons import ENTER_KEYS, Button
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from plumbing.errors import InputError, describe
from plumbing.words import sentence


def draw_statement(surface: pygame.Surface, title: str, detail: str) -> pygame.Rect:
    """The logo, a title and a paragraph. Returns the free space below them."""
    scale, (x, y) = theme.scale_of(surface), surface.get_rect().center
    draw_logo(surface, pygame.Rect(x - 48 * scale, y - 290 * scale, 96 * scale, 96 * scale))
    write(surface, title, 36, theme.TEXT, 1000 * scale, center=(x, y - 145 * scale))
    words = paragraph(detail, 18 * scale, theme.MUTED, 760 * scale)
    bottom = theme.place(surface, words, midtop=(x, y - 108 * scale)).bottom
    return theme.column(
        surface, top=min(bottom / scale + 24, surface.height / scale - 204), width=520
    )


class Choice(ListScreen):
    """A statement and some answers. Any answer closes it."""

    def __init__(
        self, context: Context, title: str, detail: str, answers: Sequence[Item] = ()
    ) -> None:
        super().__init__(context)
        self.title, self.detail = title, detail
        self._answers = answers or [Item("OK", lambda: None)]

    def heading(self) -> tuple[str, str]:
        return self.title, self.detail

    def items(self) -> list[Item]:
        return [
            Item(each.title, partial(self._answer, each), each.subtitle) for each in self._answers
        ]

    def _answer(self, answer: Item) -> None:
        self.close()
        if isinstance(outcome := answer.action(), Screen):
            self.open(outcome)

    def draw(self, surface: pygame.Surface) -> None:
        self.form.draw(surface, draw_statement(surface, *self.heading()), self.items())


class Rows(ListScreen):
    """A list that stays open. A screen that an item's action returns opens over it."""

    def __init__(
        self, context: Context, title: str, detail: str, rows: Callable[[], Sequence[Item]]
    ) -> None:
        super().__init__(context)
        self.title, self.detail, self._rows = title, detail, rows

    def heading(self) -> tuple[str, str]:
        return self.title, self.detail

    def items(self) -> list[Item]:
        return [replace(each, action=partial(self._act, each)) for each in self._rows()]

    def _act(self, item: Item) -> None:
        if isinstance(outcome := item.action(), Screen):
            self.open(outcome)


class More(ListScreen):
    """The buttons that the bottom of a screen has no room for."""

    def __init__(self, context: Context, hidden: Sequence[Button]) -> None:
        super().__init__(context)
        self._hidden = hidden

    def heading(self) -> tuple[str, str]:
        return "More", "Each one's key works without this list too."

    def items(self) -> list[Item]:
        return [
            Item(each.text, partial(self._press, each), note=each.key_name) for each in self._hidden
        ]

    def _press(self, button: Button) -> None:
        self.close()
        button.action()


def offer_to_play(context: Context) -> Item:
    return Item("Play", partial(context.go_to, Activity.PLAY))


def suggest_playing(context: Context, title: str, detail: str) -> Choice:
    return Choice(context, title, detail, [offer_to_play(context), Item("Back", lambda: None)])


def confirm_deleting(context: Context, what: str, delete: Callable[[], object]) -> Choice:
    answers = Item("Keep it", lambda: None), Item("Delete it", delete)
    return Choice(context, f"Delete {what}?", "This cannot be undone.", answers)


class Prompt(Screen):
    """Asks for a line. `accept` may refuse it by raising InputError, or return a screen."""

    animated, takes_text = False, True

    def __init__(
        self,
        context: Context,
        title: str,
        detail: str,
        field: Field,
        accept: Callable[[str], object],
        skip: Callable[[], Screen] | None = None,
    ) -> None:
        super().__init__(context)
        self._title, self._detail, self._accept = title, detail, accept
        self.field, self.problem, self._skip = field, "", skip

    def buttons(self) -> list[Button]:
        if self.field.composing:  # Enter and Esc are then the input method's.
            return []
        done = Button("Enter", "Done", ENTER_KEYS, self._finish)
        if skip := self._skip:
            return [
                done,
                Button("Esc", "Skip", (pygame.K_ESCAPE,), lambda: self.give_way_to(skip())),
            ]
        return [done, self.back_button("Cancel")]

    def _finish(self) -> None:
        try:
            outcome = self._accept(self.field.value.strip())
            self.give_way_to(outcome if isinstance(outcome, Screen) else None)
        except (InputError, OSError) as error:
            self.problem = sentence(describe(error))

    def handle(self, event: pygame.Event) -> None:
        self.field.handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        scale, area = theme.scale_of(surface), theme.column(surface, top=290, width=720)
        area.height = round(60 * scale)
        draw_heading(surface, area, self._title, self._detail)
        self.field.draw(surface, area)
        below = area.left, area.bottom + 12 * scale
        write(surface, self.problem, 16, theme.FOOD, area.width, topleft=below)
