"""Removes a person from this computer."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from app.services.own_clones import ROLES, is_handed_back
from app.services.settings.people import People
from app.services.settings.person import Person
from data.people import tag_of
from data.recorder import Recorder, games_recorded, rescues_recorded
from data.sharing import memberships
from models.catalog import saved_models
from models.model_file import ModelCard, cards_of
from plumbing.home import comparisons_path, games_folder, practice_folder, uploads_folder


@dataclass(frozen=True)
class Belongings:
    player_id: str
    games: int
    rescues: int
    clones: set[Path]

    @classmethod
    def of(cls, person: Person) -> Self:
        cards = cards_of(saved_models().values())
        clones = {path for path, card in cards if _is_clone_of(person, path, card)}
        player_id = person.player_id
        return cls(player_id, games_recorded(player_id), rescues_recorded(player_id), clones)

    def delete(self, people: People, recorder: Recorder) -> None:
        """The person goes last, so that after a failure they are there to be deleted again."""
        memberships.withdraw(self.player_id)
        recorder.unsaved[:] = [
            game for game in recorder.unsaved if game.identity.player_id != self.player_id
        ]
        for folder in games_folder(self.player_id), practice_folder(self.player_id):
            if folder.exists():
                shutil.rmtree(folder)
        sent = uploads_folder().glob(f"*/{self.player_id}.txt")
        for path in *self.clones, *sent, comparisons_path():  # Compare's results name the clones.
            path.unlink(missing_ok=True)
        for path in self.clones:
            people.note_model_moved(path, None)
        people.forget(self.player_id)


def _is_clone_of(person: Person, path: Path, card: ModelCard) -> bool:
    """By what the file says, since anyone's model may have come to bear their clone's name."""
    roles = [role for role in ROLES if role.is_of(card)]
    if card.nicknames is not None:
        nickname = card.nicknames.get(tag_of(person.player_id))
        return nickname is not None and (bool(roles) or is_handed_back(path, card, nickname))
    if any(role.was_made_for(person.player_id, path, card) for role in roles):
        return True
    return path.stem in person.clones and card.taught_by.endswith(f"({person.name})")
