"""Keeps other windows and commands out while one of them changes something."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock

_NO_LOCKS = errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP
_BRIEF_SECONDS = 30


@contextmanager
def locked(path: Path, *, timeout: float, briefly: bool = True) -> Iterator[None]:
    """Raises TimeoutError if another process keeps it. A killed process keeps nothing."""
    lock: filelock.BaseFileLock = filelock.FileLock(path)
    try:
        lock.acquire(timeout)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        # Some network disks have no locks. There, a file that names this process stands for one.
        soft = path.with_name(f"{path.name}.soft")
        with suppress(OSError):  # Only its age can show that another computer has left one behind.
            if briefly and time.time() - soft.stat().st_mtime > _BRIEF_SECONDS:
                soft.unlink()
        lock = filelock.SoftFileLock(soft)
        lock.acquire(timeout)
    try:
        yield
    finally:
        lock.release()
