"""Finds the files among what people hand in: folders, zip archives and workbooks."""

import io
import os
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path, PurePath
from typing import NamedTuple

from data.formats import workbook
from plumbing.errors import InputError
from plumbing.words import printable

MAX_FILE_BYTES = 1_000_000_000
CONVERTED = [workbook]  # Kinds of file that hold tables, but not as text.
_SUFFIXES = (".csv", ".tsv", ".txt", *(kind.SUFFIX for kind in CONVERTED), ".zip")
_DEEPEST = 3  # A school's archive may hold classes' archives, which hold pupils'.
# What systems and editors leave in folders, which nobody handed in.
_LITTER = (
    *(".ds_store", "._*", "thumbs.db", "desktop.ini", "~$*", ".~lock.*"),
    *(".*.part", ".nickname", "class-*.id"),  # And Copyhead's own.
)


class Unpacked(NamedTuple):
    """A file or a workbook's sheet."""

    path: Path
    text: bytes | InputError
    """Or why it has none."""
    saved_at: float


def find_files(paths: Iterable[Path]) -> dict[Path, bool]:
    """Each file, and whether it was asked for by name, not just found in a folder."""
    files: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if not path.is_dir():
            files[path.resolve()] = path, True
            continue
        for found in sorted(path.rglob("*")):
            entered = found.is_dir() and not found.is_symlink() and os.access(found, os.R_OK)
            if not (entered or is_litter(found)):
                files.setdefault(Path(os.path.realpath(found)), (found, False))
    return dict(files.values())


def may_hold_games(path: PurePath) -> bool:
    return path.suffix.lower() in _SUFFIXES


def is_litter(path: PurePath) -> bool:
    return any(fnmatch(path.name.lower(), pattern) for pattern in _LITTER)


def unpack(path: Path, *, named: bool) -> Iterator[Unpacked]:
    """The file itself, or each file in it if it is an archive."""
    if not named:
        if not path.is_file():
            raise InputError(f"{path} is a link, or a folder that cannot be opened")
        _require_suffix(path)
    _refuse_stub(path)
    content = read_within_limit(path)
    return _unpack(path, content, path.stat().st_mtime, _Allowance(path), _DEEPEST)


def read_within_limit(path: Path) -> bytes:
    _Allowance(path).spend(path.stat().st_size)
    return path.read_bytes()


def _refuse_stub(path: Path) -> None:
    if path.suffix.lower() == ".gsheet":
        raise InputError(f"{path} is only a link to a Google Sheet: download that as CSV")


def _require_suffix(path: Path) -> None:
    _refuse_stub(path)
    if not may_hold_games(path):
        raise InputError(f"{path} is not a {', '.join(_SUFFIXES[:-1])} or {_SUFFIXES[-1]} file")


class _TooLarge(InputError):
    """It refuses the whole of an archive, not just the file at which the limit was reached."""


class _Allowance:
    def __init__(self, path: Path) -> None:
        self._path, self._left = path, MAX_FILE_BYTES

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            limit = f"{MAX_FILE_BYTES // 10**6:,} MB"
            raise _TooLarge(f"{self._path} is larger than {limit}, unpacked: split it")


def _unpack(
    path: Path, content: bytes, saved_at: float, allowance: _Allowance, depth: int
) -> Iterator[Unpacked]:
    with _naming_faults(path):
        kind = next((kind for kind in CONVERTED if kind.recognises(content)), None)
        tables = kind.as_csv(content, allowance.spend) if kind else {}
    if kind and not tables:
        raise InputError(f"{path} is empty")
    if kind:
        for title, text in tables.items():
            yield Unpacked(path / printable(title) if len(tables) > 1 else path, text, saved_at)
    elif content.startswith((b"PK\3\4", b"PK\5\6")):
        yield from _unzip(path, content, allowance, depth)
    else:
        yield Unpacked(path, content, saved_at)


def _unzip(path: Path, content: bytes, allowance: _Allowance, depth: int) -> Iterator[Unpacked]:
    if not depth:
        raise InputError(f"{path} lies inside too many archives")
    with _naming_faults(path):
        archive = zipfile.ZipFile(io.BytesIO(content))
    members = [member for member in archive.infolist() if not member.is_dir()]
    if not members:
        raise InputError(f"{path} is empty")
    places = {member: path / printable(member.filename).lstrip("/\\") for member in members}
    # Reading stops at the size that an archive declares, so it cannot hold more than this.
    allowance.spend(sum(each.file_size for each in members if may_hold_games(places[each])))
    for member, inside in places.items():
        try:
            if not is_litter(inside):
                _require_suffix(inside)
                with _naming_faults(inside):
                    unpacked = archive.read(member)
                    saved_at = time.mktime((*member.date_time, 0, 0, -1))
                yield from _unpack(inside, unpacked, saved_at, allowance, depth - 1)
        except _TooLarge:
            raise
        except InputError as error:
            yield Unpacked(inside, error, 0)


@contextmanager
def _naming_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Damaged archives and workbooks raise errors of a dozen kinds.
        cause = "needs a password" if "password" in str(error) else "is damaged or cut short"
        raise InputError(f"{path} {cause}") from error
