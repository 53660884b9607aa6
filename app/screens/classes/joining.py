"""A pupil opens an invitation. Nothing changes, and nothing is contacted, until they agree."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from app.context import Context
from app.screens.dialogs import Choice, Prompt
from app.screens.files import pick_one
from app.screens.loading import Loading
from app.screens.screen import Screen
from app.screens.sharing import NO, YES, what_is_sent
from app.services.preferences import FIRST_NAME, OPTIONS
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

    def ask(nickname: str) -> Screen:
        if not nickname:
            raise InputError("Type a nickname first.")
        return _ask_to_agree(context, invitation, path, nickname)

    field, detail = (
        Field("" if name == FIRST_NAME else name, LONGEST_NAME),
        "Your class will see it.",
    )
    return Prompt(context, f"Your nickname in {invitation.name}", detail, field, ask)


def _ask_to_agree(context: Context, invitation: Invitation, path: Path, nickname: str) -> Screen:
    subject, link = _subject(invitation), invitation.link
    # Drive and OneDrive put a shared folder in another place on each computer.
    if link.startswith(folder.SCHEME) and (path.parent / folder.GAMES).is_dir():
        invitation = replace(invitation, link=f"{folder.SCHEME}{path.parent.absolute()}")
    join = partial(_join, context, invitation, nickname, subject)
    decline = partial(context.preferences.note_consent, subject, False)
    if not link:
        detail = (
            "It sets the board and the speed. Nothing is sent: you hand your games in yourself."
        )
        return Choice(
            context, f"Join {invitation.name}?", detail, [Item("No", decline), Item("Yes", join)]
        )
    detail = what_is_sent(Destination.parse(invitation.link))
    return Choice(
        context, f"Share your games, {nickname}?", detail, [Item(NO, decline), Item(YES, join)]
    )


def _join(context: Context, invitation: Invitation, nickname: str, subject: str) -> Screen:
    preferences = context.preferences
    preferences.become(nickname)
    preferences.note_consent(subject, True)
    for option in "board", "speed":
        if getattr(invitation, option) in OPTIONS[option]:
            preferences.set(option, getattr(invitation, option))
    return Loading(context, partial(_share, context, invitation))


def _share(context: Context, invitation: Invitation) -> Screen:
    def use(link: str) -> Screen:
        context.preferences.set("upload_link", link)
        context.preferences.note_consent(link, True)
        context.sharing.refresh()
        needs_key = " This class's sheet needs a key: give it under Settings > Sharing."
        return welcome(
            "Your games are sent by themselves." + needs_key * Destination.parse(link).is_sheet
        )

    def welcome(how: str) -> Screen:
        return Choice(context, f"You are in {invitation.name}", f"Choose Play in the menu. {how}")

    def use_folder(found: Path) -> Screen:
        found = found.parent if found.name == folder.GAMES else found
        return _share(context, replace(invitation, link=f"{folder.SCHEME}{found}"))

    link = invitation.link
    if not link:
        return welcome("Afterwards, choose Replays > Export my games, and hand in that file.")
    if (
        link.startswith(folder.SCHEME)
        and not Path(link.removeprefix(folder.SCHEME), folder.GAMES).is_dir()
    ):
        answers = (
            Item(
                "Find it", partial(pick_one, context, "Choose the class's folder", "", use_folder)
            ),
            Item("It will be there later", partial(use, link)),
        )
        detail = f"It holds “{folder.GAMES}”, and may lie elsewhere on this computer."
        return Choice(context, "Where is the shared folder?", detail, answers)
    return use(link)
