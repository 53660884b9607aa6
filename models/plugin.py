"""Runs a user's own Python player, named as `module:factory`."""

import pkgutil
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from types import ModuleType

import numpy as np

from plumbing.errors import InputError
from snake_engine.boards import Boards

_PACKAGES = ("app", "data", "models", "plumbing", "training")


class PluginPlayer:
    """The factory returns a function from boards to directions, or an object with that as `act`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._one_at_a_time = Lock()  # The arena uses threads, which a plug-in need not expect.
        sys.path.insert(0, str(Path.cwd()))
        with self._blaming("could not be made"), _their_modules_first():
            made = pkgutil.resolve_name(name)()
        self._act = getattr(made, "act", made)
        if not callable(self._act):
            raise InputError(f"{name} must return a function of the boards, not {_brief(made)}")

    def act(self, boards: Boards) -> np.ndarray:
        with self._one_at_a_time, self._blaming("failed"):
            answer = self._act(boards.select(np.arange(len(boards))))  # It cannot alter a copy.
            actions = np.asarray(answer)
        if (
            actions.shape != (len(boards),)
            or actions.dtype.kind not in "iu"
            or np.any(actions >> 2)
        ):
            raise InputError(
                f"{self.name} must give a direction from 0 to 3 for each of {len(boards)} boards, "
                f"not {_brief(answer)}"
            )
        return actions

    @contextmanager
    def _blaming(self, verb: str) -> Iterator[None]:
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


def _brief(value: object) -> str:
    return " ".join(repr(value).split())[:80]
