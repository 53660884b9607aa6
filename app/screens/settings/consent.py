"""Asks one person whether their games may go to one place."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from app.context import Context
from app.screens.common.dialogs import Choice, draw_statement
from app.screens.common.screen import Screen
from app.services.settings.person import Person
from app.widgets.buttons import Button
from app.widgets.list_view import Item
from data.games import games_and_rescues
from data.recorder import games_recorded, rescues_recorded
from data.sharing.destination import Destination, baked_link
from data.sharing.memberships import Membership

NO, YES = "No, keep them on this computer", "Yes, share my games"
LEAGUE = (
    "In a league, the class sees your nickname and your clone's scores, and can race your twin."
)
_WHO_HAS_THEM = {
    "folder": "Anyone who can open this folder, classmates too, can read and remove them there, "
    "and may see which account wrote them. The organiser keeps a copy that only they can remove.",
    "collector": "They go by this link to a Google Sheet. Whoever its organiser shares it with can "
    "read them, and only its editors can remove them. The organiser may keep a copy.",
    "sheet": "Whoever has this Google Sheet's key, or is given the sheet, can read them, and may "
    "be able to remove them. The organiser may keep a copy.",
}


class Consent(Choice):
    """No answer is selected at first, so that a press meant for the screen before gives none."""

    def __init__(
        self,
        context: Context,
        person: Person,
        offer: Membership,
        answer: Callable[[bool], Screen | None],
    ) -> None:
        where = f" with {offer.class_name}" if offer.class_name else ""
        answers = Item(NO, partial(answer, False)), Item(YES, partial(answer, True))
        title = f"{person.name}, share your games{where}?"
        super().__init__(context, title, _what_is_sent(context, person, offer), answers)
        self.has_selection = False

    def buttons(self) -> list[Button]:
        if self.has_selection:
            return super().buttons()
        keys, select = (pygame.K_DOWN, pygame.K_UP), partial(setattr, self, "has_selection", True)
        return [Button("Down", "Go to the answers", keys, select), self.back_button()]

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEMOTION and self.form.row_at(event.pos) is not None:
            self.has_selection = True
        if self.has_selection:
            super().handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        area = draw_statement(surface, *self.heading())
        self.form.draw(surface, area, self.items(), lit=self.has_selection)


def _what_is_sent(context: Context, person: Person, offer: Membership) -> str:
    destination, games = Destination.parse(offer.link), games_recorded(person.player_id)
    rescues = rescues_recorded(person.player_id)
    which = "Your games, and the rescues in which you coach a clone,"
    if games or rescues:
        which = f"Your {games_and_rescues(games, rescues)} so far, and later games and rescues,"
    text = (
        f"{which} would be sent: every move, the time, the speed, the kind of game, your nickname "
        "and a random id. You can stop in Settings."
    )
    if offer.in_league:
        text += f" {LEAGUE}"
    present = context.consents.destinations().get(person.player_id)
    if present and (present.link, present.mark) != (destination.link, offer.mark):
        earlier = person.membership.class_name or "your old link"
        text += f" Either answer ends your sharing with {earlier}."
    return f"{text}\n{_WHO_HAS_THEM[destination.kind]}\n{destination.link.removeprefix('folder:')}"


def note_answer(context: Context, person: Person, membership: Membership) -> bool:
    """Keep it, and say what follows from it. Returns whether their games are now sent."""
    context.consents.set_membership(person.player_id, membership)
    context.sharing.follow_consents()
    is_sent = person.player_id in context.consents.destinations()
    if membership.agreed and not is_sent:
        context.notices.show("Your answer could not be saved, so nothing is sent.")
    elif not is_sent:
        context.notices.show(f"The games of {person.name} stay on this computer.")
    return is_sent


def ask_about(
    context: Context,
    person: Person,
    offer: Membership,
    then: Callable[[], Screen | None] = lambda: None,
) -> Screen:
    """The link is theirs after either answer, so that they can change their mind in Settings."""

    def answer(agrees: bool) -> Screen | None:
        context.consents.note_answered(person.player_id, offer.link)
        note_answer(context, person, replace(offer, agreed=agrees))
        return then()

    return Consent(context, person, offer, answer)


def with_consent(context: Context, then: Callable[[], Screen], player_id: str = "") -> Screen:
    """Offers a build's link once to the present person, or the one named, if in no class."""
    person, link = context.people.find(player_id), baked_link()
    if not (person and link) or context.store.unreadable:
        return then()
    if link in person.answered or person.membership.class_name:
        return then()
    return ask_about(context, person, Membership(link=link), then)
