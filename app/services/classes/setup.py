"""Tests where a class's games go, and saves its invitation."""

from pathlib import Path

from data.classes.classroom import FOLDER, Classroom
from data.invitations import SUFFIX
from data.sharing import folder
from data.sharing.destination import Destination
from plumbing.files import numbered, write_new
from plumbing.home import exports_folder
from plumbing.words import slug


def check_link(classroom: Classroom) -> list[str]:
    """What works, in words. What does not is raised."""
    from data.sharing.checking import check  # The network libraries are slow to import.

    key = Path(classroom.key) if classroom.key else None
    return check(Destination.parse(classroom.invitation.link, key))


def save_invitation(classroom: Classroom) -> Path:
    """In the shared folder, if there is one."""
    classroom.refresh()
    place = exports_folder()
    if classroom.way == FOLDER and classroom.folder:
        place = Path(classroom.folder)
        folder.mark(place, classroom.invitation.mark)
    names = numbered(place / f"{slug(classroom.name) or 'class'}{SUFFIX}")
    return write_new(names, classroom.invitation.save)
