"""The pupils' side: each one's yes in the shared folder, and reading the league."""

import shutil
from collections.abc import Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.services.league import bulletin
from app.services.league.bulletin import ENTRY, TWIN, YES, Bulletin
from app.services.league.twins import unpacked_twin
from app.services.looks import Look
from app.services.roster import Listed
from app.services.settings.people import People
from app.services.settings.person import Person
from app.services.threads import in_thread
from data.people import tag_of
from data.sharing import folder as shared
from data.sharing.destination import Destination
from plumbing.errors import InputError
from plumbing.files import write_bytes
from plumbing.home import league_folder

_RETRY_SECONDS, _QUITTING_SECONDS = 5, 2
_NOTE, _HANDED_OUT = "folder.txt", f"latest{bulletin.SUFFIX}"


def _folder_of(link: str) -> Path:
    return Path(link.removeprefix(shared.SCHEME)) / shared.LEAGUE


class _Yes(NamedTuple):
    place: Destination
    look: Look


class Members:
    """Keeps a yes in the shared folder for each person here who has agreed, and for no other.

    A note at home says where each yes lies. So one that is taken back while the folder is away, or
    whose person is deleted, is still removed later.
    """

    def __init__(self, people: People) -> None:
        self._people, self._waited = people, 0.0
        self._tried: object = None
        self._working: Future[bool] | None = None

    def update(self, destinations: Mapping[str, Destination], seconds: float) -> None:
        if self._working and not self._working.done():
            return
        everyone = {each.player_id: each for each in self._people.everyone}
        wanted = {
            player_id: _Yes(place, everyone[player_id].look)
            for player_id, place in destinations.items()
            if place.kind == "folder"
            and player_id in everyone
            and everyone[player_id].membership.in_league
        }
        self._waited += seconds
        is_due = self._working and not self._working.result() and self._waited > _RETRY_SECONDS
        if is_due or self._tried != (wanted, [*everyone]):
            self._tried, self._waited = (wanted, [*everyone]), 0.0
            self._working = in_thread(lambda: _follow(wanted, set(everyone)))

    def finish(self) -> None:
        """Before quitting, so that a last change is made. A folder that hangs is not waited for."""
        if self._working:
            wait([self._working], _QUITTING_SECONDS)


def _follow(wanted: dict[str, _Yes], everyone: set[str]) -> bool:
    """Returns whether all is as it should be."""
    is_done = True
    for player_id in {*wanted, *(path.name for path in league_folder().glob("*/"))}:
        try:
            _follow_one(player_id, wanted.get(player_id))
            if player_id not in everyone:
                shutil.rmtree(league_folder(player_id))
        except OSError:
            is_done = False
    return is_done


def _follow_one(player_id: str, yes: _Yes | None) -> None:
    note, tag = league_folder(player_id) / _NOTE, tag_of(player_id)
    link = yes.place.link.encode(errors="surrogateescape") if yes else None
    if note.exists() and (earlier := note.read_bytes()) != link:
        folder = _folder_of(earlier.decode(errors="surrogateescape"))
        (folder.parent / shared.GAMES).stat()  # It raises while the folder is away.
        for kind in YES, ENTRY, TWIN:
            (folder / (tag + kind)).unlink(missing_ok=True)
        note.unlink()
    if yes and link:
        folder = _folder_of(yes.place.link)
        if shared.belongs_to_another(folder.parent, yes.place.mark):
            return
        (folder.parent / shared.GAMES).stat()
        write_bytes(note, link, or_beside=False)
        folder.mkdir(exist_ok=True)
        write_bytes(
            folder / (tag + YES), yes.look.code.encode(), or_beside=False, make_folder=False
        )


def league_of(person: Person) -> Bulletin | None:
    """What their class has published. A folder may be slow, so it is for a thread."""
    own, handed_out = person.membership, league_folder(person.player_id) / _HANDED_OUT
    if own.link.startswith(shared.SCHEME):
        folder = _folder_of(own.link)
        is_theirs = own.agreed and not shared.belongs_to_another(folder.parent, own.mark)
        return Bulletin.in_folder(folder) if is_theirs else None
    found = Bulletin.in_file(handed_out) if handed_out.exists() else None
    return found if found and _is_for(found, person) else None


def _is_for(found: Bulletin, person: Person) -> bool:
    return found.task.class_name.strip() == person.membership.class_name != ""


def keep_handed_out(path: Path, person: Person) -> None:
    if not _is_for(Bulletin.in_file(path), person):
        raise InputError("That is another class's league. Open its invitation first.")
    write_bytes(league_folder(person.player_id) / _HANDED_OUT, path.read_bytes(), or_beside=False)


def _rival_path(person: Person) -> Path:
    return league_folder(person.player_id) / "a classmate's twin.onnx"


def twin_to_race(league: Bulletin, tag: str, person: Person) -> Listed:
    content = unpacked_twin(league.twin_of(tag), league.task.board)
    write_bytes(path := _rival_path(person), content, or_beside=False)
    entry = league.entries[tag]
    title, look = f"{entry.nickname}'s twin", Look.parse(entry.look, "twin")
    return Listed(str(path), title, path=path, score_was_fitted=True, look=look)


def forget_twin(person: Person) -> None:
    """No copy stays, since its person may withdraw."""
    with suppress(OSError):
        _rival_path(person).unlink()
