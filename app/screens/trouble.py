"""Questions about settings that cannot be read, and work that cannot be saved."""

from collections.abc import Callable
from functools import partial

from app.context import Context
from app.screens.dialogs import Choice
from app.screens.screen import Screen
from app.widgets.list_view import Item
from data.formats.step_table import write_table
from plumbing.errors import describe
from plumbing.files import write_new
from plumbing.home import export_paths


def ask_about_settings(context: Context) -> Screen:
    preferences = context.preferences
    detail = (
        f"{preferences.unreadable}.\nUntil you choose, no game is recorded or sent. "
        "If you start afresh, that file is kept under another name, and sharing is off."
    )
    answers = (
        Item("Leave it, and play without recording", lambda: None),
        Item("Start afresh, and record my games", partial(preferences.set, "recording", True)),
        Item("Start afresh, without recording", partial(preferences.set, "recording", False)),
    )
    return Choice(context, "Your settings cannot be read", detail, answers)


def ask_before_quitting(context: Context, leave: Callable[[], None], more: str = "") -> Screen:
    def try_again() -> Screen | None:
        context.retry()
        if context.unsaved:
            return ask_before_quitting(context, leave)
        leave()
        return None

    def export() -> Screen:
        games = context.recorder.unsaved
        try:
            names = export_paths("unsaved", "games.csv")
            path = write_new(names, partial(write_table, games=games))
        except OSError as error:
            return ask_before_quitting(context, leave, f"\n{describe(error)}")
        games.clear()
        return Choice(context, "The games are saved", str(path), [Item("Quit", try_again)])

    answers = [
        Item("Try again, and quit", try_again),
        *[Item("Save the games in Downloads", export)] * bool(context.recorder.unsaved),
        Item("Quit without saving", leave),
    ]
    return Choice(context, "Quit?", f"{context.unsaved}.{more}", answers)
