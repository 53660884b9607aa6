"""A tab that keeps Google's limits, and the Apps Script services over it."""

import csv
import json
import re
from pathlib import Path

import quickjs

COLLECTOR = (Path(__file__).parent.parent / "data/sharing/collector.gs").read_text(encoding="utf-8")

# Every use of the sheet needs the lock, and the lock may be let go only after a flush.
SERVICES = """
let locked = false, unflushed = false;
const call = (name) => (...given) => {
  if (!locked) misuse('the sheet was used without the lock');
  const reply = JSON.parse(service(name, JSON.stringify(given)));
  if (reply.error) throw new Error(reply.error);
  unflushed ||= name === 'write';
  return reply.value;
};
const sheet = {
  getLastRow: call('last_row'), getMaxRows: call('height'), getMaxColumns: call('width'),
  insertRowsAfter: call('insert_rows'), deleteColumns: call('delete_columns'),
  getRange: (...range) => ({
    getValues: () => call('read')(...range), setValues: (rows) => call('write')(...range, rows),
  }),
};
const book = {
  getSheetByName: (name) => (call('has_tab')(name) ? sheet : null),
  insertSheet: (name) => (call('add_tab')(name), sheet),
};
globalThis.SpreadsheetApp = {
  openById: (id) => (call('open')(id), book), flush: () => { unflushed = false; },
};
globalThis.LockService = { getScriptLock: () => ({
  tryLock: () => (locked = LOCK_IS_FREE),
  releaseLock: () => { if (unflushed) misuse('released before a flush'); locked = false; },
}) };
globalThis.ContentService = {
  MimeType: { JSON: 'json' }, createTextOutput: (text) => ({ setMimeType: () => ({ text }) }),
};
globalThis.console = { error: () => {} };
globalThis.post = (contents) => {
  const { text } = doPost({ postData: { contents } });
  if (locked) misuse('the lock was kept');
  return text;
};
"""


class Refusal(Exception):
    """A status and a message."""


def as_typed(cell):
    """What a sheet makes of a value that it parses as if someone had typed it."""
    if not isinstance(cell, str):
        return cell
    if cell.startswith("'"):
        return cell[1:]
    if cell.startswith(("=", "+")):
        return "#A FORMULA RAN"
    return float(cell) if re.fullmatch(r"-?\d+(e\d+)?", cell) else cell


class Tab:
    def __init__(self, google, height, width):
        self.google, self.height, self.width, self.rows = google, height, width, []

    def grow(self, rows):
        if (self.height + rows) * self.width > self.google.most_cells:
            raise Refusal(
                400, "This would increase the number of cells above the limit of 10000000"
            )
        self.height += rows

    def write(self, first, rows, *, raw):
        if first - 1 + len(rows) > self.height or max(map(len, rows)) > self.width:
            raise Refusal(400, "Range exceeds grid limits")
        if any(len(str(cell)) > 50_000 for row in rows for cell in row):
            raise Refusal(400, "More than the maximum of 50000 characters in a single cell")
        self.rows[first - 1 : first - 1 + len(rows)] = [
            list(row if raw else map(as_typed, row)) for row in rows
        ]

    def read(self, cells):
        """As the API answers: text, and no `values` at all for an empty range."""
        first, last = cells.removeprefix("Games!").split(":")
        if first != "A" and int(first) > self.height:
            raise Refusal(400, "Range exceeds grid limits")
        rows = (
            [row[:1] for row in self.rows]
            if first == "A"
            else self.rows[int(first) - 1 : int(last)]
        )
        return {"values": [[str(cell) for cell in row] for row in rows]} if rows else {}

    def download(self, path):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(self.rows)
        return path


class Script:
    """One run of the collector, with fresh globals, as in Apps Script."""

    def __init__(self, google, lock_is_free=True, most_games=100000):
        self.google, self.misuses = google, []
        self.engine = quickjs.Context()
        self.engine.add_callable("service", self._serve)
        self.engine.add_callable("misuse", self.misuses.append)
        self.engine.eval(f"{{ const LOCK_IS_FREE = {json.dumps(lock_is_free)}; {SERVICES} }}")
        source = google.collector.replace(
            "SHEET_LINK = ''", f"SHEET_LINK = '{google.script_sheet_link}'"
        )
        self.engine.eval(source.replace("MOST_GAMES = 100000", f"MOST_GAMES = {most_games}"))

    def post(self, body):
        answer = self.engine.get("post")(body)
        assert self.misuses == []
        return answer

    def _serve(self, name, given):
        try:
            if name in self.google.script_failures:
                raise Refusal(500, self.google.script_failures[name])
            return json.dumps({"value": getattr(self, name)(*json.loads(given))})
        except Refusal as refusal:
            return json.dumps({"error": refusal.args[1]})

    def open(self, sheet_id):
        if not sheet_id.startswith("1AbC"):
            raise Refusal(404, "Unexpected error while getting the method openById")

    def has_tab(self, name):
        return name == "Games" and self.google.tab is not None

    def add_tab(self, _name):
        self.google.add_tab(1000, 26)

    def last_row(self):
        return len(self.google.rows)

    def height(self):
        return self.google.tab.height

    def width(self):
        return self.google.tab.width

    def insert_rows(self, _after, rows):
        self.google.tab.grow(rows)

    def delete_columns(self, _first, columns):
        self.google.tab.width -= columns

    def read(self, row, column, rows, columns):
        return [cells[column - 1 :][:columns] for cells in self.google.rows[row - 1 :][:rows]]

    def write(self, row, column, rows, columns, values):
        assert (column, len(values), {len(cells) for cells in values}) == (1, rows, {columns})
        self.google.tab.write(row, values, raw=False)
