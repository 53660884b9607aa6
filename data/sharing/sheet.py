"""Reads and writes a sheet through gspread, with a service account's key."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gspread
import requests
import tenacity
from google.auth.exceptions import RefreshError, TransportError
from google.oauth2.service_account import Credentials
from tqdm import trange

from data.formats.csv_file import column_name
from data.formats.game_rows import ALL_COLUMNS, COLUMNS, Row, is_game
from data.sharing import failures, network
from data.sharing.failures import Permanent, Temporary
from data.sharing.receipt import Receipt
from plumbing.errors import InputError, reason

TAB = "Games"
PAGE_ROWS = 1000
_PATIENCE_SECONDS = 180  # A quota lasts a minute.
_SCOPE = "https://www.googleapis.com/auth/spreadsheets"  # gspread's default adds all of Drive.
_RAW: dict[str, Any] = {"valueInputOption": "RAW"}  # Text is never taken for a formula.
_NEW_KEY = "download a new JSON key for the service account"


class KeyedSheet:
    """It uses gspread's plain calls, as opening a `Worksheet` costs two of a minute's 60 reads."""

    def __init__(self, link: str, key: Path | None, *, writing: bool = True) -> None:
        network.trust_the_system()
        self._id = link.rpartition("/")[2]
        self._columns: Sequence[str] = ALL_COLUMNS
        credentials = _read_key(key, _SCOPE if writing else f"{_SCOPE}.readonly")
        self._account = credentials.service_account_email
        self._role = "Editor" if writing else "Viewer"
        self._api = gspread.Client(credentials).http_client
        self._api.set_timeout(failures.TIMEOUT)
        self._ids: set[str] | None = None
        """The games in the sheet, while that is known."""

    def row_count(self) -> int:
        """The rows of the tab, empty ones included, or 0 if there is no tab yet."""
        with self._explaining():
            tabs = [tab["properties"] for tab in self._api.fetch_sheet_metadata(self._id)["sheets"]]
        ours = [tab for tab in tabs if tab["title"].casefold() == TAB.casefold()]  # As Google does.
        if ours and ours[0]["gridProperties"]["columnCount"] < len(ALL_COLUMNS):
            self._columns = COLUMNS
        return ours[0]["gridProperties"]["rowCount"] if ours else 0

    def read(self, cells: str) -> list[list[str]]:
        """A range such as '1:500'. Trailing empty rows and cells are left out."""
        with self._explaining():
            return self._api.values_get(self._id, f"{TAB}!{cells}").get("values", [])

    def send(self, rows: Sequence[Row]) -> Receipt:
        # An append that fails may still have been written, so the ids are then read afresh.
        known, self._ids = self._prepare() if self._ids is None else self._ids, None
        if new := [row[: len(self._columns)] for row in rows if row[0] not in known]:
            # The default, OVERWRITE, loses rows when two clients append at once.
            options = _RAW | {"insertDataOption": "INSERT_ROWS"}
            with self._explaining():
                reply = self._api.values_append(self._id, f"{TAB}!A1", options, {"values": new})
            if reply.get("updates", {}).get("updatedRows") != len(new):
                raise Temporary("Google did not confirm the rows")
        stored = {str(row[0]) for row in rows}
        self._ids = known | stored
        return Receipt(stored)

    def write_header(self) -> None:
        """Write the header, which is there already or soon would be, to see that writing works."""
        self._prepare()
        self._put_header()

    def _put_header(self) -> None:
        with self._explaining():
            self._api.values_update(self._id, f"{TAB}!A1", _RAW, {"values": [self._columns]})

    def _prepare(self) -> set[str]:
        """Make the tab and its header if need be, and return the ids that it holds."""
        if not self.row_count():
            grid = {"rowCount": 2, "columnCount": len(ALL_COLUMNS)}  # Empty cells count too.
            request = {"addSheet": {"properties": {"title": TAB, "gridProperties": grid}}}
            with self._explaining():
                self._api.batch_update(self._id, {"requests": [request]})
        with self._explaining():
            both = self._api.values_batch_get(self._id, [f"{TAB}!1:1", f"{TAB}!A:A"])["valueRanges"]
        [header], first_cells = both[0].get("values", [[]]), both[1].get("values", [])
        if not header and not first_cells:
            self._put_header()
        elif tuple(header[: len(COLUMNS)]) != COLUMNS:
            raise Permanent(failures.WRONG_HEADER)
        elif tuple(header[: len(ALL_COLUMNS)]) != ALL_COLUMNS:
            self._columns = COLUMNS  # What lies beyond them is the organiser's.
        return {cells[0] for cells in first_cells if cells}

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except gspread.exceptions.APIError as error:
            raise self._explain(error.code, str(error.error)) from error
        except RefreshError as error:
            # An error page, unlike a refusal, holds none of OAuth's error codes.
            if not any(code in str(error) for code in ("invalid_", "_client", "access_denied")):
                raise Temporary("Google is busy") from error
            raise Permanent(f"Google refuses the key: check the clock, or {_NEW_KEY}") from error
        except (requests.RequestException, TransportError) as error:
            raise network.explain(error) from error

    def _explain(self, code: int, message: str) -> Temporary | Permanent:
        if code == 403 and ("SERVICE_DISABLED" in message or "has not been used" in message):
            return Permanent("the Google Sheets API is off: enable it in the key's Cloud project")
        if code == 403:
            return Permanent(f"the sheet is not shared: add {self._account} as {self._role}")
        if code == 404:
            return Permanent("there is no sheet at this link: copy it from the address bar again")
        if code == 401:
            return Permanent(f"Google refuses the key: {_NEW_KEY}")
        if code == 400 and "above the limit of" in message:
            return Permanent(failures.SHEET_FULL)
        if code == 400 and "already exists" not in message:  # Another client made the tab first.
            return Permanent(f"Google refuses the request: {message[:200]}")
        return Temporary(f"Google is busy (HTTP {code})" if code > 0 else "Google is busy")


def _read_key(key: Path | None, scope: str) -> Any:
    if key is None:
        raise Permanent("a sheet's own link needs a key file: give one, or use a collector's link")
    try:
        return Credentials.from_service_account_file(key, scopes=[scope])
    except OSError as error:
        raise Permanent(f"the key file {key} cannot be read: {reason(error)}") from None
    except Exception:  # Its errors are of many kinds, and may quote the key.
        raise Permanent(f"{key} is not a service account's key: {_NEW_KEY}") from None


def sheet_rows(sheet: KeyedSheet) -> Iterator[tuple[str, list[str]]]:
    """Each game's place and ALL_COLUMNS."""
    retry = failures.retrying(stop=tenacity.stop_after_delay(_PATIENCE_SECONDS))
    total = retry(sheet.row_count)
    if not total:
        raise InputError(f"the sheet has no {TAB} tab: no game was sent yet, or it was renamed")
    header: list[str] = []
    for first in trange(
        1, total + 1, PAGE_ROWS, desc="Pulling", unit="page", leave=False, disable=None
    ):
        page = retry(sheet.read, f"{first}:{min(total, first + PAGE_ROWS - 1)}")
        for number, row in enumerate(page, start=first):
            if not header:
                header = list(map(column_name, row))
                if row and not set(COLUMNS) <= set(header):
                    raise failures.Permanent(failures.WRONG_HEADER)
            named = dict(zip(header, row, strict=False))
            if is_game(cells := [named.get(name, "") for name in ALL_COLUMNS]):
                yield f"row {number}", cells
