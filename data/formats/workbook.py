"""Excel's workbooks."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable
from datetime import date

SUFFIX = ".xlsx"


def recognises(content: bytes) -> bool:
    if not content.startswith(b"PK\3\4"):
        return False
    return "xl/workbook.xml" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def as_csv(content: bytes, spend: Callable[[int], None]) -> dict[str, bytes]:
    """Each sheet that is not empty, by its title. `spend` refuses too many bytes."""
    import openpyxl  # Slow to import.

    packed = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist())
    spend(packed)
    sheets, written = {}, 0
    with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that it leaves out.
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state them wrongly, which would hide rows.
            writer = csv.writer(text := io.StringIO())
            for row in sheet.iter_rows(values_only=True):
                cells = (cell.isoformat() if isinstance(cell, date) else cell for cell in row)
                if (written := written + writer.writerow(cells)) > packed:
                    spend(written - packed)  # One stored text may fill every cell.
                    packed = written
            sheets[sheet.title] = text.getvalue().encode()
    return {title: text for title, text in sheets.items() if text.strip(b'",\r\n ')}
