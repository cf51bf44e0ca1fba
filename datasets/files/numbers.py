"""A column of cells to numbers, under the decimal mark that the file uses."""

import re
from contextlib import suppress
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ..dataset import MAX_COORDINATE, DataError
from ..wording import quoted
from .cells import MISSING_MARKERS, UNCALCULATED, Number, is_missing, parse_number, proven_marks
from .column import UNITS, Column
from .labels import ChoiceNeeded, assign_classes
from .limits import MAX_KINDS, PAUSE, Steps
from .rows import Rows
from .table import Table

# Spreadsheets write semicolons and tabs in any locale. The other separators go with a decimal point.
DECIMAL_POINT_SEPARATORS = (",", " ", "|")
DECIMAL_MARKS = {"point": ".", "comma": ","}
CELLS_PER_STEP = 1000

_MISSING_LINE = re.compile(rf"\n(?:{'|'.join(map(re.escape, MISSING_MARKERS))})(?=\n)", re.IGNORECASE)
_PLAIN_SIGNS = str.maketrans("", "", "0123456789eE+-\n")

NumbersAndNotes = tuple[NDArray[np.float64], list[str]]


def read_input(table: Table, column: Column, decimal: str | None) -> Steps[NumbersAndNotes]:
    """Two words are 0 and 1. Of more, each row has the place of its kind."""
    if column.is_numeric or column.holds == UNITS or len(column.classes) < 2:
        return (yield from read_numbers(table, column, decimal))
    name = quoted(column.name)
    if len(column.classes) > MAX_KINDS:
        raise DataError(f"The column {name} has more kinds than the limit of {MAX_KINDS}, so leave it out.")
    yield PAUSE
    if column.has_kinds:
        places = {key: place for place, key in enumerate(column.classes)}
        return column.mapped(places), [f"Each kind in {name} is an input of 0 or 1."]
    values, (zero, one) = assign_classes(column)
    return values, [f"Read {quoted(zero)} as 0 and {quoted(one)} as 1 in {name}."]


def read_numbers(table: Table, column: Column, decimal: str | None) -> Steps[NumbersAndNotes]:
    """The column's values, with NaN where one is missing, and notes on how they were read."""
    if decimal not in column.as_numbers:
        plain = _plain_numbers(table, column, decimal)
        read = (yield from _cell_by_cell(table, column, decimal)) if plain is None else (plain, [])
        if (too_large := np.flatnonzero(np.abs(read[0]) > MAX_COORDINATE)).size:
            raise DataError(f"{_place(column, too_large[0])} is beyond the limit of ±{MAX_COORDINATE:g}.")
        column.as_numbers = {decimal: read}
        yield PAUSE
    return column.as_numbers[decimal]


def _plain_numbers(table: Table, column: Column, decimal: str | None) -> NDArray[np.float64] | None:
    """All at once, if each cell is missing or a bare number whose decimal mark is not in doubt."""
    source = column.source
    if isinstance(source, np.ndarray) and not np.isinf(source).any():
        if source.dtype.kind != "f" or source.dtype == np.float64:
            return source.astype(np.float64)
        # A short float counts as the decimal that it prints as: 0.1, and not 0.10000000149.
        values, codes = np.unique(source, return_inverse=True)
        return values.astype(str).astype(np.float64)[codes]
    if not isinstance(source, Rows):
        return None
    text = source.column(column.place)
    mark = "," if "," in text else "."
    is_settled = mark not in text or any(proven_marks(parse_number(cell)) for cell in column.sample)
    if not is_settled and _decimal_mark(table, set(), mark, decimal) != mark:
        return None
    lines = f"\n{text}\n"
    if any(gap in lines for gap in ("\n\n", "-\n", ".\n")) or lines.translate(_PLAIN_SIGNS).strip(mark):
        lines = _MISSING_LINE.sub("\nnan", lines)
        if lines.replace("\nnan", "").translate(_PLAIN_SIGNS).strip(mark):
            return None
    with suppress(ValueError):
        return np.loadtxt([lines[1:-1].replace(",", ".").replace("\n", ",")], delimiter=",", ndmin=1)
    return None


def _cell_by_cell(table: Table, column: Column, decimal: str | None) -> Steps[NumbersAndNotes]:
    cells, parse = column.cells(), lru_cache(10 * CELLS_PER_STEP)(parse_number)
    values = np.full(len(cells), np.nan)
    ambiguous: dict[int, Number] = {}
    marks: set[str] = set()
    first_with_unit: dict[str, int] = {}
    for at, cell in enumerate(cells):
        if at % CELLS_PER_STEP == 0:
            yield PAUSE
        if cell == UNCALCULATED:
            advice = "open the workbook in a spreadsheet program, recalculate it and save it"
            raise DataError(f"{_place(column, at)} means that a formula was never calculated, so {advice}.")
        number = parse(cell)
        if number is None:
            if is_missing(cell):
                continue
            raise DataError(f"{_place(column, at)} is not a number, so correct it or leave it empty.")
        first_with_unit.setdefault(number.unit, at)
        if number.is_ambiguous:
            ambiguous[at] = number
        else:
            values[at] = next(iter(number.readings.values()))
            marks.update(proven_marks(number))

    if len(first_with_unit) > 1:
        first, second, *_ = first_with_unit.values()
        raise DataError(f"{_place(column, second)} is not in the same unit as {quoted(cells[first])}.")
    notes = [f"Read {quoted(column.name)} in {unit}, as written." for unit in first_with_unit if unit]
    if ambiguous:
        at = next(iter(ambiguous))
        if not (mark := _decimal_mark(table, marks, cells[at], decimal)):
            doubt = f"{_place(column, at)} could have a decimal mark or a thousands separator"
            raise ChoiceNeeded(doubt, "give --decimal point or --decimal comma", decimal="")
        values[list(ambiguous)] = [number.readings[mark] for number in ambiguous.values()]
        if mark not in cells[at]:
            notes.append(f"Read {quoted(cells[at])} in {quoted(column.name)} as {values[at]:.0f}, and so on.")
    return values, notes


def _decimal_mark(table: Table, marks: set[str], cell: str, decimal: str | None) -> str | None:
    """Settles a cell such as 1,234 by its column, the user's choice, the other columns or the separator."""
    if decimal and (len(marks) != 1 or table.separator is None):
        return DECIMAL_MARKS[decimal]
    marks = marks or table.decimal_marks
    if table.separator is None:
        marks = marks - {"."}  # a stored number says nothing of how text was typed
    if not marks and table.separator in DECIMAL_POINT_SEPARATORS and ("." in cell or table.separator == ","):
        return "."
    return next(iter(marks)) if len(marks) == 1 else None


def _place(column: Column, at: int) -> str:
    cell = column.cells(slice(at, at + 1))[0]
    return f"In row {column.row_numbers[at]}, column {quoted(column.name)}, {quoted(cell)}"
