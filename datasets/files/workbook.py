"""An Excel workbook (.xlsx), as the spreadsheet shows it. Importing this loads openpyxl."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from contextlib import closing
from dataclasses import replace
from functools import cache
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

# openpyxl's streaming mode drops merges, hidden cells and formulas. The parser beneath it sees them all.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from ..dataset import DataError
from ..wording import listed, named_rows, quoted, quoted_list
from . import limits
from .cells import UNCALCULATED, as_cell, find_name, is_number
from .limits import MAX_SHEET_CELLS, PAUSE, Steps, check_bytes, check_cells, check_shape
from .rows import SPARE_ROWS, Grid, Row, in_blocks, index_rows

_LITERAL_IN_FORMAT = re.compile(r'"[^"]*"|\\.')
_TRUE = ("1", "true")


def read_workbook(content: bytes, sheet: str | None) -> Steps[Grid]:
    steps = _read(content, sheet)
    try:
        while True:
            # openpyxl warns of styles and extensions that it drops, and only the values matter here.
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                pause = next(steps)
            yield pause
    except StopIteration as end:
        return end.value
    except DataError:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything from zip, XML or openpyxl.
        raise DataError("The workbook is damaged, so save it again, as .xlsx or as CSV.") from error


def _read(content: bytes, wanted: str | None) -> Steps[Grid]:
    awaits_calculation = b'fullCalcOnLoad="1"' in _checked_description(content)
    with closing(load_workbook(io.BytesIO(content), read_only=True, keep_links=False)) as workbook:
        names = [sheet.title for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        grids = []
        for name in [find_name(wanted, names, "sheet", "workbook")] if wanted else names:
            grids.append((yield from _read_sheet(workbook[name], awaits_calculation)))
            if _numbers_in_a_row(grids[-1]) == 2:
                break
    grid = replace(max(grids, key=_numbers_in_a_row), sheets=names)
    if others := [name for name in names if name != grid.sheet]:
        grid.caveats.insert(0, f"read the sheet {quoted(grid.sheet)}, not {quoted_list(others)}")
    return grid


def _numbers_in_a_row(grid: Grid) -> int:
    """How many numbers, up to two, stand in each of two rows. A cover sheet has fewer than a table."""
    counts = (min(2, sum(map(is_number, row.cells[:100]))) for row in grid.filled[:500])
    return sorted([0, 0, *counts])[-2]


def _checked_description(content: bytes) -> bytes:
    """The bytes of workbook.xml, after checking that the archive is a workbook within the limits."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            raise DataError("OpenDocument files (.ods) cannot be read, so save the table as .xlsx or CSV.")
        if "xl/workbook.xml" not in archive.namelist():
            raise DataError(
                "The file is an archive but no .xlsx workbook, so save the table as .xlsx or CSV."
            )
        # zipfile never unpacks more than a member's declared size. Only cells are read piece by piece.
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        check_bytes(sum(sizes.values()), " once unpacked", limits.MAX_UNPACKED_BYTES)
        styles = sizes["xl/workbook.xml"] + sizes.get("xl/styles.xml", 0)
        check_bytes(styles, " in its styles and names", limits.MAX_STYLE_BYTES)
        description = archive.read("xl/workbook.xml")
    if b"purl.oclc.org/ooxml/spreadsheetml" in description:
        raise DataError("“Strict Open XML” cannot be read, so save the table as an “Excel Workbook” or CSV.")
    return description


class _Parser(WorkSheetParser):
    def __init__(self, sheet: Any, source: Any, distrusts_zero: bool) -> None:
        book = sheet.parent
        super().__init__(source, sheet._shared_strings, True, book.epoch, book._date_formats)
        self.distrusts_zero, self.has_calculated = distrusts_zero, False
        self.hidden_rows: list[int] = []
        self.number_format = cache(lambda style: ReadOnlyCell(sheet, 1, 1, None, "n", style).number_format)

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        value = cell["value"]
        if element.find(FORMULA_TAG) is not None:
            if (value is None and element.get("t") != "str") or (value == 0 and self.distrusts_zero):
                return cell["column"], UNCALCULATED
            self.has_calculated = True
        shown_as = self.number_format(cell["style_id"]) if cell["style_id"] else ""
        is_percentage = "%" in shown_as and "%" in _LITERAL_IN_FORMAT.sub("", shown_as)
        return cell["column"], as_cell(unescape(value) if isinstance(value, str) else value, is_percentage)

    def filled_rows(self) -> Steps[list[Row]]:
        rows, spanned = [], 0
        for number, cells in self.parse():
            filled: dict[int, str] = {column: cell for column, cell in cells if cell}
            check_cells(spanned := spanned + (width := max(filled, default=1)), MAX_SHEET_CELLS)
            if filled:
                rows.append(Row(number, [filled.get(column + 1, "") for column in range(width)], width))
                check_shape(len(rows) - SPARE_ROWS, width)
                if self.row_dimensions.pop(str(number), {}).get("hidden") in _TRUE:
                    self.hidden_rows.append(number)
            yield PAUSE
        return rows


def _read_sheet(sheet: Any, awaits_calculation: bool) -> Steps[Grid]:
    """Programs that cannot calculate save each formula with no result, or else with 0 and a flag."""
    with sheet._get_source() as source:
        parser: Any = _Parser(sheet, source, awaits_calculation)
        rows = yield from parser.filled_rows()
    if awaits_calculation and parser.has_calculated:
        return (yield from _read_sheet(sheet, False))
    _fill_merged_cells(rows, parser.merged_cells.mergeCell if parser.merged_cells else [])

    hidden_rows, hidden_columns = set(parser.hidden_rows), set()
    width = max((len(row.cells) for row in rows), default=0)
    for span in parser.column_dimensions.values():
        if span.get("hidden") in _TRUE:
            hidden_columns.update(range(int(span["min"]) - 1, min(int(span["max"]), width)))
    caveats = [f"left out the hidden {named_rows(parser.hidden_rows)}"] if hidden_rows else []
    if letters := [get_column_letter(column + 1) for column in sorted(hidden_columns)]:
        caveats.append(f"left out the hidden column{'s' * (len(letters) > 1)} {listed(letters)}")
    shown = (
        (row.number, "\t".join(cell for at, cell in enumerate(row.cells) if at not in hidden_columns))
        for row in rows
        if row.number not in hidden_rows
    )
    return Grid((yield from index_rows(in_blocks(shown))), None, caveats, sheet=sheet.title)


def _fill_merged_cells(rows: list[Row], merges: list[Any]) -> None:
    """A cell that is merged down several rows, as labels often are, belongs to each of them."""
    numbers, filled = [row.number for row in rows], 0
    for merge in merges:
        spanned = rows[bisect_left(numbers, merge.min_row) : bisect_right(numbers, merge.max_row)]
        check_cells(filled := filled + len(spanned), MAX_SHEET_CELLS)
        if spanned and (cell := spanned[0].cell(merge.min_col - 1)):
            for row in spanned[1:]:
                row.cells.extend([""] * (merge.min_col - len(row.cells)))
                row.cells[merge.min_col - 1] = cell
