"""The options that are remembered."""

from functools import partial

from app.screens.boards.picker import board_item
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen
from app.screens.settings.my_snake import MySnake
from app.screens.settings.sharing import SharingSettings
from app.screens.settings.trouble import ask_about_settings
from app.services.settings.options import (
    BOARD,
    CALM,
    FULLSCREEN,
    LARGE_TEXT,
    RECORDING,
    SOUND,
    SPEED,
    THEME,
    Option,
)
from app.services.settings.speeds import moves_a_second
from app.widgets.list_view import Item, option
from plumbing.home import home


class Settings(ListScreen):
    enter_text = "Change"

    def heading(self) -> tuple[str, str]:
        return "Settings", f"Games, models and settings are in {home()}"

    def items(self) -> list[Item]:
        if self.context.store.unreadable:
            ask = partial(ask_about_settings, self.context)
            return [
                Item("The settings cannot be read", lambda: self.open(ask()), "Choose what to do")
            ]
        slowest, fastest = (
            moves_a_second(self.context.options[SPEED], score) for score in (0, 1000)
        )
        pace = f"{slowest:g} moves a second"
        if fastest > slowest:
            pace = f"From {slowest:g} to {fastest:g} moves a second as you eat, as in CopyConda"
        board, choose = self.context.options[BOARD], partial(self.context.options.set, BOARD)
        return [
            board_item(self, board, choose, "Best scores are kept for each board and speed"),
            self._option(SPEED, "Speed", pace),
            self._option(RECORDING, "Record my games", "Clones and replays are made from them"),
            Item(
                "Sharing",
                lambda: self.open(SharingSettings(self.context)),
                "Pool games with a class",
                self.context.sharing.counts,
            ),
            Item(
                "My snake",
                self.opener(Loading, self.context, partial(MySnake, self.context)),
                look=self.context.people.present.look,
            ),
            self._option(THEME, "Colours"),
            self._option(LARGE_TEXT, "Larger text"),
            self._option(CALM, "Less motion", "Only the snakes move"),
            self._option(SOUND, "Sound"),
            self._option(FULLSCREEN, "Fullscreen", "F11, on any screen"),
        ]

    def _option[Value](self, which: Option[Value], title: str, detail: str = "") -> Item:
        def step(by: int) -> None:
            self.context.options.step(which, by)

        value = self.context.options[which]
        shown = ("On" if value else "Off") if isinstance(value, bool) else str(value)
        return option(title, shown, step, detail)
