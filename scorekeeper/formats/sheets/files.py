"""The cells that hold something, as text, from CSV, TSV or .xlsx. Empty rows and columns cost nothing."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, time
from typing import IO, Any

from scorekeeper.errors import BadInput
from scorekeeper.limits import MAX_RECORD_BYTES
from scorekeeper.messages import say

Cells = dict[int, str]  # by column, from 1
Grid = dict[int, Cells]  # by row, from 1

MAX_CELLS = 300_000
_MOST_UNPACKED_BYTES = 50 * MAX_RECORD_BYTES
_NUMBER = re.compile(r"-?[0-9][0-9,.\s]*")
_PADDING = " \t\r\n\xa0\ufeff\x1a\u200b"


def grid_in_text(text: str) -> Grid:
    """The separator is the one that leaves most cells holding just a number, and then most cells."""
    if len(text) > MAX_RECORD_BYTES:
        raise BadInput(say("A spreadsheet is at most {most} characters", most=MAX_RECORD_BYTES))
    try:
        grid = max((_split(text, separator) for separator in "\t;,|"), key=_numbers_and_cells)
    except csv.Error as error:
        raise BadInput(say("The spreadsheet cannot be read: {cause}", cause=str(error))) from None
    _refuse_if_too_many(sum(map(len, grid.values())))
    return grid


def _split(text: str, separator: str) -> Grid:
    rows = enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), start=1)
    filled = ((number, {at: held for at, cell in enumerate(row, 1) if (held := _text(cell))}) for number, row in rows)
    return {number: cells for number, cells in filled if cells}


def _numbers_and_cells(grid: Grid) -> tuple[int, int]:
    cells = [cell for row in grid.values() if len(row) > 1 for cell in row.values()]
    return sum(bool(_NUMBER.fullmatch(cell)) for cell in cells), len(cells)


def is_a_workbook(start: bytes) -> bool:
    """Of any kind, so that an .xls or .ods is refused as what it is."""
    return start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def grids_in_workbook(file: IO[bytes]) -> dict[str, Grid]:
    import openpyxl  # slow to load, and the table does without it

    try:
        if sum(part.file_size for part in zipfile.ZipFile(file).infolist()) > _MOST_UNPACKED_BYTES:
            raise BadInput(say("The spreadsheet is too large"))
        with warnings.catch_warnings(action="ignore"):
            grids: dict[str, Grid] = {}
            count = 0
            for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
                for row, column, text in _written_cells(sheet):
                    grids.setdefault(sheet.title, {}).setdefault(row, {})[column] = text
                    _refuse_if_too_many(count := count + 1)
            return grids
    except BadInput:
        raise
    except Exception:  # a damaged workbook can fail in any way
        raise BadInput(
            say("This is not a whole .xlsx spreadsheet: save it as .xlsx or CSV, with no password")
        ) from None


def _written_cells(sheet: Any) -> Iterator[tuple[int, int, str]]:
    """openpyxl's `iter_rows` makes up every empty cell before the last, so this uses the parser beneath it."""
    from openpyxl.worksheet._reader import WorkSheetParser

    book = sheet.parent
    with sheet._get_source() as source:
        parser = WorkSheetParser(
            source, sheet._shared_strings, data_only=True, epoch=book.epoch, date_formats=book._date_formats
        )
        for row, cells in parser.parse():
            yield from ((row, cell["column"], text) for cell in cells if (text := _text(cell["value"])))


def _refuse_if_too_many(cells: int) -> None:
    if cells > MAX_CELLS:
        raise BadInput(say("A spreadsheet can have at most {most} cells that hold something", most=MAX_CELLS))


def _text(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.5f}"  # so that it cannot pass for thousands
    return "" if value is None else str(value).strip(_PADDING)
