"""Tests a set-up without sending a game."""

import tenacity

from data.commands.flags import CheckFlags
from data.sharing.destination import Destination
from data.sharing.failures import Permanent, with_patience
from data.sharing.sheet import TAB, KeyedSheet


def check(settings: CheckFlags) -> None:
    destination = Destination.chosen(settings.link, settings.key)
    patiently = with_patience(stop=tenacity.stop_after_attempt(3))
    if destination.is_sheet:
        patiently(KeyedSheet(destination, writing=False).row_count)
        try:
            patiently(KeyedSheet(destination, writing=True).write_header)
        except Permanent as error:
            raise Permanent(f"the key can pull, but for uploading, {error}") from error
        print("Games can be pulled.")
    else:
        patiently(destination.connect().send, [])
    print(f"Games can be uploaded. They go to the sheet's {TAB} tab.")
