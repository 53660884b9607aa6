"""Brings settings of format 1 up to date. Nothing else knows that format."""

import re
from dataclasses import asdict, replace

from data.invitations import Invitation
from data.sharing.destination import baked_link
from data.sharing.memberships import Membership
from plumbing.settings_file import FORMAT_VERSION, Stored, last_player

_UNTIMED = ", no clock"
_LEVELS = "Sleepy", "Drowsy", "Dawdler", "Keen", "Sharp", "Swift", "Greedy", "Cycle", "Random"
_NAMES_BY_TITLE = {title: title.lower() for title in (*_LEVELS, "DQN", "CNN")} | {
    "DQN, no hints": "dqn-board",
    "Sprint DQN": "dqn-sprint",
    "Random forest": "rf",
}


def is_outdated(stored: Stored) -> bool:
    return bool(stored) and stored.get("format_version", 1) < FORMAT_VERSION


def upgraded(stored: Stored) -> Stored:
    if not is_outdated(stored):
        return stored
    _give_each_their_own_link(stored)
    for entry in stored["people"].values():
        _name_the_beaten(entry)
    return stored | {"format_version": FORMAT_VERSION}


def _name_the_beaten(entry: Stored) -> None:
    """They were kept by their titles on the screen, with a few more words if there was no clock."""
    titles = entry.pop("beaten", None)
    entry["beaten"], entry["beaten_untimed"] = [], []
    for text in map(str, titles if isinstance(titles, list) else []):
        title = text.removesuffix(_UNTIMED)
        entry["beaten" if title == text else "beaten_untimed"].append(
            _NAMES_BY_TITLE.get(title, title)
        )


def _give_each_their_own_link(stored: Stored) -> None:
    """The computer had one link, and each person an answer for every link and invitation."""
    link, key = str(stored.pop("upload_link", baked_link())), stored.pop("upload_key", "") or ""
    destination = Membership(link=link).destination
    shared = Membership(link=destination.link, key=str(key)) if destination else Membership()
    for player_id, entry in stored["people"].items():
        answers = entry.pop("consents", None)
        answers = answers if isinstance(answers, dict) else {}
        own = _membership_by(answers, shared)
        if own == Membership() and player_id == last_player(stored):
            own = shared  # The commands find the link there.
        entry |= {"sharing": asdict(own), "answered": sorted(answers)}
        if _links_agreed_to(answers) and not own.agreed:
            entry["sharing_lapsed"] = True


def _links_agreed_to(answers: Stored) -> list[str]:
    return [
        subject
        for subject, answer in answers.items()
        if answer is True and not subject.startswith("class:")
    ]


def _membership_by(answers: Stored, shared: Membership) -> Membership:
    """A Yes is kept only if it was in force, and no other answer may have been meant to end it."""
    classes = [
        (found[1], found[2], answer is True)
        for subject, answer in answers.items()
        if (found := re.fullmatch(r"class:(.*?):((?:https://|folder:).*|)", subject))
    ]
    if not shared.link or answers.get(shared.link) is not True:
        by_hand = [name for name, link, agreed in classes if agreed and not link]
        if by_hand:
            return Membership(by_hand[-1])
        return shared if shared.link in answers else Membership()
    # A shared folder may lie elsewhere here than its invitation says.
    any_folder = shared.link.startswith("folder:")
    alike = [
        (name, link, agreed)
        for name, link, agreed in classes
        if link == shared.link or (any_folder and link.startswith("folder:"))
    ]
    if len(_links_agreed_to(answers)) > 1 or not all(agreed for _, _, agreed in alike):
        return shared
    if len(alike) != 1:
        return replace(shared, agreed=not (any_folder and alike))
    [(name, link, _)] = alike
    mark = Invitation(name, link, board="", speed="").mark if any_folder else ""
    return replace(shared, class_name=name, agreed=True, mark=mark)
