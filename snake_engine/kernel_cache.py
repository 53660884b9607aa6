"""Keeps compiled kernels on disk. Whatever goes wrong with that costs only a compilation.

Numba's own cache misses an edit to a kernel that another calls, and is tied to the source's path
and time, so a desktop build could not bring it along.
"""

import hashlib
import inspect
import pickle
import sys
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_ENGINE = Path(__file__).parent
_SOURCES = b"".join(path.read_bytes() for path in sorted(_ENGINE.rglob("*.py")))
# Not sys.version: its time of building can differ between a Python and the library in a download.
_VERSIONS = zlib.crc32(_SOURCES), numba.__version__, tuple(sys.version_info), sys.platform
_ROOT = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("Copyhead", appauthor=False))

OWN, SHIPPED = _ROOT / "kernels", _ENGINE / "kernels"
"""Where this user's go, and where a desktop build has them all."""


class KernelCache(NullCache):  # type: ignore[misc]
    """A file for each signature, named by everything that its machine code depends on."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def _name(self, signature: Any, codegen: Any) -> str:
        function, (triple, *processor) = self._function, codegen.magic_tuple()
        if function.__closure__:
            raise ValueError("the values that it closes over are not in its source")
        source = inspect.getsource(sys.modules[function.__module__])
        # The rest of a Mac's triple changes with each update of its system.
        facts = _VERSIONS, triple.partition("-")[0], processor, source, str(signature)
        digest = hashlib.sha256(repr((facts, function.__qualname__)).encode()).hexdigest()
        return f"{function.__name__}-{digest[:16]}.kernel"

    def load_overload(self, signature: Any, context: Any) -> Any:
        for folder in SHIPPED, OWN:
            # A damaged file can raise anything. zlib refuses it before its code can crash us.
            with suppress(Exception):
                context.refresh()
                packed = (folder / self._name(signature, context.codegen())).read_bytes()
                return CompileResult._rebuild(context, *pickle.loads(zlib.decompress(packed)))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        temporary = OWN / f"{uuid.uuid4().hex}.part"
        with suppress(Exception):  # A full disk, a function with no source file, or a new Numba.
            if compiled.library.has_dynamic_globals:  # It holds addresses in this process.
                return
            path = OWN / self._name(signature, compiled.codegen)
            OWN.mkdir(parents=True, exist_ok=True)
            temporary.write_bytes(zlib.compress(dumps(compiled._reduce()), level=1))
            temporary.replace(path)
        with suppress(OSError):
            temporary.unlink()
