"""What can be done with one model."""

import webbrowser
from collections.abc import Callable
from functools import partial

from app.context import Context
from app.screens.ais.watch import start_watching
from app.screens.common.dialogs import Choice, Prompt, Rows, confirm_deleting
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.screens.race.race import start_race
from app.services.exports import export_model
from app.services.roster import Listed
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from plumbing.errors import describe
from plumbing.home import models_folder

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
    screen = Rows(
        context, model.title, " · ".join(filter(None, [model.about, model.record])), lambda: items
    )
    return screen


def _export(context: Context, model: Listed) -> Screen:
    path = export_model(model, context.people.everyone)
    return Choice(context, "Exported", f"{path}\nDropping it on a Copyhead window adds it there.")


def _ask_for_name(context: Context, model: Listed) -> Screen:
    field, rename = Field(model.name, _LONGEST_NAME), partial(context.roster.rename, model)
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
            context.notices.show(describe(error))

    return confirm_deleting(context, model.title, delete)
