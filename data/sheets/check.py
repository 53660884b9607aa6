"""Tests a set-up without sending a game."""

import tenacity

from data.flags import CheckFlags
from data.sheets.destination import Destination
from data.sheets.failures import with_patience
from data.sheets.keyed import TAB, KeyedSheet


def check(settings: CheckFlags) -> None:
    destination = Destination.chosen(settings.link, settings.key)
    patiently = with_patience(stop=tenacity.stop_after_attempt(3))
    if destination.is_sheet:
        patiently(KeyedSheet(destination, writing=False).row_count)
        print("The key can read the sheet, which is enough to pull.")
        patiently(KeyedSheet(destination, writing=True).write_header)
    else:
        patiently(destination.connect().send, [])
    print(f"Games can be uploaded. They go to the sheet's {TAB} tab.")
