"""Keeps other windows and commands out while one of them changes something."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

_NO_LOCKS = errno.ENOLCK, errno.ENOTSUP, errno.EOPNOTSUPP


@contextmanager
def locked(path: Path, *, timeout: float) -> Iterator[None]:
    """Raises TimeoutError if another process keeps it. A killed process keeps nothing."""
    lock: filelock.BaseFileLock = filelock.FileLock(path)
    try:
        lock.acquire(timeout)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
        # Some network disks have no locks. There, a file that names this process stands for one.
        lock = filelock.SoftFileLock(path.with_name(f"{path.name}.soft"))
        lock.acquire(timeout)
    try:
        yield
    finally:
        lock.release()
