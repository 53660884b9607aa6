"""Tells of errors where there may be no terminal to read them in."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime

from app import VERSION
from plumbing.errors import InputError, describe
from plumbing.files import numbered, write_bytes, write_new
from plumbing.home import logs_folder
from plumbing.words import sentence


def log_error(error: Exception) -> str:
    """Write an unexpected error's traceback, and return a line that says where it is."""
    text = f"Copyhead {VERSION}, {sys.platform}, Python {sys.version}\n\n"
    text += "".join(traceback.format_exception(error))
    names = numbered(logs_folder() / f"error-{datetime.now():%Y%m%d-%H%M%S}.txt")
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
    try:
        path = write_new(names, lambda file: write_bytes(file, text.encode(errors="replace")))
    except OSError as failure:
        return f"an unexpected error ({cause}); no log could be written: {describe(failure)}"
    return f"an unexpected error ({cause}); its log is {path}"


@contextmanager
def reported(*, in_a_dialog: bool) -> Iterator[None]:
    """Every error leaves as an InputError."""
    try:
        yield
    except Exception as error:
        line = describe(error) if isinstance(error, InputError | OSError) else log_error(error)
        if in_a_dialog:
            _show(line)
        raise InputError(line) from error


def _show(line: str) -> None:
    if os.environ.get("SDL_VIDEODRIVER") in ("dummy", "offscreen"):
        return  # SDL would open the dialog on the real screen, with nobody there to close it.
    with suppress(Exception):  # There may be no screen, or no pygame.
        import pygame

        message = sentence(line).replace("; ", ";\n")
        pygame.display.message_box("Copyhead has stopped", message, "error")
