"""Questions about settings that cannot be read, and work that cannot be saved."""

from collections.abc import Callable
from functools import partial

from app.context import Context
from app.screens.common.dialogs import Choice
from app.screens.common.screen import Screen
from app.services.exports import export_games
from app.widgets.list_view import Item
from plumbing.errors import describe


def ask_about_settings(context: Context) -> Screen:
    start_afresh = context.store.start_afresh
    detail = (
        f"{context.store.unreadable}.\nUntil you choose, no game is recorded or sent. "
        "If you start afresh, that file is kept under another name, and sharing is off."
    )
    answers = (
        Item("Leave it, and play without recording", lambda: None),
        Item("Start afresh, and record my games", partial(start_afresh, recording=True)),
        Item("Start afresh, without recording", partial(start_afresh, recording=False)),
    )
    return Choice(context, "Your settings cannot be read", detail, answers)


def ask_before_quitting(context: Context, leave: Callable[[], None], more: str = "") -> Screen:
    def try_again() -> Screen | None:
        context.saving.retry()
        if context.saving.problem:
            return ask_before_quitting(context, leave)
        leave()
        return None

    def export() -> Screen:
        games = context.saving.recorder.unsaved
        try:
            path = export_games(games, "unsaved")
        except OSError as error:
            return ask_before_quitting(context, leave, f"\n{describe(error)}")
        games.clear()
        return Choice(context, "The games are saved", str(path), [Item("Quit", try_again)])

    answers = [Item("Try again, and quit", try_again)]
    if context.saving.recorder.unsaved:
        answers.append(Item("Save the games in Downloads", export))
    answers.append(Item("Quit without saving", leave))
    return Choice(context, "Quit?", f"{context.saving.problem}.{more}", answers)
