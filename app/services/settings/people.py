"""Who plays on this computer, and which clones are theirs."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path

from app.services.looks import Look
from app.services.settings.person import FIRST_NAME, Person, names_in, new_player_id
from app.services.settings.store import SettingsStore
from data.recorder import note_nickname
from plumbing.settings_file import Stored


class People:
    def __init__(self, store: SettingsStore) -> None:
        self._store = store

    @property
    def everyone(self) -> list[Person]:
        return [Person.from_entry(*entry) for entry in [*self._store.content["people"].items()]]

    @property
    def present(self) -> Person:
        """The one at this window."""
        playing = self._store.playing
        return Person.from_entry(playing, self._store.content["people"][playing])

    def find(self, player_id: str) -> Person | None:
        """The present person for an empty id. None for one who has been deleted."""
        player_id = player_id or self._store.playing
        entry = self._store.content["people"].get(player_id)
        return None if entry is None else Person.from_entry(player_id, entry)

    def add(self, name: str, *, to_play: bool = True) -> str:
        """Returns their id."""
        self._store.content["people"][player_id := new_player_id()] = {}
        self._store.change_person(player_id, lambda _: {"name": name})
        if to_play:
            self.switch_to(player_id)
        return player_id

    def switch_to(self, player_id: str) -> None:
        self._store.playing = player_id
        self._store.change(lambda stored: stored.update(playing=player_id))

    def rename(self, name: str) -> None:
        note_nickname(self._store.playing, name)
        self._store.change_person(self._store.playing, lambda _: {"name": name})

    def dress(self, look: Look) -> None:
        self._store.change_person(self._store.playing, lambda _: {"look": look.code})

    def note_name_asked(self) -> None:
        self._store.change_person(self._store.playing, lambda _: {"was_asked_name": True})

    def forget(self, player_id: str) -> None:
        """Only their id is kept, or another window's next save would bring them back."""

        def edit(stored: Stored) -> None:
            stored["deleted"] = sorted({*names_in(stored, "deleted"), player_id})
            stored["people"].pop(player_id, None)

        others = [each for each in self._store.content["people"] if each != player_id]
        if not others:
            self.add(FIRST_NAME)
        elif player_id == self._store.playing:
            self.switch_to(others[0])
        self._store.change(edit)

    def note_clones(self, player_id: str, made: Sequence[str], gone: Sequence[str]) -> None:
        self._store.change_person(
            player_id, lambda person: {"clones": sorted({*person.clones, *made} - {*gone})}
        )

    def note_model_moved(self, old: Path, new: Path | None) -> None:
        """Follow a model that was renamed, or forget one that was deleted."""
        replacements = {str(old): new and str(new), old.stem: new and new.stem}

        def edit(stored: Stored) -> None:
            lists = [(stored, "ticked"), (stored, "unticked")]
            lists += product(stored["people"].values(), ("clones", "beaten", "beaten_untimed"))
            for holder, key in lists:
                if names := names_in(holder, key):
                    replaced = (replacements.get(name, name) for name in names)
                    holder[key] = [name for name in replaced if name]

        self._store.change(edit)
