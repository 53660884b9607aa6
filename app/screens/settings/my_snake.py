"""A person picks a colour and a pattern."""

from dataclasses import replace
from functools import partial

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.snake_view import draw_portrait
from app.drawing.text import write
from app.screens.common.screen import TwoLists, draw_heading
from app.services.earning import still_to_earn
from app.services.looks import COLOURS, PATTERNS, Look
from app.services.own_clones import ROLES
from app.widgets.buttons import Button
from app.widgets.list_view import Form, Item


class MySnake(TwoLists):
    """It reads games, so it is built in a thread."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, Form(), Form())
        self._locked = still_to_earn(context.people.present)

    def _row(self, name: str, look: Look) -> Item:
        def wear() -> None:
            if name in self._locked:
                self.context.notices.show(f"{self._locked[name]}, and it is yours.")
            else:
                self.context.people.dress(look)

        is_worn, note = (
            look == self.context.people.present.look,
            "to earn" if name in self._locked else "",
        )
        return Item(
            name.capitalize(), wear, self._locked.get(name, ""), note, lit=is_worn, look=look
        )

    def buttons(self) -> list[Button]:
        return [self.enter_button("Wear it"), self.back_button()]

    def draw(self, surface: pygame.Surface) -> None:
        scale, worn = theme.scale_of(surface), self.context.people.present.look
        whole, column = (
            theme.column(surface, top=110, width=1020),
            partial(theme.column, surface, 280, 490),
        )
        draw_heading(surface, whole, "My snake")
        for at, face in enumerate(["", *(role.name for role in ROLES)]):
            picture = pygame.Rect(
                whole.left + (20 + 255 * at) * scale, whole.top, 210 * scale, 110 * scale
            )
            draw_portrait(surface, picture, replace(worn, face=face))
            write(surface, f"Your {face}" if face else "You", 18, midtop=picture.midbottom)
        colours = [self._row(each, replace(worn, colour=each)) for each in COLOURS]
        patterns = [self._row(each, replace(worn, pattern=each)) for each in PATTERNS]
        self.forms[0].draw(surface, column(left=40), colours, lit=self.side == 0)
        self.forms[1].draw(surface, column(left=570), patterns, lit=self.side == 1)
