"""The cells of a spreadsheet, as text, from CSV, TSV or .xlsx."""

import csv
import io
import re
import warnings
import zipfile
from datetime import date, time
from itertools import islice
from typing import IO

from scorekeeper.errors import BadInput
from scorekeeper.limits import MAX_RECORD_BYTES

Rows = list[list[str]]

MAX_ROWS, MAX_COLUMNS = 20_000, 200
_MOST_UNPACKED_BYTES = 50 * MAX_RECORD_BYTES
_NUMBER = re.compile(r"-?[0-9][0-9,.\s]*")
_SAVE_AGAIN = "save it as .xlsx or CSV, with no password"


def rows_in_text(text: str) -> Rows:
    """The separator is the one that leaves most cells holding just a number."""
    if len(text) > MAX_RECORD_BYTES:
        raise BadInput(f"A spreadsheet is at most {MAX_RECORD_BYTES:,} characters")
    try:
        splits = [
            [
                [cell.strip(" \t\xa0\ufeff\x1a") for cell in row]
                for row in csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
            ]
            for mark in "\t;,|"
        ]
    except csv.Error as error:
        raise BadInput(f"The spreadsheet cannot be read: {error}") from None
    return max(
        splits, key=lambda rows: sum(bool(_NUMBER.fullmatch(cell)) for row in rows if len(row) > 1 for cell in row)
    )


def is_a_workbook(start: bytes) -> bool:
    """Of any kind, so that an .xls or .ods is refused as what it is."""
    return start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets_in(file: IO[bytes]) -> dict[str, Rows]:
    import openpyxl  # slow to load, and the table does without it

    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > _MOST_UNPACKED_BYTES:
            raise BadInput("The spreadsheet is too large")
        with warnings.catch_warnings(action="ignore"):
            sheets = {}
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_ROWS + 1)
                sheets[sheet.title] = [list(map(_text, row)) for row in rows]
            return sheets
    except BadInput:
        raise
    except Exception:  # a damaged workbook can fail in any way
        raise BadInput(f"This is not a whole .xlsx spreadsheet: {_SAVE_AGAIN}") from None


def _text(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.5f}"  # so that it cannot pass for thousands
    return "" if value is None else str(value).strip()
