"""What can be chosen in Settings, and what has been."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from app.drawing.palettes import PALETTES
from app.services.settings.person import names_in
from app.services.settings.speeds import SPEEDS
from app.services.settings.store import SettingsStore
from snake_engine.rules import Rules

NO_CLOCK = 0


@dataclass(frozen=True)
class Option[Value]:
    key: str
    values: tuple[Value, ...]
    """The first is the default."""
    also_takes: Callable[[object], bool] = lambda stored: False
    """For a value that is not one of those."""


def is_for_people(board: object) -> bool:
    """Whether it is the key of one board. Random mazes are many, and only AIs play those."""
    try:
        rules = Rules.parse(str(board))
    except ValueError:
        return False
    return rules.board == board and not rules.has_random_mazes


SPEED = Option("speed", SPEEDS)
BOARD = Option(
    "board", ("16x16", "17x15", "20x20", "24x24", "8x8", "10x10", "12x12"), also_takes=is_for_people
)
RACE_SECONDS = Option("race_seconds", (60, 120, NO_CLOCK, 30))
THEME = Option("theme", tuple(PALETTES))
RECORDING = Option("recording", (True, False))
SOUND = Option("sound", (True, False))
THOUGHTS = Option("thoughts", (False, True))
LARGE_TEXT = Option("large_text", (False, True))
CALM = Option("calm", (False, True))
FULLSCREEN = Option("fullscreen", (False, True))


class Options:
    def __init__(self, store: SettingsStore) -> None:
        self._store = store

    def __getitem__[Value](self, option: Option[Value]) -> Value:
        stored = self._store.content.get(option.key, option.values[0])
        if option.key == RECORDING.key:  # Only a clear yes will do.
            stored = stored is True and not self._store.unreadable
        if option.also_takes(stored):
            return cast(Value, stored)
        return next((value for value in option.values if value == stored), option.values[0])

    def set[Value](self, option: Option[Value], value: Value) -> None:
        self._store.change(lambda stored: stored.update({option.key: value}))

    def step[Value](self, option: Option[Value], by: int = 1) -> None:
        values = option.values
        self.set(option, values[(values.index(self[option]) + by) % len(values)])

    @property
    def ticks(self) -> tuple[list[str], list[str]]:
        """The players that were ticked in Compare, and those that were not."""
        return names_in(self._store.content, "ticked"), names_in(self._store.content, "unticked")

    def set_ticks(self, ticked: Sequence[str], unticked: Sequence[str]) -> None:
        ticks = {"ticked": [*ticked], "unticked": [*unticked]}
        self._store.change(lambda stored: stored.update(ticks))
