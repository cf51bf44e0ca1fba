"""An Excel workbook (.xlsx) to rows of cells."""

import io
import math
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from ..dataset import DataError
from .cells import StoredNumber, is_number
from .grid import Grid, filled_rows, tidy
from .limits import MAX_CELLS, check_bytes
from .wording import quoted

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_workbook(content: bytes) -> Grid:
    """The first visible sheet that holds a table of numbers."""
    try:
        _check_archive(content)
        # openpyxl warns of styles and extensions that it drops, and only the values matter here.
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            return _first_table(content)
    except DataError:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything from zip, XML or openpyxl.
        raise DataError("The workbook is damaged, so save it again, as .xlsx or as CSV.") from error


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            raise DataError("OpenDocument files (.ods) cannot be read, so save the table as .xlsx or CSV.")
        if "xl/workbook.xml" not in archive.namelist():
            raise DataError(
                "The file is an archive but no .xlsx workbook, so save the table as .xlsx or CSV."
            )
        # zipfile never unpacks more than a member's declared size.
        check_bytes(sum(member.file_size for member in archive.infolist()), " once unpacked")


def _first_table(content: bytes) -> Grid:
    from openpyxl import load_workbook

    with closing(load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as workbook:
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            rows = filled_rows(_records(sheet))
            rows_of_numbers = (row for row in rows if sum(map(is_number, row.cells)) >= 2)
            if len(sheets) == 1 or (next(rows_of_numbers, None) and next(rows_of_numbers, None)):
                note = f"Read the sheet {quoted(sheet.title)}, the first with a table of numbers."
                return Grid(rows, None, [note] if len(sheets) > 1 else [])
    raise DataError("No sheet of the workbook has a table with two columns of numbers.")


def _records(sheet: Any) -> Iterator[tuple[int, list[str]]]:
    # Some programs declare a wrong size for the sheet, which would cut rows off.
    sheet.reset_dimensions()
    spanned = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        spanned += len(values) + 1
        if spanned > MAX_CELLS:
            raise DataError(f"The sheet spans more cells than the limit of {MAX_CELLS:,}.")
        if values.count(None) < len(values):
            yield number, [_as_cell(value) for value in values]


def _as_cell(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        return StoredNumber(value)
    return tidy(str(value))
