"""Switches between the people who share the computer, and names and deletes them."""

from collections.abc import Callable
from functools import partial

import pygame

from app.context import Context
from app.screens.common.dialogs import Choice, Prompt
from app.screens.common.loading import Loading
from app.screens.common.screen import ListScreen, Screen
from app.screens.settings.my_snake import MySnake
from app.services.deleting import Belongings
from app.services.renaming import rename_person
from app.services.settings.options import BOARD, SPEED
from app.services.settings.person import FIRST_NAME, Person
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from data.games import games_and_rescues
from data.mazes import title_of
from data.recorder import games_recorded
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
        taken = {person.name.casefold() for person in context.people.everyone}
        if not name:
            raise InputError("Type a nickname, or skip this." if skip else "Type a nickname first.")
        if name.casefold() in taken - {old_name.casefold()}:
            raise InputError("Someone here has that nickname already.")
        return use(name)

    field = Field(old_name, LONGEST_NAME)
    return Prompt(context, title, _WHERE_IT_GOES, field, accept, skip)


def with_nickname(context: Context, then: Callable[[], Screen]) -> Screen:
    """Someone who has none is asked for one, once."""

    def go_on(name: str = "") -> Screen:
        if name:
            context.people.rename(name)
        context.people.note_name_asked()
        return then()

    person = context.people.present
    if person.name != FIRST_NAME or person.was_asked_name or context.store.unreadable:
        return then()
    return ask_nickname(context, go_on, skip=go_on)


def ask_who_is_here(
    context: Context, title: str, suggestion: str, then: Callable[[Person], Screen]
) -> Screen:
    """Switch to the person with a nickname. Nobody gets another's games unless they claim them."""

    def go_on(become: Callable[[], object]) -> Screen:
        become()
        return then(context.people.present)

    def accept(name: str) -> Screen:
        if not name:
            raise InputError("Type a nickname first.")
        present, as_new = context.people.present, partial(go_on, partial(context.people.add, name))
        for known in context.people.everyone:
            if known.name.casefold() == name.casefold():
                as_known = partial(go_on, partial(context.people.switch_to, known.player_id))
                again = partial(ask_who_is_here, context, title, "", then)
                answers = (
                    Item("No, I will choose another nickname", again),
                    Item("Yes, that is me", as_known),
                )
                return Choice(context, f"Are you the {name} who has played here?", "", answers)
        if present.name == FIRST_NAME and (games := games_recorded(present.player_id)):
            renamed = partial(Loading, context, partial(go_on, partial(_rename, context, name)))
            answers = Item("No, someone else did", as_new), Item("Yes, that was me", renamed)
            question = f"Did you play here as {FIRST_NAME}?"
            return Choice(context, question, f"They have {count(games, 'game')}.", answers)
        return as_new()

    return Prompt(
        context, title, "Your class will see it.", Field(suggestion, LONGEST_NAME), accept
    )


def _rename(context: Context, name: str) -> None:
    """It rewrites models, so it is for a thread."""
    rename_person(context.people, name)
    context.roster.refresh()


class WhoIsPlaying(ListScreen):
    def heading(self) -> tuple[str, str]:
        return "Who's playing?", "Each person has their own games, best scores and clones."

    def items(self) -> list[Item]:
        options, people = self.context.options, self.context.people
        board, speed, present = options[BOARD], options[SPEED], people.present

        def row(person: Person) -> Item:
            best = person.best(board, speed)
            return Item(
                person.name,
                partial(self._switch_to, person),
                note=f"best {best} on {title_of(board)}, {speed}" if best else "",
                ticked=person == present,
                more=self.opener(Loading, self.context, partial(self._ask_to_delete, person)),
            )

        dress = Item(
            "My snake",
            self.opener(Loading, self.context, partial(MySnake, self.context)),
            look=present.look,
        )
        add = self.opener(ask_nickname, self.context, people.add)
        return [*map(row, people.everyone), Item("Add a person", add), dress]

    def more_buttons(self) -> list[Button]:
        people, items = self.context.people, self.form.items
        rename = self.opener(ask_nickname, self.context, self._rename, people.present.name)
        buttons = [Button("R", f"Rename {people.present.name}", (pygame.K_r,), rename)]
        if items and (selected := items[self.form.index]).more:
            keys = pygame.K_DELETE, pygame.K_BACKSPACE
            buttons.append(Button("Del", f"Delete {selected.title}", keys, selected.more))
        return buttons

    def _rename(self, name: str) -> Screen:
        work = partial(_rename, self.context, name)
        return Loading(self.context, work, "A model still has the old nickname")

    def _switch_to(self, person: Person) -> None:
        self.context.people.switch_to(person.player_id)
        self.close()

    def _ask_to_delete(self, person: Person) -> Screen:
        context, theirs = self.context, Belongings.of(person)

        def delete() -> None:
            theirs.delete(context.people, context.saving.recorder)
            context.roster.refresh()

        played = games_and_rescues(theirs.games, theirs.rescues)
        detail = (
            f"Their {played}, {count(len(theirs.clones), 'clone')} and best "
            "scores go from this computer, and cannot be brought back. What they have exported or "
            "shared stays where it is, and so do models made in Train."
        )
        answers = (
            Item(f"Keep {person.name}", lambda: None),
            Item(f"Delete {person.name}", partial(Loading, context, delete, "Not all was deleted")),
        )
        return Choice(context, f"Delete {person.name}?", detail, answers)
