"""What can be done with one model."""

import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.context import Context
from app.screens.dialogs import Choice, Options, Prompt, confirm_deleting
from app.screens.loading import Loading
from app.screens.race import start_race
from app.screens.screen import Screen
from app.screens.watch import start_watching
from app.services.renaming import for_export
from app.services.roster import Listed
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from models.catalog import model_file
from plumbing.errors import describe
from plumbing.files import numbered, write_bytes, write_new
from plumbing.home import exports_folder, models_folder

_LONGEST_NAME = 40


def about_model(context: Context, model: Listed) -> Screen:
    def leaving(then: Callable[[], Screen]) -> Callable[[], None]:
        """Afterwards the model may be gone, so it leads back to the menu."""
        return lambda: screen.give_way_to(then())

    items = [
        Item("Watch it", partial(start_watching, context, model)),
        Item("Race it", partial(start_race, context, model)),
        Item(
            "Export it",
            partial(Loading, context, partial(_export, context, model)),
            "A copy to pass on",
        ),
    ]
    if model.path:
        items += [
            Item("Rename it", leaving(partial(_ask_for_name, context, model))),
            Item("Show it in its folder", partial(_show_folder, context), str(models_folder())),
            Item("Delete it", leaving(partial(ask_to_delete, context, model))),
        ]
    screen = Options(
        context, model.title, " · ".join(filter(None, [model.about, model.record])), lambda: items
    )
    return screen


def _export(context: Context, model: Listed) -> Screen:
    name, content = for_export(model_file(model.key) or Path(model.key), context.preferences.people)
    path = write_new(numbered(exports_folder() / name), partial(write_bytes, content=content))
    return Choice(context, "Exported", f"{path}\nDropping it on a Copyhead window adds it there.")


def _ask_for_name(context: Context, model: Listed) -> Screen:
    field, rename = Field(model.title, _LONGEST_NAME), partial(context.roster.rename, model)
    return Prompt(context, f"Rename {model.title}", "", field, rename)


def _show_folder(context: Context) -> Screen:
    def show() -> Screen:
        opened = webbrowser.open(models_folder().absolute().as_uri())
        title = "The folder is open" if opened else "No program here opens folders"
        return Choice(context, title, str(models_folder()))

    return Loading(context, show)


def ask_to_delete(context: Context, model: Listed) -> Screen:
    def delete() -> None:
        try:
            context.roster.delete(model)
        except OSError as error:
            context.notify(describe(error))

    return confirm_deleting(context, model.title, delete)
