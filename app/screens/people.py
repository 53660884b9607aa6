"""Switches between the people who share the computer."""

from collections.abc import Callable
from functools import partial

import pygame

from app.screens.dialogs import Prompt
from app.screens.screen import ListScreen
from app.services.preferences import Person
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from plumbing.errors import InputError
from plumbing.settings_file import LONGEST_NAME


class People(ListScreen):
    def heading(self) -> tuple[str, str]:
        return "Who's playing?", "Each person has their own games, best scores and clones."

    def items(self) -> list[Item]:
        preferences = self.context.preferences
        board, present = preferences["board"], preferences.person
        people = [
            Item(
                person.name,
                partial(self._switch_to, person),
                note=f"best {person.best_scores[board]} on {board}"
                if board in person.best_scores
                else "",
                ticked=person == present,
            )
            for person in preferences.people
        ]
        return [*people, Item("Add a person", partial(self._ask, "", preferences.add_person))]

    def more_buttons(self) -> list[Button]:
        preferences = self.context.preferences
        rename = partial(self._ask, preferences.person.name, preferences.rename)
        return [Button("R", f"Rename {preferences.person.name}", (pygame.K_r,), rename)]

    def _switch_to(self, person: Person) -> None:
        self.context.preferences.switch_to(person.player_id)
        self.close()

    def _ask(self, old_name: str, use: Callable[[str], None]) -> None:
        def accept(name: str) -> None:
            taken = {person.name.casefold() for person in self.context.preferences.people}
            if not name:
                raise InputError("Type a nickname first.")
            if name.casefold() in taken - {old_name.casefold()}:
                raise InputError("Someone here has that nickname already.")
            use(name)

        detail = (
            "It goes with the games that you export or share, so it need not be your real name."
        )
        self.open(
            Prompt(self.context, "Your nickname", detail, Field(old_name, LONGEST_NAME), accept)
        )
