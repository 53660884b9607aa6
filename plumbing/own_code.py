"""Runs code that the user has named as `module:factory`. No file can name it for them."""

import pkgutil
import re
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from types import ModuleType
from typing import Any

import numpy as np

from plumbing.errors import InputError

OWN = "module:factory"
_PACKAGES = ("app", "data", "models", "plumbing", "training")


def names_code(name: str) -> bool:
    return bool(re.fullmatch(r"[\w.]+:[\w.]+", name))


class OwnCode:
    """Whatever goes wrong in it becomes one line that says where."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._one_at_a_time = Lock()  # The arena uses threads, which the code need not expect.

    def make(self, *arguments: object) -> Any:
        sys.path.insert(0, str(Path.cwd()))
        with self.blamed("could not be made"), _their_modules_first():
            return pkgutil.resolve_name(self.name)(*arguments)

    def make_function(self, of: str) -> Callable[..., np.ndarray]:
        """What the factory returns: a function, or an object with that as `act`."""
        made = self.make()
        if not callable(function := getattr(made, "act", made)):
            raise self.refusal(f"return a function of {of}", made)

        def call(*arguments: object) -> np.ndarray:
            with self._one_at_a_time, self.blamed("failed"):
                return np.asarray(function(*arguments))

        return call

    def require_numbers(self, answer: np.ndarray, holds: bool, what: str) -> np.ndarray:
        if not (holds and answer.dtype.kind in "biuf" and np.isfinite(answer).all()):
            raise self.refusal(f"give {what}", answer)
        return answer.astype(np.float32)

    def refusal(self, duty: str, answer: object) -> InputError:
        shape = tuple(getattr(answer, "shape", ()))
        answer = answer.item() if isinstance(answer, np.ndarray) and not shape else answer
        brief = " ".join(repr(answer).split())[:60]
        if shape:
            brief = f"shape {shape}: {brief}"
        return InputError(f"{self.name} must {duty}, not {brief}")

    @contextmanager
    def blamed(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            module = sys.modules.get(self.name.partition(":")[0])
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if frame.filename == getattr(module, "__file__", "")]
            place = "".join(f" at {frame.filename}, line {frame.lineno}" for frame in own[-1:])
            cause = " ".join(f"{type(error).__name__}: {error}".split())
            raise InputError(f"{self.name} {verb}{place}: {cause}") from error


@contextmanager
def _their_modules_first() -> Iterator[None]:
    """Our packages have plain names. A models.py beside the plug-in is the one that it means."""
    folder = Path.cwd()
    theirs = {
        name
        for name in _PACKAGES
        if folder.resolve() != Path(__file__).resolve().parents[1]
        and ((folder / f"{name}.py").is_file() or any((folder / name).glob("*.py")))
    }

    def take_out() -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in theirs]
        return {name: sys.modules.pop(name) for name in names}

    ours = take_out()
    try:
        yield
    finally:
        take_out()
        sys.modules.update(ours)
