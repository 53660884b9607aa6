"""Wording that messages share."""

import re
from collections.abc import Mapping, Sequence


def count(number: int, noun: str) -> str:
    """As in '1 game' and '1,200 games'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tally(counts: Mapping[str, int]) -> str:
    """As in 'win 97, self 3'."""
    return ", ".join(f"{name} {number}" for name, number in counts.items())


def printable(text: str) -> str:
    """Someone's text without line breaks, or the control codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def slug(text: str) -> str:
    """Only the letters and digits of someone's text, fit for a file's name."""
    return "-".join(re.findall(r"\w+", text[:48]))


def sentence(message: str) -> str:
    """A message for the command line, as the window shows it."""
    return f"{message[:1].upper()}{message[1:].removesuffix('.')}."


def first_few(problems: Sequence[str], most: int = 100) -> list[str]:
    """Indented lines for a list that may be long."""
    lines = [f"  {problem}" for problem in problems[:most]]
    if len(problems) > most:
        lines.append(f"  ... and {len(problems) - most:,} more, which --json lists.")
    return lines
