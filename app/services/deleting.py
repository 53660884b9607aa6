"""Removes a person from this computer."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from app.services.comparisons import results_path
from app.services.own_clones import CLONE, TWIN
from app.services.person import Person
from app.services.preferences import Preferences
from data.recorder import Recorder
from models.catalog import saved_models
from plumbing.home import games_folder, uploads_folder


@dataclass(frozen=True)
class Belongings:
    player_id: str
    games: int
    clones: set[Path]

    @classmethod
    def of(cls, person: Person) -> Self:
        listed = (path for name, path in saved_models().items() if name in person.clones)
        made = (path for role in (TWIN, CLONE) for path in role.made_for(person.player_id))
        games = len([*games_folder(person.player_id).glob("*.csv")])
        return cls(person.player_id, games, {*listed, *made})

    def delete(self, preferences: Preferences, recorder: Recorder) -> None:
        """The person goes last, so that after a failure they are there to be deleted again."""
        recorder.unsaved[:] = [
            game for game in recorder.unsaved if game.identity.player_id != self.player_id
        ]
        if (folder := games_folder(self.player_id)).exists():
            shutil.rmtree(folder)
        sent = uploads_folder().glob(f"*/{self.player_id}.txt")
        for path in *self.clones, *sent, results_path():  # Compare's results name the clones.
            path.unlink(missing_ok=True)
        preferences.forget(self.player_id, self.clones)
