"""Where the present person's games are sent."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from app.drawing import theme
from app.drawing.text import paragraph
from app.screens.common.dialogs import Prompt
from app.screens.common.screen import ListScreen, Screen
from app.screens.settings.consent import ask_about, note_answer
from app.widgets.list_view import ROW_PITCH, Item
from app.widgets.text_field import Field
from data.sharing.destination import Destination
from data.sharing.memberships import Membership
from plumbing.errors import InputError

_LONGEST_TEXT = 500


class SharingSettings(ListScreen):
    def heading(self) -> tuple[str, str]:
        person = self.context.people.present
        if name := person.membership.class_name:
            return "Sharing", f"{person.name} is in {name}. Each person here chooses for themself."
        return "Sharing", "A class can pool its games. Each person here chooses for themself."

    def items(self) -> list[Item]:
        person, sharing = self.context.people.present, self.context.sharing
        own, destination = person.membership, person.membership.destination
        items = [Item("Link", self._ask_for_link, own.link or "None, so nothing is sent")]
        if destination and destination.is_sheet:
            items.append(
                Item("Key file", self._ask_for_key, own.key or "Needed for a sheet's own link")
            )
        if destination:
            title = f"Share the games of {person.name}"
            items.append(Item(title, self._toggle, sharing.counts, ticked=sharing.is_on))
        if own.link or own.class_name:
            title = f"Leave {own.class_name}" if own.class_name else "Remove the link"
            leave = partial(note_answer, self.context, person, Membership())
            items.append(Item(title, leave, "What was sent stays where it is"))
        return items

    def _toggle(self) -> None:
        person = self.context.people.present
        if self.context.sharing.is_on:
            note_answer(self.context, person, replace(person.membership, agreed=False))
        elif person.membership.destination:
            self.open(ask_about(self.context, person, person.membership))

    def _ask_for_link(self) -> None:
        def accept(link: str) -> Screen:
            offer = Membership(link=Destination.parse(link).link)
            return ask_about(self.context, self.context.people.present, offer)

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
            self.context.consents.set_key(self.context.people.present.player_id, path)

        detail = (
            "The path of a service account's JSON key. The key is read there, and never copied."
        )
        self.open(Prompt(self.context, "The key file", detail, Field("", _LONGEST_TEXT), accept))

    def draw(self, surface: pygame.Surface) -> None:
        super().draw(surface)
        scale, area = theme.scale_of(surface), self.form.area
        words = paragraph(self.context.sharing.problem, 17 * scale, theme.FOOD, area.width)
        below = area.top + (len(self.form.items) * ROW_PITCH + 16) * scale
        theme.place(surface, words, midtop=(area.centerx, below))
