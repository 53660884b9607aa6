"""The decorators that turn functions into Numba kernels."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import numba
from numba.extending import is_jitted

_ENTRIES: dict[object, Callable[..., Any]] = {}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(ImportError, AttributeError):  # The cache uses names that Numba may move.
        from snake_engine.kernel_cache import KernelCache

        compiled._cache = KernelCache(function)  # What `cache=True` sets.
    return cast(Function, compiled)


def helper[Function: Callable[..., Any]](function: Function) -> Function:
    """Compile a function that only kernels call, to be inlined into them."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


def call_unchecked(function: Any, *arguments: object) -> Any:
    """Call a kernel without matching its arguments' types, which takes longer than a step does.

    Every such call to one kernel must pass the same types. Any other function is just called.
    """
    if function not in _ENTRIES:
        types = tuple(map(numba.typeof, arguments))
        _ENTRIES[function] = function.compile(types) if is_jitted(function) else function
    return _ENTRIES[function](*arguments)
