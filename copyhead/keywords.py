"""Turns a function's keywords into its command's settings."""

from pathlib import Path
from typing import Any

from plumbing.errors import InputError
from plumbing.flags import Flags

_PATHS = "out", "json", "log", "plot", "report"


def as_flags(kind: type[Flags], keywords: dict[str, Any]) -> dict[str, Any]:
    """A list will do for a tuple, text for a path, and a factory for its `module:factory`."""
    usual, flags = kind().flat(), {}
    for name, value in keywords.items():
        if name not in usual:
            raise InputError(f"there is no setting {name!r}")
        if name in _PATHS and value is not None:
            value = Path(value)
        elif isinstance(usual[name], tuple):
            value = tuple(value) if isinstance(value, list | tuple) else (value,)
            value = tuple(map(Path, value)) if name == "data" else value
        flags[name] = name_of_code(value)
    return flags


def name_of_code(value: Any) -> Any:
    return f"{value.__module__}:{value.__qualname__}" if callable(value) else value


def part[Part: Flags](kind: type[Part], flags: dict[str, Any]) -> Part:
    """Only those of the flags that this record has."""
    return kind().changed(**{name: flags[name] for name in kind().flat() if name in flags})
