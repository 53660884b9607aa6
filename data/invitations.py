"""The small file that tells a pupil's game about a class. It may come from anyone."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import msgspec

from data.mazes import has_maze
from data.sharing.destination import Destination
from plumbing.errors import InputError
from plumbing.files import write_json
from plumbing.words import printable

SUFFIX, FORMAT_VERSION = ".copyhead", 2
LONGEST_CLASS_NAME = 40
_LARGEST_FILE = 10_000


@dataclass(frozen=True)
class Invitation:
    """It has no place for a key."""

    name: str
    link: str
    """Empty where games are handed in."""
    board: str
    speed: str

    @property
    def mark(self) -> str:
        """The name of the empty file by which a shared folder shows that it is this class's."""
        about = json.dumps([_as_shown(self.name), self.link]).encode()
        return f"class-{hashlib.sha256(about).hexdigest()[:16]}.id"

    def save(self, path: Path) -> None:
        # Format 2 adds only mazes, so an older Copyhead can still read any other invitation.
        version = FORMAT_VERSION if has_maze(self.board) else 1
        write_json(path, {"format_version": version} | asdict(self))

    @classmethod
    def read(cls, path: Path) -> Self:
        """This touches nothing but the file: not the network, nor a folder that it names."""
        refusal = InputError(f"{path.name} is not an invitation, or is damaged")
        if not path.is_file() or path.stat().st_size > _LARGEST_FILE:
            raise refusal
        try:
            stored = json.loads(path.read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise InputError(f"{path.name} is from a newer Copyhead: upgrade to use it")
            raw = msgspec.convert(stored, cls)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise refusal from error
        link = Destination.parse(raw.link).link if raw.link.strip() else ""
        return cls(_as_shown(raw.name), link, raw.board.strip(), raw.speed.strip())


def _as_shown(name: str) -> str:
    return printable(name.strip())[:LONGEST_CLASS_NAME]
