"""A run's best network: always in the run's folder, and at its destination when that is safe."""

from contextlib import suppress
from pathlib import Path

from models.model_file import load_model
from plumbing.errors import InputError
from plumbing.files import holds, write_bytes


class BestModel:
    def __init__(self, kept: Path, destination: Path, seed: int, best_steps: int | None) -> None:
        """`best_steps` says when the best network so far was taken, if the run is resumed."""
        self.kept, self.destination = kept, destination
        if not kept.exists():  # A run of format 1 may have its best only at the destination.
            with suppress(InputError, OSError, KeyError, TypeError):
                content, card = load_model(destination)
                made = card.provenance["settings"]["seed"], card.provenance["steps"]
                if made == (seed, best_steps):
                    write_bytes(kept, content)
        self._delivered = kept.read_bytes() if kept.exists() else None

    @property
    def path(self) -> Path:
        """Where to send people for it."""
        return self.destination if holds(self.destination, self.kept.read_bytes()) else self.kept

    def save(self, content: bytes, *, replace_others: bool = False) -> None:
        """A file that this run did not write stays, unless `replace_others`."""
        write_bytes(self.kept, content, or_beside=False)
        with suppress(OSError):  # It is safe in the run's folder, and `path` will say so.
            free = not self.destination.exists()
            own = self._delivered is not None and holds(self.destination, self._delivered)
            if replace_others or free or own:
                write_bytes(self.destination, content, or_beside=False)
                self._delivered = content
