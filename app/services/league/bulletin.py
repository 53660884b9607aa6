"""What a teacher publishes, in the shared folder or as one zip file. `docs/formats.md` has both.

Anyone in the class could have written these files, so reading trusts nothing in them.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Self

import msgspec

from app.services.settings.options import is_for_people
from plumbing.errors import InputError
from plumbing.settings_file import LONGEST_NAME
from plumbing.words import printable
from training.tournament.standings import MOST_PEOPLE

FORMAT_VERSION, SUFFIX, TASK = 1, ".league", "round.json"
YES, ENTRY, TWIN = ".yes", ".entry", ".twin"
"""Each follows a pupil's tag. The pupil's own game writes the first."""
MOST_ROUNDS = 100
LARGEST_FILE = 200_000_000
_LARGEST_PART, _LARGEST_TWIN = 200_000, 20_000_000

_Number = Annotated[int, msgspec.Meta(ge=1, le=10_000)]


@dataclass(frozen=True)
class Task:
    format_version: int
    class_name: str
    round: _Number
    board: str
    is_final: bool


@dataclass(frozen=True)
class Result:
    round: _Number
    board: str
    mean_score: Annotated[float, msgspec.Meta(ge=0, le=5000)]


@dataclass(frozen=True)
class Entry:
    nickname: str
    place: _Number
    results: Annotated[list[Result], msgspec.Meta(min_length=1, max_length=MOST_ROUNDS)]
    """Their clone's, oldest first."""
    look: str = ""


@dataclass(frozen=True)
class Bulletin:
    task: Task
    entries: dict[str, Entry]
    """By tag, best first."""
    _read: Callable[[str, int], bytes]

    @classmethod
    def in_folder(cls, folder: Path) -> Self | None:
        """None if nothing is published. A pupil who has taken back their yes is left out."""

        def read(name: str, most: int) -> bytes:
            path = folder / name
            if path.is_symlink() or not path.is_file() or path.stat().st_size > most:
                raise ValueError("it is no plain file of the usual size")
            return path.read_bytes()

        if not (folder / TASK).exists():
            return None
        return cls._of(read, tags_in((path.name for path in folder.iterdir()), YES))

    @classmethod
    def in_file(cls, path: Path) -> Self:
        def read(name: str, most: int) -> bytes:
            with archive.open(name) as part:
                return part.read(most)  # One that is cut short here cannot be decoded.

        try:
            if path.stat().st_size > LARGEST_FILE:
                raise InputError(f"{path.name} is too large to be a league")
            archive = zipfile.ZipFile(io.BytesIO(path.read_bytes()))  # Twins are read later.
            return cls._of(read, tags_in(archive.namelist(), ENTRY))
        except _DAMAGE as error:
            raise InputError(f"{path.name} is not a league, or is damaged") from error

    @classmethod
    def _of(cls, read: Callable[[str, int], bytes], tags: list[str]) -> Self:
        try:
            task = msgspec.json.decode(read(TASK, _LARGEST_PART), type=Task)
        except _DAMAGE as error:
            raise InputError("The league is damaged. Ask for it to be published again.") from error
        if task.format_version > FORMAT_VERSION:
            raise InputError("The league is from a newer Copyhead: upgrade to see it.")
        if not is_for_people(task.board):
            raise InputError("The league's board cannot be played here.")
        entries = {}
        for tag in tags[:MOST_PEOPLE]:
            with suppress(*_DAMAGE, OSError):  # One bad entry must not hide the others.
                entry = msgspec.json.decode(read(tag + ENTRY, _LARGEST_PART), type=Entry)
                if all(is_for_people(result.board) for result in entry.results):
                    entries[tag] = replace(entry, nickname=printable(entry.nickname[:LONGEST_NAME]))
        return cls(task, dict(sorted(entries.items(), key=lambda pair: pair[1].place)), read)

    def twin_of(self, tag: str) -> bytes:
        try:
            return self._read(tag + TWIN, _LARGEST_TWIN)
        except (*_DAMAGE, OSError) as error:
            raise InputError("That twin is not there any more.") from error


# zipfile raises RuntimeError for a password or an unknown compression.
_DAMAGE = ValueError, KeyError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error


def tags_in(names: Iterable[str], suffix: str) -> list[str]:
    pattern = re.compile(f"[0-9a-f]{{16}}{re.escape(suffix)}")
    return sorted({name.removesuffix(suffix) for name in names if pattern.fullmatch(name)})
