"""Where the table stands among a file's rows: titles, then column names, data, and footers."""

import re
from collections import Counter

import numpy as np

from ..dataset import DataError
from ..wording import counted, named_rows, quoted
from .cells import MISSING_MARKERS, class_key, folded, is_missing, is_number, is_word, mostly_numbers
from .exported import exported_columns
from .limits import PAUSE, Steps
from .rows import Grid, Row, Rows

SAMPLE_ROWS, SAMPLE_CELLS = 200, 40_000
MOST_FOOTER_ROWS = 30
SUMMARY_WORDS = frozenset(
    {"total", "totals", "grand total", "sum", "mean", "average", "avg", "median", "min", "max", "count"}
    | {"std", "sd", "summe", "gesamt", "mittelwert", "somme", "moyenne", "suma", "promedio", "totale"}
)


class RowPattern:
    """What the rows of data look like, learned from the first rows that hold numbers."""

    def __init__(self, rows: Rows) -> None:
        first = list(rows[: min(SAMPLE_ROWS, SAMPLE_CELLS // rows.lengths.max())])
        sample = [row for row in first if any(map(is_number, row.cells))]
        if 4 * len(sample) < np.sum(rows.lengths[: len(first)] == np.median(rows.lengths)) or not sample:
            sample = first  # a table of words
        self.width = Counter(row.width for row in reversed(sample)).most_common(1)[0][0]
        span = max(len(row.cells) for row in sample)
        columns = [[row.cell(column) for row in sample] for column in range(span)]
        self.numeric = [column for column, cells in enumerate(columns) if mostly_numbers(cells)]
        self.values = [Counter(map(folded, cells)) for cells in columns]
        for values in self.values:
            for marker in MISSING_MARKERS & values.keys():
                del values[marker]

    def numbers(self, row: Row) -> int:
        return sum(is_number(row.cell(column)) for column in self.numeric)

    def has_stray_word(self, row: Row) -> bool:
        return any(is_word(row.cell(column)) for column in self.numeric)

    def has_known_word(self, row: Row) -> bool:
        """Whether the row shares a word, such as a class, with rows of data."""
        pairs = zip(row.cells, self.values, strict=False)
        return any(is_word(cell) and values[folded(cell)] > 1 for cell, values in pairs)

    def is_plain_data(self, row: Row) -> bool:
        return self.numbers(row) >= min(2, len(self.numeric)) and not self.has_stray_word(row)

    def fits(self, cells: list[str]) -> bool:
        """Whether there is a cell for each column, each a number or a word that its column has."""
        pairs = zip(cells, self.values, strict=False)
        familiar = all(is_number(cell) or folded(cell) in values for cell, values in pairs)
        return familiar and len(cells) == len(self.values) >= 3

    def could_be_data(self, row: Row) -> bool:
        filled = len(row.cells) - row.cells.count("")
        if filled < 2:
            return self.has_known_word(row)
        return self.numbers(row) > 0 or not self.has_stray_word(row)


def find_layout(grid: Grid) -> Steps[tuple[list[str], Rows, list[str]]]:
    """The columns' names, if there is a header, the rows of data, and notes."""
    rows = grid.filled
    if not rows:
        raise DataError("There is no data: the file or the pasted text is empty.")
    if len(rows) == 1:
        raise DataError("There is only one row, and a table needs a row for each point.")
    if rows.lengths.max() == 1:
        example = f"row {rows[1].number} starts with {quoted(rows[1].cells[0])}"
        raise DataError(f"Each row is one cell ({example}), so give each value a column of its own.")
    _check_upright(rows)
    remarks = rows if grid.separator == " " else rows[rows.lengths == 1]
    left_out = remarks.numbers_where("#", lambda row: _is_comment(row, grid.separator))
    pattern = RowPattern(rows[~np.isin(rows.numbers, left_out)] or rows)
    yield PAUSE
    is_export = bool(exported_columns(rows[0].cells))
    header, start = (rows[0], 1) if is_export else _find_header(rows, pattern, grid.separator)
    data = rows[start : _end_of_data(rows, start, pattern)]
    if header:
        left_out += data.numbers_where("\t".join(header.cells), lambda row: row.cells == header.cells)
    data = data[~np.isin(data.numbers, left_out)]
    if not data:
        raise DataError("There are no rows of data below the column names.")

    notes = []
    names = header.cells if header and is_export else header and _names(header)
    width = header.width if header else pattern.width
    if names and grid.separator and width == pattern.width - 1 and _starts_with_row_names(data, width):
        names, width = ["", *names], width + 1
        notes.append("The header is one cell short, so the first column was taken to name the rows.")
    if grid.separator:
        yield from _check_widths(data, width, pattern, grid.separator)
    if skipped := rows[~np.isin(rows.numbers, np.append(data.numbers, [header.number if header else 0]))]:
        _check_no_point_is_skipped(skipped, pattern)
        notes.append(f"Skipped {named_rows(skipped.numbers.tolist())} as titles, remarks or totals.")
    return names or [], data, notes


def _check_no_point_is_skipped(skipped: Rows, pattern: RowPattern) -> None:
    """A first or last point typed with another separator is one cell of text, as a title is."""
    for row in skipped[skipped.lengths == 1]:
        for separator in (r" ?; ?", r" ?, ?", " "):
            if pattern.fits(re.split(separator, row.cells[0])):
                raise DataError(
                    f"Row {row.number}, {quoted(row.cells[0])}, is one cell, "
                    "so separate its values as in the other rows."
                )


def _is_comment(row: Row, separator: str | None) -> bool:
    first = row.cells[0]
    return first.startswith("#") and not is_missing(first) and (separator == " " or len(row.cells) == 1)


def _check_upright(rows: Rows) -> None:
    """Books often print a small table on its side, and its columns would pass for points."""
    width = len(rows[-1].cells)
    if not 3 <= len(rows) < min(width, 6) or width < 5:
        return
    named = all(is_word(row.cell(0)) for row in rows[-3:])
    numbers = all(is_number(cell) for row in rows[-3:-1] for cell in row.cells[1:])
    if named and numbers and len({folded(cell) for cell in rows[-1].cells[1:]}) == 2:
        raise DataError("The table seems to have a column for each point, so transpose it to a row for each.")


def _find_header(rows: Rows, pattern: RowPattern, separator: str | None) -> tuple[Row | None, int]:
    """The row of column names, if there is one, and the position at which the data starts."""
    if not pattern.numeric:
        # Among words alone, the first full row is the header, unless its words come again below it.
        at = int(np.argmax(rows.lengths >= np.median(rows.lengths)))
        repeats = [seen[folded(cell)] > 1 for cell, seen in zip(rows[at].cells, pattern.values, strict=False)]
        is_data = 2 * sum(repeats) > len(repeats)
        return (None, at) if is_data else (rows[at], at + 1)
    plain = (at for at, row in enumerate(rows) if pattern.is_plain_data(row) and not _is_comment(row, " "))
    first = next(plain, 1)
    candidates = [at for at in range(first) if _could_be_header(rows[at], pattern, separator)]
    if candidates:
        # If two rows could be the header, the other holds group names above it, or units below it.
        best = max(reversed(candidates[-2:]), key=lambda at: _header_merit(rows[at], pattern))
        # A row that ends in a number is not a row of units, but a point with a mistyped cell.
        is_point = is_number(rows[candidates[-1]].cells[-1])
        header, start = rows[best], (best if is_point else candidates[-1]) + 1
    elif _is_header_of_numbers(rows[first], pattern):
        return rows[first], first + 1
    else:
        header, start = None, 0
    return header, next((at for at in range(start, first) if pattern.could_be_data(rows[at])), first)


def _could_be_header(row: Row, pattern: RowPattern, separator: str | None) -> bool:
    if len(row.cells) - row.cells.count("") < 2 or not pattern.has_stray_word(row):
        return False
    # With only spaces between them, more words than columns cannot be matched to the columns.
    if separator == " " and len(row.cells) > len(pattern.values):
        return False
    # A row of the wrong width is still a header, to be reported, unless it looks like a remark.
    is_remark = row.cells[0].startswith("#") or len(row.cells) == 2
    if is_remark and separator and row.width != pattern.width:
        return False
    has_class = pattern.has_known_word(row) or pattern.values[-1][folded(row.cells[-1])] > 1
    return not pattern.numbers(row) or (_numbers_could_be_names(row) and not has_class)


def _numbers_could_be_names(row: Row) -> bool:
    """Years, or the 0, 1, 2 that pandas gives to unnamed columns."""
    numbers = [int(cell) if cell.isdecimal() else -1 for cell in row.cells if is_number(cell)]
    return numbers == sorted(set(numbers) - {-1})


def _header_merit(row: Row, pattern: RowPattern) -> tuple[bool, int]:
    names = {cell for cell in row.cells if is_word(cell) and cell[0] not in "(["}
    return row.width <= pattern.width, len(names) - pattern.has_known_word(row)


def _is_header_of_numbers(row: Row, pattern: RowPattern) -> bool:
    """A row such as "2023, 2024, passed" is a header if a cell is none of its column's classes."""
    if not _numbers_could_be_names(row):
        return False
    counts_from_zero = all(cell == str(count) for count, cell in enumerate(filter(None, row.cells)))
    for cell, values in zip(row.cells, pattern.values, strict=False):
        others = [count for value, count in values.items() if value != folded(cell)]
        stands_out = values[folded(cell)] == 1 and len(others) >= 2 and min(others) >= 2
        if stands_out and (is_word(cell) or (counts_from_zero and cell == row.cells[-1])):
            return True
    return False


def _names(header: Row) -> list[str]:
    """NumPy writes its header as a comment. "#" and "# of rooms" are names, though."""
    first, *others = header.cells
    if first.startswith("#") and first != "#" and not first.startswith("# of "):
        first = first[1:].strip()
    return [first, *others]


def _end_of_data(rows: Rows, start: int, pattern: RowPattern) -> int:
    end = len(rows)
    for at in range(end - 1, max(start, end - MOST_FOOTER_ROWS - 1), -1):
        if not _looks_like_footer(rows[at], rows, pattern):
            break
        # A row "Max" that has a class is a person, unless a row above it is surely a total.
        is_in_numbers = next(column for column, cell in enumerate(rows[at].cells) if cell) in pattern.numeric
        if is_in_numbers or not _has_class(rows[at], [*rows[start : at : (at - start) // SAMPLE_ROWS + 1]]):
            end = at
    return end


def _has_class(row: Row, above: list[Row]) -> bool:
    """Whether a cell after the row's name is one of the classes of a column that could be the label."""
    for column, cell in [(column, cell) for column, cell in enumerate(row.cells) if not is_missing(cell)][1:]:
        values = {class_key(other.cell(column)) for other in above if not is_missing(other.cell(column))}
        is_last = column == len(above[0].cells) - 1
        is_label = is_word(cell) or len(values) == 2 or (is_last and 2 * len(values) <= len(above))
        # Where the rows above have a single class, this one holds the other.
        if (is_label and class_key(cell) in values) or (is_last and len(values) == 1 and len(above) > 1):
            return True
    return False


def _looks_like_footer(row: Row, rows: Rows, pattern: RowPattern) -> bool:
    column, first = next((column, cell) for column, cell in enumerate(row.cells) if cell)
    if folded(first).rstrip(":") in SUMMARY_WORDS:
        # "average" can be a class, too.
        return [*map(folded, rows.column(column).split("\n"))].count(folded(first)) == 1
    if not pattern.numeric:
        return len(row.cells) == 1 and not pattern.has_known_word(row)
    if not is_word(first) or pattern.has_known_word(row):
        return False
    if pattern.has_stray_word(row):
        return pattern.numbers(row) < 2 and (row.width != pattern.width or not is_number(row.cells[-1]))
    return pattern.numbers(row) == 0 or first.endswith(":")


def _starts_with_row_names(data: Rows, header_width: int) -> bool:
    """R writes a name or a number before each row, and nothing above them."""
    names = set(data.column(0).split("\n"))
    plausible = all(name.isdecimal() or is_word(name) for name in names)
    return data.lengths.max() > header_width and plausible and len(names) == len(data)


def _check_widths(data: Rows, width: int, pattern: RowPattern, separator: str) -> Steps[None]:
    """A cell too many or too few would move values into the wrong columns."""
    last_numeric = max(pattern.numeric, default=0)
    for row in data[(data.lengths > width) | (data.widths < width)]:
        yield PAUSE
        if len(row.cells) > width:
            advice = "put quotation marks around any cell that contains the separator"
            if separator == ",":
                advice = "check it for decimal commas, or for text with a comma outside quotation marks"
            raise _width_error(row.number, len(row.cells), width, advice)
        # Words may be left off the end of a row, such as a remark that only some rows have.
        if row.width < width and (row.width <= last_numeric or pattern.has_stray_word(row)):
            raise _width_error(row.number, row.width, width, "write NA for any value that is missing")


def _width_error(row: int, found: int, expected: int, advice: str) -> DataError:
    return DataError(f"Row {row} has {counted(found, 'cell')} where the table has {expected}, so {advice}.")
