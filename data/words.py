"""Wording that messages share."""


def count(number: int, noun: str) -> str:
    """As in '1 game' and '1,200 games'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
