"""Switches between the people who share the computer, and names and deletes them."""

from collections.abc import Callable
from functools import partial

import pygame

from app.context import Context
from app.screens.dialogs import Choice, Prompt
from app.screens.loading import Loading
from app.screens.screen import ListScreen, Screen
from app.services.deleting import Belongings
from app.services.person import FIRST_NAME, Person
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from plumbing.errors import InputError
from plumbing.settings_file import LONGEST_NAME
from plumbing.words import count

_WHERE_IT_GOES = (
    "It goes with the games that you export or share, so it need not be your real name."
)


def ask_nickname(
    context: Context,
    use: Callable[[str], object],
    old_name: str = "",
    skip: Callable[[], Screen] | None = None,
    title: str = "Your nickname",
) -> Screen:
    def accept(name: str) -> object:
        taken = {person.name.casefold() for person in context.preferences.people}
        if not name:
            raise InputError("Type a nickname, or skip this." if skip else "Type a nickname first.")
        if name.casefold() in taken - {old_name.casefold()}:
            raise InputError("Someone here has that nickname already.")
        return use(name)

    field = Field(old_name, LONGEST_NAME)
    return Prompt(context, title, _WHERE_IT_GOES, field, accept, skip)


def with_nickname(context: Context, then: Callable[[], Screen]) -> Screen:
    """Someone who has none is asked for one, once."""
    preferences = context.preferences

    def go_on(name: str = "") -> Screen:
        if name:
            preferences.rename(name)
        preferences.note_name_asked()
        return then()

    person = preferences.person
    if person.name != FIRST_NAME or person.was_asked_name or preferences.unreadable:
        return then()
    return ask_nickname(context, go_on, skip=go_on)


class People(ListScreen):
    def heading(self) -> tuple[str, str]:
        return "Who's playing?", "Each person has their own games, best scores and clones."

    def items(self) -> list[Item]:
        preferences = self.context.preferences
        board, speed, present = preferences["board"], preferences["speed"], preferences.person

        def row(person: Person) -> Item:
            best = person.best(board, speed)
            return Item(
                person.name,
                partial(self._switch_to, person),
                note=f"best {best} on {board}, {speed}" * bool(best),
                ticked=person == present,
                more=self.opener(Loading, self.context, partial(self._ask_to_delete, person)),
            )

        add = self.opener(ask_nickname, self.context, preferences.add_person)
        return [*map(row, preferences.people), Item("Add a person", add)]

    def more_buttons(self) -> list[Button]:
        preferences, items = self.context.preferences, self.form.items
        rename = self.opener(
            ask_nickname, self.context, preferences.rename, preferences.person.name
        )
        buttons = [Button("R", f"Rename {preferences.person.name}", (pygame.K_r,), rename)]
        if items and (selected := items[self.form.index]).more:
            keys = pygame.K_DELETE, pygame.K_BACKSPACE
            buttons.append(Button("Del", f"Delete {selected.title}", keys, selected.more))
        return buttons

    def _switch_to(self, person: Person) -> None:
        self.context.preferences.switch_to(person.player_id)
        self.close()

    def _ask_to_delete(self, person: Person) -> Screen:
        context, theirs = self.context, Belongings.of(person)

        def delete() -> None:
            theirs.delete(context.preferences, context.recorder)
            context.roster.refresh()

        detail = (
            f"Their {count(theirs.games, 'game')}, {count(len(theirs.clones), 'clone')} and best "
            "scores go from this computer, and cannot be brought back. What they have exported or "
            "shared stays where it is, and so do models made in Train."
        )
        answers = (
            Item(f"Keep {person.name}", lambda: None),
            Item(f"Delete {person.name}", partial(Loading, context, delete, "Not all was deleted")),
        )
        return Choice(context, f"Delete {person.name}?", detail, answers)
