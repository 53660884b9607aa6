"""Sends games to the web app in `collector.gs`, which needs no key."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

import requests

from data.formats.game_rows import COLUMNS, FORMAT_VERSION, Row
from data.sharing import failures, network
from data.sharing.failures import Permanent, Temporary
from data.sharing.receipt import Receipt

_NOT_PUBLIC = 'the collector asks for a login: its organiser should deploy it for "Anyone"'
_NO_SCRIPT = "there is no collector at this link: ask its organiser for the link again"
_ERRORS = {
    "full": failures.SHEET_FULL,
    "header": failures.WRONG_HEADER,
    "setup": "the collector cannot open its sheet: its organiser should set SHEET_LINK in the "
    "script and deploy a new version",
    "permission": "the collector may not write to its sheet: its organiser should deploy it from "
    "an account that can edit the Games tab, and allow it to use sheets",
    "request": "the collector does not understand this Copyhead: its organiser should paste in "
    "this version's script and deploy a new version",
}


class Collector:
    def __init__(self, link: str, _key: object = None) -> None:
        network.trust_the_system()
        self._link = link

    def send(self, rows: Sequence[Row]) -> Receipt:
        # Every collector takes rows of just COLUMNS, and the first ones pass over anything else.
        request: dict[str, Any] = {
            "format": FORMAT_VERSION,
            "rows": [row[: len(COLUMNS)] for row in rows],
            "play": {row[0]: row[len(COLUMNS) :] for row in rows},
        }
        try:
            # The answer lies behind a redirect, which requests follows with a GET, as it must.
            response = requests.post(self._link, json=request, timeout=failures.TIMEOUT)
        except requests.RequestException as error:
            raise network.explain(error) from error
        answer = _answer_in(response)
        if "error" in answer:
            fix = _ERRORS.get(str(answer["error"]))
            raise Permanent(fix) if fix else Temporary("the sheet is busy")
        stored, refused = answer.get("stored"), answer.get("refused")
        if not (isinstance(stored, list) and isinstance(refused, dict)):
            raise Permanent(_ERRORS["request"])
        reasons = {game_id: str(why) for game_id, why in refused.items()}
        return Receipt(set(map(str, stored)), reasons, takes_mazes="mazes" in answer)


def _answer_in(response: requests.Response) -> dict[str, Any]:
    """A script cannot choose its status, so only its own JSON counts as an answer."""
    try:
        answer = response.json()
    except ValueError:
        answer = None
    if isinstance(answer, dict) and "copyhead" in answer:
        return answer
    # After the redirect the script has run, so the link is right whatever then goes wrong.
    status = 0 if response.history else response.status_code
    login = (
        urlsplit(response.url).hostname == "accounts.google.com" or "ServiceLogin" in response.text
    )
    if status in (401, 403) or (login and status != 404 and response.ok):
        raise Permanent(_NOT_PUBLIC)
    if status == 404 or answer is not None or "Script function not found" in response.text:
        raise Permanent(_NO_SCRIPT)
    raise Temporary(f"Google is busy (HTTP {response.status_code})")
