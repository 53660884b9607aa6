"""How pupils' snakes look. In a shared folder, each pupil's yes holds their choice."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from app.services.league.bulletin import YES
from app.services.looks import Look
from app.services.settings.people import People
from data.classes.classroom import Classroom
from data.classes.register import Register
from data.people import tag_of

_LONGEST_CODE = 100


def look_of(key: str, league: Path | None, face: str) -> Look:
    with suppress(OSError):
        if league and (path := league / (tag_of(key) + YES)).is_file():
            with path.open("rb") as file:
                return Look.parse(file.read(_LONGEST_CODE).decode(errors="replace"), face)
    return Look.for_stranger(key, face)


def looks_of_pupils(classroom: Classroom, people: People) -> dict[str, Look]:
    """Of each one's clone, by their name in the class."""
    here = {each.player_id: replace(each.look, face="clone") for each in people.everyone}
    (register := Register(classroom)).update()
    return {
        pupil.name: here.get(pupil.key) or look_of(pupil.key, classroom.league_folder, "clone")
        for pupil in register.pupils()
    }
