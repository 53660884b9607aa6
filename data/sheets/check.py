"""Tests a set-up without sending a game."""

from collections.abc import Sequence
from dataclasses import dataclass

import tenacity

from data.command_line import parse_flags
from data.sheets.failures import with_patience
from data.sheets.flags import SheetFlags
from data.sheets.keyed import TAB, KeyedSheet


@dataclass(frozen=True, kw_only=True)
class Settings(SheetFlags):
    """Test a collector's link, or a sheet's link and a key, and say what is wrong."""


def main(arguments: Sequence[str]) -> None:
    destination = Settings(**parse_flags(Settings, arguments, "data check")).destination
    patiently = with_patience(stop=tenacity.stop_after_attempt(3))
    if destination.is_sheet:
        patiently(KeyedSheet(destination, writing=False).row_count)
        print("The key can read the sheet, which is enough to pull.")
        patiently(KeyedSheet(destination, writing=True).write_header)
    else:
        patiently(destination.connect().send, [])
    print(f"Games can be uploaded. They go to the sheet's {TAB} tab.")
