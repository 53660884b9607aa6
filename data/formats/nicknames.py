"""Guesses what a nickname was before a spreadsheet took it for a date."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)
_SPELLINGS = (*_MONTHS, *(month[:3] for month in _MONTHS), "sept")
_DAY_ZERO = date(1899, 12, 30)  # From which a date that has lost its format counts its days.


def earlier_spellings(cell: str) -> Iterator[str]:
    """'Jan07', among others, for 'Jan-07', '7-Jan' or '1/7/2027'. A checksum can tell which."""
    if re.fullmatch(r"\d{5}", cell):
        cell = (_DAY_ZERO + timedelta(int(cell))).isoformat()
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", cell)[:3]]
    endings = dict.fromkeys(
        ending
        for number in numbers
        for short in [f"{number % 100:02}"]
        for ending in (str(number), short, f"20{short}", f"19{short}")
    )
    for month in dict.fromkeys([*re.findall("[a-z]{3,9}", cell.lower())[:1], *_SPELLINGS]):
        yield from (f"{month.title()}{gap}{ending}" for gap in ("", " ") for ending in endings)
