"""Rows that step through a few choices."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry[Value]:
    value: Value
    title: str
    about: str


class Selector[Value]:
    """A row that steps through its entries. The first is the default."""

    def __init__(self, title: str, entries: Sequence[Entry[Value]]) -> None:
        self.title, self.entries, self.chosen = title, entries, entries[0]

    @property
    def value(self) -> Value:
        return self.chosen.value

    def step(self, by: int) -> None:
        self.chosen = self.entries[(self.entries.index(self.chosen) + by) % len(self.entries)]

    def pick(self, value: Value) -> None:
        self.chosen = next(entry for entry in self.entries if entry.value == value)


def numbers[Number: float](values: Sequence[Number], about: str) -> list[Entry[Number]]:
    return [Entry(value, f"{value:g}", about) for value in values]
