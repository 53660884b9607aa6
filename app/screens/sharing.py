"""Where games are sent, and whether the present person agrees to it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from app.context import Context
from app.drawing import theme
from app.drawing.text import paragraph
from app.screens.dialogs import Choice, Prompt
from app.screens.screen import ListScreen, Screen
from app.services.person import Person
from app.widgets.list_view import ROW_PITCH, Item
from app.widgets.text_field import Field
from data.sharing.destination import Destination
from plumbing.errors import InputError

NO, YES = "No, keep them on this computer", "Yes, share my games"
_LONGEST_TEXT = 500


def with_consent(context: Context, then: Callable[[], Screen], player_id: str = "") -> Screen:
    """Once there is an upload link, the present person, or the one named, is asked about it."""
    preferences = context.preferences
    person = preferences.find(player_id)
    if person and preferences.destination and preferences.destination.link not in person.consents:
        return ask_consent(context, person, then)
    return then()


def ask_consent(
    context: Context, person: Person, then: Callable[[], Screen | None] = lambda: None
) -> Screen:
    preferences = context.preferences
    assert preferences.destination
    link = preferences.destination.link

    def answer(agrees: bool) -> Screen | None:
        preferences.note_consent(link, agrees, person.player_id)
        context.sharing.refresh()
        return then()

    answers = Item(NO, partial(answer, False)), Item(YES, partial(answer, True))
    detail = what_is_sent(preferences.destination)
    return Choice(context, f"Share your games, {person.name}?", detail, answers)


def what_is_sent(destination: Destination) -> str:
    if destination.kind == "folder":
        where = "They would go to this shared folder. Others can read them there, and may see "
        where += "which account wrote them."
    else:
        where = "They would go to a Google Sheet, which its organiser can read and share, by"
    link = destination.link.removeprefix("folder:")
    return (
        "Your recorded games, past and future, would be sent: every move, the time, the speed, "
        "the kind of game, your nickname and a random id. Nothing else about you or this "
        "computer is in them. You can stop at any time in Settings. Only the organiser can remove "
        f"what was sent.\n{where}\n{link}"
    )


class SharingSettings(ListScreen):
    def heading(self) -> tuple[str, str]:
        return (
            "Sharing",
            "A class can pool its games in a sheet or a folder. Its invitation or link says where.",
        )

    def items(self) -> list[Item]:
        preferences, sharing = self.context.preferences, self.context.sharing
        destination = preferences.destination
        items = [
            Item(
                "Link",
                self._ask_for_link,
                destination.link if destination else "None, so nothing is sent",
            )
        ]
        if destination and destination.is_sheet:
            key = str(destination.key or "Needed for a sheet's own link")
            items.append(Item("Key file", self._ask_for_key, key))
        if destination:
            title = f"Share the games of {preferences.person.name}"
            items.append(Item(title, self._toggle, sharing.counts, ticked=bool(sharing.answer)))
            remove = partial(self._set, "upload_link", "")
            items.append(Item("Remove the link", remove, "For everyone on this computer"))
        return items

    def _toggle(self) -> None:
        destination = self.context.preferences.destination
        if destination and self.context.sharing.answer:
            self.context.preferences.note_consent(destination.link, False)
        else:
            self.open(ask_consent(self.context, self.context.preferences.person))

    def _ask_for_link(self) -> None:
        def accept(link: str) -> None:
            self._set("upload_link", Destination.parse(link).link)

        detail = "Paste it with Ctrl+V, or Cmd+V on a Mac."
        self.open(
            Prompt(self.context, "The organiser's link", detail, Field("", _LONGEST_TEXT), accept)
        )

    def _ask_for_key(self) -> None:
        def accept(text: str) -> None:
            try:
                path = Path(text.strip("\"'")).expanduser().resolve(strict=True)
            except (OSError, RuntimeError) as error:
                raise InputError("There is no such file.") from error
            if not path.is_file():
                raise InputError("Give the path of a file.")
            self._set("upload_key", str(path))

        detail = (
            "The path of a service account's JSON key. The key is read there, and never copied."
        )
        self.open(Prompt(self.context, "The key file", detail, Field("", _LONGEST_TEXT), accept))

    def _set(self, name: str, value: str) -> None:
        self.context.preferences.set(name, value)
        self.context.sharing.refresh()

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        scale, area = theme.scale_of(surface), self.form.area
        words = paragraph(self.context.sharing.problem, 17 * scale, theme.FOOD, area.width)
        below = area.top + (len(self.form.items) * ROW_PITCH + 16) * scale
        theme.place(surface, words, midtop=(area.centerx, below))
