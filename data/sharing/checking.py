"""Tests a destination without sending a game."""

import tenacity

from data.sharing.destination import Destination
from data.sharing.failures import Permanent, retrying
from data.sharing.receipt import NO_MAZES
from data.sharing.sheet import TAB, KeyedSheet


def check(destination: Destination) -> list[str]:
    """What works, in words. What does not is raised."""
    retry, uploads = retrying(stop=tenacity.stop_after_attempt(3)), "Games can be uploaded."
    if destination.kind != "folder":
        uploads += f" They go to the sheet's {TAB} tab."
    if not destination.is_sheet:
        receipt = retry(destination.connect().send, [])
        return [uploads] if receipt.takes_mazes else [uploads, f"But {NO_MAZES}."]
    retry(KeyedSheet(destination.link, destination.key, writing=False).row_count)
    try:
        retry(KeyedSheet(destination.link, destination.key).write_header)
    except Permanent as error:
        raise Permanent(f"the key can pull, but for uploading, {error}") from error
    return ["Games can be pulled.", uploads]
