"""The real Apps Script file, with Google's services faked."""

import json

import pytest

from data.formats.game_rows import ALL_COLUMNS, COLUMNS, to_row
from tests.helpers import as_if_played


@pytest.fixture
def rows():
    return [to_row(game)[: len(COLUMNS)] for game in as_if_played(3, player="007")]


def post(google, rows, **options):
    return json.loads(google.run_script(json.dumps({"format": 1, "rows": rows}), **options))


def test_it_makes_its_tab_and_stores_each_game_once(google, rows):
    ids = [row[0] for row in rows]
    assert post(google, [rows[0], rows[0]])["stored"] == [ids[0], ids[0]]
    assert post(google, rows)["stored"] == ids
    assert google.rows == [list(ALL_COLUMNS), *([*row, "", ""] for row in rows)]
    assert google.tab.width == len(ALL_COLUMNS)


def test_it_adds_rows_to_a_tab_that_has_run_out(google, rows):
    google.add_tab(2, len(COLUMNS))
    post(google, rows)
    assert google.rows[1:] == rows


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("game_id", "=1+1"),
        ("player", "=IMPORTXML(A1)"),
        ("player", "x" * 101),
        ("played_at", "=NOW()"),
        ("score", "9"),
        ("steps", -1),
        ("ending", ["win"]),
        ("record", "v1.000000000000." + "U" * 50_000),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_row_is_refused_and_the_others_are_stored(google, rows, column, value):
    rows[1][COLUMNS.index(column)] = value
    assert post(google, rows)["refused"] == {rows[1][0]: f"its {column} is not valid"}
    assert [row[: len(COLUMNS)] for row in google.rows[1:]] == [rows[0], rows[2]]


@pytest.mark.parametrize(
    "body", ["", "null", "{", '{"format": 2, "rows": []}', '{"format": 1, "rows": [7]}']
)
def test_a_request_that_is_not_copyheads_touches_nothing(google, body):
    assert json.loads(google.run_script(body))["error"] == "request" and google.tab is None


def test_requests_and_the_sheet_are_capped(google, rows):
    assert post(google, rows[:1] * 51)["error"] == "request"
    assert post(google, rows, most_games=2)["error"] == "full" and google.rows[1:] == []


def test_nothing_is_written_or_acknowledged_without_the_lock(google, rows):
    assert post(google, rows, lock_is_free=False) == {"copyhead": 1, "mazes": True, "error": "busy"}
    assert google.tab is None


@pytest.mark.parametrize("play", [["=1+1", 7], None, "x", {"0": ["=A1"]}])
def test_only_plain_words_reach_the_optional_columns(google, rows, play):
    body = {"format": 1, "rows": rows[:1], "play": {rows[0][0]: play}}
    assert json.loads(google.run_script(json.dumps(body)))["stored"] == [rows[0][0]]
    assert set(google.rows[1][len(COLUMNS) :]) <= {"", "x"}


@pytest.mark.parametrize(
    ("service", "message", "error"),
    [
        ("open", "Service Spreadsheets timed out while accessing document with id 1AbC.", "busy"),
        ("open", "Service Spreadsheets failed while accessing document with id 1AbC.", "busy"),
        ("open", "Unexpected error while getting the method or property openById", "setup"),
        ("open", "You do not have permission to call SpreadsheetApp.openById.", "permission"),
        ("write", "You do not have permission to access the requested document.", "permission"),
        ("write", "You are trying to edit a protected cell or object.", "permission"),
        ("write", "Too many simultaneous invocations: Spreadsheets", "busy"),
    ],
)
def test_a_failure_that_will_pass_is_told_from_one_that_will_not(
    google, rows, service, message, error
):
    google.script_failures = {service: message}
    assert post(google, rows)["error"] == error
