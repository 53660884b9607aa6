"""A pupil opens an invitation. Nothing changes, and nothing is contacted, until they agree."""

import sys
from functools import partial
from pathlib import Path

from app.context import Context
from app.screens.dialogs import Choice, Prompt, suggest_playing
from app.screens.files import pick_one
from app.screens.loading import Loading
from app.screens.screen import Screen
from app.screens.sharing import NO, YES, what_is_sent
from app.services.options import OPTIONS
from app.services.person import FIRST_NAME
from app.widgets.list_view import Item
from app.widgets.text_field import Field
from data.invitations import SUFFIX, Invitation
from data.sharing import folder
from data.sharing.destination import Destination
from plumbing.errors import InputError, describe
from plumbing.settings_file import LONGEST_NAME
from training.needs import IS_BUILD


def invitations_beside() -> list[Path]:
    """Beside the program: in its folder, or the one that holds a Mac's bundle."""
    program = Path(sys.executable) if IS_BUILD else Path(__file__).parents[2]
    bundle = next((each for each in program.parents if each.suffix == ".app"), program)
    return sorted(bundle.parent.glob(f"*{SUFFIX}"))[:5]


def unanswered_invitation(context: Context) -> Screen | None:
    for path in invitations_beside() if not context.preferences.unreadable else ():
        try:
            if _subject(Invitation.read(path)) not in context.preferences.person.consents:
                return open_invitation(context, path)
        except (InputError, OSError) as error:
            context.notify(describe(error))
    return None


def _subject(invitation: Invitation) -> str:
    """What a person's answer is kept under."""
    return f"class:{invitation.name}:{invitation.link}"


def open_invitation(context: Context, path: Path) -> Screen:
    try:
        invitation = Invitation.read(path)
    except (InputError, OSError) as error:
        return Choice(context, "That invitation cannot be used", describe(error))
    name = context.preferences.person.name
    return _Joining(context, invitation, path).ask_for_nickname("" if name == FIRST_NAME else name)


class _Joining:
    """The questions, in the order that they are asked."""

    def __init__(self, context: Context, invitation: Invitation, path: Path) -> None:
        self._context, self._preferences = context, context.preferences
        self._invitation, self._link, self._nickname = invitation, invitation.link, ""
        # Drive and OneDrive put a shared folder in another place on each computer.
        if self._link.startswith(folder.SCHEME) and (path.parent / folder.GAMES).is_dir():
            self._link = f"{folder.SCHEME}{path.parent.absolute()}"

    def ask_for_nickname(self, suggestion: str = "") -> Screen:
        title, field = f"Your nickname in {self._invitation.name}", Field(suggestion, LONGEST_NAME)
        return Prompt(self._context, title, "Your class will see it.", field, self._ask_who)

    def _ask_who(self, nickname: str) -> Screen:
        """An answer must not be given for a namesake, whose games it would send."""
        if not nickname:
            raise InputError("Type a nickname first.")
        self._nickname = nickname
        if nickname.casefold() not in (each.name.casefold() for each in self._preferences.people):
            return self._ask_to_agree()
        answers = (
            Item("No, I will choose another nickname", self.ask_for_nickname),
            Item("Yes, that is me", self._ask_to_agree),
        )
        return Choice(self._context, f"Are you the {nickname} who has played here?", "", answers)

    def _ask_to_agree(self) -> Screen:
        if not self._link:
            title, no, yes = f"Join {self._invitation.name}?", "No", "Yes"
            detail = "It sets the board and the speed. Nothing is sent: you hand in your games."
        else:
            title, no, yes = f"Share your games, {self._nickname}?", NO, YES
            detail = what_is_sent(Destination.parse(self._link))
        return Choice(
            self._context, title, detail, [Item(no, self._decline), Item(yes, self._agree)]
        )

    def _stop_sharing(self) -> None:
        if destination := self._preferences.destination:
            self._preferences.note_consent(destination.link, False)

    def _decline(self) -> None:
        if self._preferences.person.name != FIRST_NAME:  # Or they would play on as someone else.
            self._preferences.become(self._nickname)
        self._preferences.note_consent(_subject(self._invitation), False)
        if self._link:
            self._stop_sharing()

    def _agree(self) -> Screen:
        self._preferences.become(self._nickname)
        for option in "board", "speed":
            if (value := getattr(self._invitation, option)) in OPTIONS[option]:
                self._preferences.set(option, value)
        if not self._link:
            self._stop_sharing()
            return self._welcome("Afterwards, choose Replays > Export my games, and hand that in.")
        return Loading(self._context, self._find_folder)

    def _find_folder(self, picked: Path | None = None) -> Screen:
        if picked:
            self._link = (
                f"{folder.SCHEME}{picked.parent if picked.name == folder.GAMES else picked}"
            )
        place = Path(self._link.removeprefix(folder.SCHEME))
        if not self._link.startswith(folder.SCHEME) or (place / folder.GAMES).is_dir():
            return self._share()
        pick = partial(pick_one, self._context, "Choose the class's folder", "", self._find_folder)
        answers = Item("Find it", pick), Item("It will be there later", self._share)
        detail = f"It holds “{folder.GAMES}”, and may lie elsewhere on this computer."
        return Choice(self._context, "Where is the shared folder?", detail, answers)

    def _share(self) -> Screen:
        self._preferences.set("upload_link", self._link)
        self._preferences.note_consent(self._link, True)
        self._context.sharing.refresh()
        if Destination.parse(self._link).is_sheet:
            return self._welcome("This class's sheet needs a key: give it in Settings > Sharing.")
        return self._welcome("Your games are sent by themselves.")

    def _welcome(self, how: str) -> Screen:
        self._preferences.note_consent(_subject(self._invitation), True)
        title = f"You are in {self._invitation.name}"
        return suggest_playing(self._context, title, how)
