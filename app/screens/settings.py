"""The options that are remembered."""

from functools import partial

from app.screens.screen import ListScreen
from app.screens.sharing import SharingSettings
from app.screens.trouble import ask_about_settings
from app.services.options import moves_a_second
from app.widgets.list_view import Item, option
from plumbing.home import home


class Settings(ListScreen):
    enter_text = "Change"

    def heading(self) -> tuple[str, str]:
        return "Settings", f"Games, models and settings are in {home()}"

    def items(self) -> list[Item]:
        preferences = self.context.preferences
        if preferences.unreadable:
            ask = partial(ask_about_settings, self.context)
            return [
                Item("The settings cannot be read", lambda: self.open(ask()), "Choose what to do")
            ]
        slowest, fastest = (moves_a_second(preferences["speed"], score) for score in (0, 1000))
        rising = f", rising to {fastest:g} as you eat, as in CopyConda" * (fastest > slowest)
        return [
            self._option("board", "Board", "Best scores are kept for each size and speed"),
            self._option("speed", "Speed", f"{slowest:g} moves a second{rising}"),
            self._option("recording", "Record my games", "Clones and replays are made from them"),
            Item(
                "Sharing",
                lambda: self.open(SharingSettings(self.context)),
                "Pool games with a class",
                self.context.sharing.counts,
            ),
            self._option("theme", "Colours"),
            self._option("sound", "Sound"),
            self._option("fullscreen", "Fullscreen", "F11, on any screen"),
        ]

    def _option(self, name: str, title: str, detail: str = "") -> Item:
        value = self.context.preferences[name]
        shown = ("On" if value else "Off") if isinstance(value, bool) else value
        return option(title, shown, partial(self.context.preferences.step, name), detail)
