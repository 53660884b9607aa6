"""The decorators that turn functions into Numba kernels."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba notices an edit to a kernel's own file, but not one to the kernels that it calls. A cache
# folder for each version of the engine keeps old machine code from running with new rules.
_SOURCES = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
_CACHE = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("Copyhead", appauthor=False))
_ENTRIES: dict[object, Callable[..., Any]] = {}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    others_cache = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_CACHE / f"kernels-{zlib.crc32(_SOURCES):08x}")
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = others_cache


def helper(function: Function) -> Function:
    """Compile a function that only kernels call, to be inlined into them."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def call_unchecked(compiled: Any, *arguments: object) -> Any:
    """Call a kernel without matching its arguments' types, which takes longer than a step does.

    Every such call to one kernel must pass the same types.
    """
    if compiled not in _ENTRIES:
        _ENTRIES[compiled] = compiled.compile(tuple(map(numba.typeof, arguments)))
    return _ENTRIES[compiled](*arguments)
