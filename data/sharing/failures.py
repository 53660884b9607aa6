"""Tells the failures that waiting will cure from those that someone must fix."""

from typing import Any

import tenacity

from plumbing.errors import InputError

TIMEOUT = 10, 45  # Seconds to connect, and to wait for a reply.
FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0

SHEET_FULL = "the sheet is full: its organiser should pull the games, then delete rows"
WRONG_HEADER = "the first row of the sheet's Games tab was changed: restore it, or rename the tab"


class Temporary(InputError):
    """A quota, an outage or a time-out. The request may have been carried out all the same."""


class Permanent(InputError):
    """The message names the cause and the fix."""


def retrying(**options: Any) -> tenacity.Retrying:
    """Tries again after temporary failures, at random, so that a class does not try all at once."""
    return tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(Temporary),
        wait=tenacity.wait_random_exponential(FIRST_WAIT, LONGEST_WAIT),
        reraise=True,
        **options,
    )
