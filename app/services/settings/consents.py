"""Who has agreed to send their games, and where."""

from dataclasses import asdict, replace
from pathlib import Path

from app.services.settings.people import People
from app.services.settings.person import Person
from app.services.settings.store import SettingsStore
from data.settings_migration import upgraded
from data.sharing import memberships
from data.sharing.destination import Destination
from data.sharing.memberships import Membership
from plumbing.settings_file import UnreadableSettings, read_settings


class Consents:
    def __init__(self, store: SettingsStore) -> None:
        self._store, self._people = store, People(store)

    def destinations(self) -> dict[str, Destination]:
        """By the id of each person who has a standing Yes, where their games go."""
        if self._store.unreadable:
            return {}
        return {
            person.player_id: destination
            for person in self._people.everyone
            if (destination := person.membership.standing_yes(person.player_id))
        }

    def consenting(self, destination: Destination) -> dict[str, str]:
        """Nicknames by id of all who agree to this destination, both here and in the file."""
        try:
            entries = upgraded(read_settings()).get("people", {})
        except UnreadableSettings:
            return {}
        nicknames = {}
        for player_id, place in self.destinations().items():
            here = self._people.find(player_id)
            on_disk = Person.from_entry(player_id, entries.get(player_id, {}))
            if here and place == destination and on_disk.membership == here.membership:
                newest = here if self._store.has_unsaved_changes else on_disk
                nicknames[player_id] = newest.name
        return nicknames

    def set_membership(self, player_id: str, membership: Membership) -> None:
        """A Yes that cannot be saved counts as a No: kept for later, it might undo a later No."""
        try:
            memberships.withdraw(player_id)
            if membership.agreed and self._people.find(player_id):
                memberships.note_yes(player_id, membership.link)
        except OSError:
            membership = replace(membership, agreed=False)
        stored = asdict(replace(membership, key=membership.key or self._key_for(membership.link)))
        self._store.change_person(player_id, lambda _: {"sharing": stored})

    def _key_for(self, link: str) -> str:
        """One key serves everyone here who has its sheet's link."""
        others = (person.membership for person in self._people.everyone)
        return next((each.key for each in others if each.link == link and each.key), "")

    def set_key(self, player_id: str, key: Path) -> None:
        self._store.change_person(
            player_id, lambda each: {"sharing": asdict(replace(each.membership, key=str(key)))}
        )

    def note_told_of_lapse(self, player_id: str) -> None:
        self._store.change_person(player_id, lambda _: {"sharing_lapsed": False})

    def note_answered(self, player_id: str, subject: str) -> None:
        self._store.change_person(
            player_id, lambda each: {"answered": sorted({*each.answered, subject})}
        )
