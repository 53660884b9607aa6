"""A pupil opens an invitation. Nothing is sent, and nothing is contacted, until they agree."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.context import Context
from app.screens.common.dialogs import Choice, suggest_playing
from app.screens.common.files import pick_one
from app.screens.common.loading import Loading
from app.screens.common.screen import Screen
from app.screens.settings.consent import LEAGUE, Consent, note_answer
from app.screens.settings.people import ask_who_is_here
from app.services.settings.options import SPEED, is_for_people
from app.services.settings.person import FIRST_NAME, Person
from app.widgets.list_view import Item
from data.invitations import SUFFIX, Invitation
from data.sharing import folder
from data.sharing.memberships import Membership
from plumbing.errors import InputError, describe
from training.needs import IS_BUILD


def invitations_beside() -> list[Path]:
    """Beside the program: in its folder, or the one that holds a Mac's bundle."""
    program = Path(sys.executable) if IS_BUILD else Path(__file__).parents[2]
    bundle = next((each for each in program.parents if each.suffix == ".app"), program)
    return sorted(bundle.parent.glob(f"*{SUFFIX}"))[:5]


def unanswered_invitation(context: Context) -> Screen | None:
    for path in invitations_beside() if not context.store.unreadable else ():
        try:
            if _subject(Invitation.read(path)) not in context.people.present.answered:
                return open_invitation(context, path)
        except (InputError, OSError) as error:
            context.notices.show(describe(error))
    return None


def _subject(invitation: Invitation) -> str:
    """What a person's answer is kept under."""
    return f"class:{invitation.name}:{invitation.link}"


def open_invitation(context: Context, path: Path) -> Screen:
    try:
        invitation = Invitation.read(path)
    except (InputError, OSError) as error:
        return Choice(context, "That invitation cannot be used", describe(error))
    name = context.people.present.name
    joining = partial(_Joining, context, invitation, path)
    title, suggestion = f"Your nickname in {invitation.name}", "" if name == FIRST_NAME else name
    return ask_who_is_here(context, title, suggestion, lambda person: joining(person).ask())


class _Joining:
    """One person's questions, in the order that they are asked."""

    def __init__(
        self, context: Context, invitation: Invitation, path: Path, person: Person
    ) -> None:
        self._context, self._invitation, self._person = context, invitation, person
        self._offer = Membership(invitation.name, invitation.link, in_league=True)
        if self._is_a_folder:
            self._offer = replace(self._offer, mark=invitation.mark)
            # Drive and OneDrive put a shared folder in another place on each computer.
            if folder.is_marked(path.parent, invitation.mark):
                self._use_folder(path.parent)

    @property
    def _is_a_folder(self) -> bool:
        return self._invitation.link.startswith(folder.SCHEME)

    def _use_folder(self, place: Path) -> None:
        self._offer = replace(self._offer, link=f"{folder.SCHEME}{place.absolute()}")

    def ask(self) -> Screen:
        if self._offer.link:
            return Consent(self._context, self._person, self._offer, self._answer)
        detail = (
            "It sets the board and the speed. Nothing is sent: you hand in your games. " + LEAGUE
        )
        if self._person.membership.agreed:
            detail += " They will no longer be sent where they go now."
        answers = Item("No", self._note_answered), Item("Yes", self._join)
        return Choice(self._context, f"Join {self._invitation.name}?", detail, answers)

    def _note_answered(self) -> None:
        self._context.consents.note_answered(self._person.player_id, _subject(self._invitation))

    def _answer(self, agrees: bool) -> Screen:
        if agrees:
            return Loading(self._context, self._find_folder) if self._is_a_folder else self._join()
        self._note_answered()
        note_answer(self._context, self._person, Membership())
        detail = f"You have not joined {self._invitation.name}. To join, open its invitation again."
        return suggest_playing(self._context, "Your games stay on this computer", detail)

    def _find_folder(self, picked: Path | None = None) -> Screen:
        if picked:
            place = picked.parent if picked.name == folder.GAMES else picked
        else:
            place = Path(self._offer.link.removeprefix(folder.SCHEME))
        pick = partial(pick_one, self._context, "Choose the class's folder", "", self._find_folder)
        if folder.belongs_to_another(place, self._invitation.mark):
            title, detail = "That folder is another class's", str(place)
            return Choice(self._context, title, detail, [Item("Find the right one", pick)])
        if (place / folder.GAMES).is_dir():
            self._use_folder(place)
            return self._join()
        answers = [Item("Find it", pick)]
        if not picked:
            answers.append(Item("It will be there later", self._join))
        detail = f"It holds “{folder.GAMES}”, and may lie elsewhere on this computer."
        return Choice(self._context, "Where is the shared folder?", detail, answers)

    def _take_board_and_speed(self) -> None:
        options, invitation = self._context.options, self._invitation
        if invitation.speed in SPEED.values:
            options.set(SPEED, invitation.speed)
        if is_for_people(invitation.board):
            self._context.take_board(invitation.board, invitation.name)

    def _join(self) -> Screen:
        context, offer = self._context, replace(self._offer, agreed=bool(self._offer.link))
        self._take_board_and_speed()
        self._note_answered()
        is_sent = note_answer(context, self._person, offer)
        person = context.people.find(self._person.player_id) or self._person
        if not offer.destination:
            how = "Afterwards, choose Replays > Export my games, and hand that in."
        elif not is_sent:
            how = "Your games are not sent yet: agree again in Settings > Sharing."
        elif offer.destination.is_sheet and not person.membership.key:
            how = "This class's sheet needs a key: give it in Settings > Sharing."
        else:
            how = "Your games are sent by themselves."
        return suggest_playing(context, f"You are in {self._invitation.name}", how)
