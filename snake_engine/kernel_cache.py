"""Keeps compiled kernels on disk. Whatever goes wrong with that costs only a compilation."""

import pickle
import uuid
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps

# Numba notices an edit to a kernel's own file, but not one to the kernels that it calls. A cache
# folder for each version of the engine keeps old machine code from running with new rules.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
_ROOT = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("Copyhead", appauthor=False))
_FOLDER = _ROOT / f"kernels-{zlib.crc32(_SOURCES):08x}"


class _Checksummed(CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would crash the process. zlib refuses it first."""

    def reduce(self, compiled: Any) -> bytes:
        return zlib.compress(dumps(super().reduce(compiled)), level=1)

    def rebuild(self, context: Any, payload: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(payload)))


class _Forgiving(FunctionCache):  # type: ignore[misc]
    _impl_class = _Checksummed

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged file can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # A full disk, or a damaged index that could not be flushed.
            super().save_overload(signature, compiled)


@cache
def _is_writable() -> bool:
    """Numba's own test never ends on Windows, and its next choice is the install folder."""
    try:
        (probe := _FOLDER / uuid.uuid4().hex).mkdir(parents=True)
        probe.rmdir()
    except OSError:
        return False
    return True


def keep_on_disk(dispatcher: Any) -> None:
    """What `cache=True` does, but in our folder."""
    others_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_FOLDER)
    with suppress(RuntimeError):  # Numba found no folder after all.
        if _is_writable():
            dispatcher._cache = _Forgiving(dispatcher.py_func)
    numba.config.CACHE_DIR = others_folder
