"""Excel's workbooks."""

import csv
import io
import re
import zipfile
from collections.abc import Callable
from datetime import date

from python_calamine import CalamineWorkbook, SheetTypeEnum

SUFFIX = ".xlsx"

_BYTES_A_CELL = 32
_FILLED_CELL = re.compile(rb"""\br=["']([A-Za-z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>""")
_SHARED_TEXT = re.compile(rb"""\bt=["']s["'][^<>]*>\s*<(?:\w+:)?v>(\d{1,10})""")


def recognises(content: bytes) -> bool:
    if not content.startswith(b"PK\3\4"):
        return False
    return "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def as_csv(content: bytes, spend: Callable[[int], None]) -> dict[str, bytes]:
    """Each sheet that is not empty, by its title. `spend` refuses too many bytes."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    unpacked = sum(member.file_size for member in archive.infolist())
    spend(unpacked)
    spend(max(0, _size_when_read(archive) - unpacked))
    book, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), {}
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            cells = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            rows = cells.to_python(skip_empty_area=False)
            csv.writer(text := io.StringIO()).writerows(map(_as_text, row) for row in rows)
            sheets[sheet.name] = text.getvalue().encode()
    return {title: text for title, text in sheets.items() if text.strip(b'",\r\n ')}


def _as_text(cell: object) -> object:
    if isinstance(cell, float) and cell.is_integer():
        return int(cell)
    return cell.isoformat() if isinstance(cell, date) else cell


def _size_when_read(archive: zipfile.ZipFile) -> int:
    """The reader holds every cell up to the furthest, and a copy of a shared text for each use."""
    names, size = archive.namelist(), 0
    shared = b"".join(archive.read(name) for name in names if "sharedstrings" in name.lower())
    lengths = dict(enumerate(map(len, re.split(rb"<(?:\w+:)?si\b", shared)[1:])))
    for sheet in (archive.read(name) for name in names if "worksheets" in name.lower()):
        columns, rows = set[bytes](), 0
        for cell in _FILLED_CELL.finditer(sheet):
            columns.add(cell[1].upper())
            rows = max(rows, int(cell[2]))
        size += _BYTES_A_CELL * rows * max(map(_column_number, columns), default=0)
        size += sum(lengths.get(int(use[1]), 0) for use in _SHARED_TEXT.finditer(sheet))
    return size


def _column_number(letters: bytes) -> int:
    """A is 1, and AA is 27."""
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
