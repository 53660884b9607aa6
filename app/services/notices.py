"""The line that shows for a few seconds at the top of any screen."""

from collections.abc import Callable, Sequence

from plumbing.errors import InputError, describe
from plumbing.words import count

_SECONDS = 7


class Notices:
    def __init__(self) -> None:
        self.text, self._seconds_left = "", 0.0

    def show(self, text: str) -> None:
        self.text, self._seconds_left = text, _SECONDS

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left < 0:
            self.text = ""

    def show_unread(self, problems: Sequence[str]) -> None:
        if problems:
            self.show(f"{count(len(problems), 'file')} could not be read: {problems[0]}")

    def try_saving(self, save: Callable[[], object]) -> None:
        try:
            save()
        except (InputError, OSError) as error:
            self.show(f"Not saved: {describe(error)}")
