"""A user's table: named columns of text, before any of them is chosen."""

from collections import Counter
from dataclasses import dataclass, field

from ..dataset import DataError
from .cells import folded, is_missing, mostly_numbers, whole_number
from .grid import Grid, Row
from .labels import classes_in
from .layout import find_layout
from .limits import check_shape
from .wording import quoted, quoted_list

MOST_LABEL_VALUES = 50
SAMPLE_CELLS = 200


@dataclass(frozen=True, eq=False)
class Table:
    """`columns` are unique names, in the file's order. All names and cells are plain text."""

    columns: list[str]
    cells: dict[str, list[str]] = field(repr=False)
    row_numbers: list[int] = field(repr=False)  # as the user's editor or spreadsheet shows them
    unnamed: frozenset[str]  # the columns that have no name in the file
    separator: str | None  # None for a workbook
    notes: list[str]

    def preview(self, rows: int = 5) -> list[list[str]]:
        first_cells = (self.cells[column][:rows] for column in self.columns)
        return [[str(cell) for cell in row] for row in zip(*first_cells, strict=True)]

    def label_values(self, column: str) -> list[str]:
        """The column's classes in order, or the first 50 to appear if it has more."""
        return list(classes_in(self.cells[self.find_column(column)], MOST_LABEL_VALUES).values())

    def find_column(self, wanted: str) -> str:
        """The column with this name, in any case if that is clear, or else with this number, from 1."""
        if wanted in self.cells:
            return wanted
        wanted = " ".join(wanted.split())
        alike = [column for column in self.columns if folded(column) == folded(wanted)]
        if len(alike) == 1:
            return alike[0]
        number = whole_number(wanted)
        if number is not None and 1 <= number <= len(self.columns):
            return self.columns[number - 1]
        raise DataError(f"There is no column {quoted(wanted)}: the table has {quoted_list(self.columns)}.")

    def sample(self, column: str) -> list[str]:
        """Filled cells from the whole length of a column, enough to tell what kind it is."""
        filled = [cell for cell in dict.fromkeys(self.cells[column]) if not is_missing(cell)]
        if len(filled) < SAMPLE_CELLS:
            kept = set(filled)
            filled = [cell for cell in self.cells[column] if cell in kept]
        return filled[:: len(filled) // SAMPLE_CELLS + 1]

    def is_numeric(self, column: str) -> bool:
        return mostly_numbers(self.sample(column))


def build_table(grid: Grid) -> Table:
    layout = find_layout(grid)
    header = Row(0, layout.names or [], 0)
    width = max(len(row.cells) for row in [header, *layout.data])
    check_shape(len(layout.data), width)
    every_column = ((header.cell(at), [row.cell(at) for row in layout.data]) for at in range(width))
    kept = [(str(name), cells) for name, cells in every_column if name or any(cells)]
    columns = _unique_names([name for name, _ in kept])
    return Table(
        columns=columns,
        cells={column: cells for column, (_, cells) in zip(columns, kept, strict=True)},
        row_numbers=[row.number for row in layout.data],
        unnamed=frozenset(column for column, (name, _) in zip(columns, kept, strict=True) if not name),
        separator=grid.separator,
        notes=[*grid.notes, *layout.notes],
    )


def _unique_names(names: list[str]) -> list[str]:
    """An unnamed column gets its number, and a repeated name a count: "x", "x (2)"."""
    unique: dict[str, None] = {}
    uses: Counter[str] = Counter()
    for position, name in enumerate(names, start=1):
        name = candidate = name or f"column {position}"
        while candidate in unique:
            uses[name] += 1
            candidate = f"{name} ({uses[name] + 1})"
        unique[candidate] = None
    return list(unique)
