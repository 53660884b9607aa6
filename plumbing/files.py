"""Writes files so that a crash or a full disk leaves the old file or the new one, never half."""

import errno
import itertools
import json
import ntpath
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

import msgspec
import tenacity

from plumbing.errors import reason

_TEMPORARY = f".{'[0-9a-f]' * 32}.part"  # Exact, since browsers' downloads end in .part too.
_NO_SYNC = errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOSYS  # As on some network disks.
_STALE_SECONDS = 10  # Longer than a temporary file lies closed before it is renamed.
_ABANDONED_SECONDS = 24 * 3600  # For what no lock can vouch for.

retry_while_locked = tenacity.retry(
    retry=tenacity.retry_if_exception_type(PermissionError),
    wait=tenacity.wait_exponential(0.01, max=0.2),
    stop=tenacity.stop_after_delay(1),
    reraise=True,
)
"""On Windows, a virus scanner or another reader holds a file for a moment."""


def temporary_beside(path: Path) -> Path:
    return path.with_name(f".{os.getpid():08x}{uuid.uuid4().hex[8:]}.part")


@contextmanager
def replacing(
    path: Path, *, text: bool = False, or_beside: bool = True, make_folder: bool = True
) -> Iterator[IO[Any]]:
    """Open a file that takes the place of `path` only once it is complete.

    If another program holds `path` by then, the work is kept `or_beside` it, and the error says so.
    """
    path = path.resolve()  # Replace the file that a link points to, not the link.
    if make_folder:
        path.parent.mkdir(parents=True, exist_ok=True)
    temporary = temporary_beside(path)
    try:
        with (
            temporary.open("x", encoding="utf-8", newline="")
            if text
            else temporary.open("xb") as file
        ):
            with suppress(OSError):  # Some network drives have no locks.
                _lock(file)
            yield file
            file.flush()
            _sync(file)
            temporary.touch()
        _move(temporary, path, or_beside)
    except OSError as error:
        if error.filename in (None, temporary, str(temporary)):
            raise OSError(error.errno, reason(error), path) from error
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def _sync(file: IO[Any]) -> None:
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in _NO_SYNC:
            raise


def _move(temporary: Path, path: Path, or_beside: bool) -> None:
    try:
        retry_while_locked(Path.replace)(temporary, path)
    except PermissionError as error:
        cause = "is open in another program, or read-only"
        if or_beside:
            cause += f", so the new one is {_claim(temporary, numbered(path)).name}"
        raise PermissionError(error.errno, cause, path) from error


def write_new(names: Iterable[Path], write: Callable[[Path], object]) -> Path:
    """Write a file under the first name that is free once it is complete. Nothing is replaced."""
    first = next(names := iter(names))
    temporary = temporary_beside(first)
    try:
        write(temporary)
        return _claim(temporary, itertools.chain([first], names))
    except OSError as error:
        raise OSError(error.errno, reason(error), first) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """A new folder, which appears with all its files or not at all. Its parent must be there."""
    temporary = temporary_beside(folder)
    try:
        temporary.mkdir()
        for name, content in files.items():
            with replacing(temporary / name, make_folder=False) as file:
                file.write(content)
        retry_while_locked(temporary.rename)(folder)
    except OSError as error:
        raise OSError(error.errno, reason(error), folder) from error
    finally:
        shutil.rmtree(temporary, ignore_errors=True)


def _claim(temporary: Path, names: Iterable[Path]) -> Path:
    for path in names:
        with suppress(FileExistsError):
            path.touch(exist_ok=False)  # Of two processes, only one can.
            retry_while_locked(Path.replace)(temporary, path)
            break
    return path


def write_bytes(
    path: Path, content: bytes, *, or_beside: bool = True, make_folder: bool = True
) -> None:
    with replacing(path, or_beside=or_beside, make_folder=make_folder) as file:
        file.write(content)


def write_json(
    path: Path, content: object, *, or_beside: bool = True, make_folder: bool = True
) -> None:
    text = json.dumps(msgspec.to_builtins(content, enc_hook=str), indent=2)
    write_bytes(path, f"{text}\n".encode(), or_beside=or_beside, make_folder=make_folder)


def holds(path: Path, content: bytes) -> bool:
    """Whether there is a file with just this content."""
    return path.is_file() and path.stat().st_size == len(content) and path.read_bytes() == content


def is_plain_name(name: str) -> bool:
    """Whether a name that someone typed can name a file on every system."""
    return bool(re.fullmatch(r"\w[\w '()-]*", name)) and not ntpath.isreserved(name)


def numbered(wanted: Path) -> Iterator[Path]:
    """`wanted`, and then names such as 'games (2).csv'."""
    yield wanted
    yield from (wanted.with_stem(f"{wanted.stem} ({number})") for number in itertools.count(2))


def unused_path(wanted: Path, replaceable: Container[Path] = ()) -> Path:
    return next(path for path in numbered(wanted) if path in replaceable or not path.exists())


def sweep(folder: Path, *, deep: bool = False) -> None:
    """Remove the temporary files of writers that were killed."""
    for temporary in folder.rglob(_TEMPORARY) if deep else folder.glob(_TEMPORARY):
        with suppress(OSError):
            age = time.time() - temporary.stat().st_mtime
            if temporary.is_dir():
                if age > _ABANDONED_SECONDS:
                    shutil.rmtree(temporary)
            elif age > _ABANDONED_SECONDS or (age > _STALE_SECONDS and _is_free(temporary)):
                temporary.unlink()


def _is_free(path: Path) -> bool:
    with suppress(OSError), path.open("r+b") as file:
        _lock(file)
        return True
    return False


def sweep_after(process: int, folder: Path) -> None:
    """Remove at once the temporary files of a process that is known to have ended."""
    for temporary in folder.glob(f".{process:08x}{'[0-9a-f]' * 24}.part"):
        with suppress(OSError):
            temporary.unlink()


def _lock(file: IO[Any]) -> None:
    """Raises OSError if a writer has the file. Windows needs none: it deletes no open file."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
