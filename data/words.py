"""Wording that messages share."""

import re


def count(number: int, noun: str) -> str:
    """As in '1 game' and '1,200 games'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: str) -> str:
    """Someone's text without line breaks, or the control codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def slug(text: str) -> str:
    """Only the letters and digits of someone's text, fit for a file's name."""
    return "-".join(re.findall(r"\w+", text[:48]))
