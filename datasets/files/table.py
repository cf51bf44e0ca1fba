"""A user's table: named columns, before any of them is chosen."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..dataset import NO_SECOND_COLUMN, DataError
from ..wording import counted, quoted
from .cells import clean_text, find_name, parse_number, proven_marks
from .column import Column
from .exported import ASIDES, exported_columns
from .layout import find_layout
from .limits import PAUSE, Steps, check_shape
from .rows import Grid, errors_naming


@dataclass(frozen=True, eq=False)
class Table:
    """It iterates over its columns, in the file's order. All names and cells are plain text."""

    by_name: dict[str, Column]
    separator: str | None = None  # None unless it came from text
    notes: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)  # as in Grid

    def __iter__(self) -> Iterator[Column]:
        return iter(self.by_name.values())

    @property
    def columns(self) -> list[str]:
        return list(self.by_name)

    @cached_property
    def decimal_marks(self) -> set[str]:
        """Those that some number in it proves."""
        cells = {cell for one in self if one.is_numeric and one.role not in ASIDES for cell in one.sample}
        return {mark for cell in cells if not cell.isdecimal() for mark in proven_marks(parse_number(cell))}

    def find_column(self, wanted: str) -> Column:
        return self.by_name.get(wanted) or self.by_name[find_name(wanted, self.columns, "column", "table")]

    def with_role(self, role: str) -> Column | None:
        return next((column for column in self if column.role == role), None)


def build_table(grid: Grid) -> Steps[Table]:
    with errors_naming(grid.caveats):
        names, data, notes = yield from find_layout(grid)
    columns, width = [], max(len(names), int(data.lengths.max()))
    check_shape(len(data), width)
    headings = exported_columns(names) or [(name, "") for name in names]
    for place, (name, role) in enumerate(headings + [("", "")] * (width - len(names))):
        column = Column(name, data.numbers, data, place, role=role)
        if name or column.sample or any(column.cells()):
            columns.append(column)
        if role == NO_SECOND_COLUMN and set(column.classes) != {0}:
            column.role = "x2"
        yield PAUSE
    by_name = _by_name(columns)
    # Every later choice asks what the columns hold, so that is learned here, between pauses.
    for column in columns:
        _ = column.holds
        yield PAUSE
    return Table(by_name, grid.separator, grid.notes + notes, grid.caveats)


def table_of_columns(given: list[tuple[object, Iterable[object]]]) -> Table:
    """A table from memory, which has no titles or totals to find. Its rows are numbered from 1."""
    sources = [_in_memory(values) for _, values in given]
    if not sources or not len(sources[0]):
        raise DataError("There is no data: the table is empty.")
    check_shape(len(sources[0]), len(sources))
    numbers, columns = np.arange(len(sources[0])) + 1, []
    for (name, _), values in zip(given, sources, strict=True):
        if len(values) != len(numbers):
            raise DataError(
                f"The column {quoted(str(name))} has {counted(len(values), 'value')}, "
                f"but the first has {len(numbers):,}."
            )
        columns.append(Column(clean_text(str(name)), numbers, values))
    return Table(_by_name(columns))


def _in_memory(values: Any) -> NDArray[Any] | list[object]:
    """An array of numbers stays one. Anything else is a list, to be read cell by cell."""
    dtype = getattr(values, "dtype", None)
    is_array = isinstance(dtype, np.dtype) and dtype.kind in "iuf" and not np.ma.is_masked(values)
    if not is_array or values.ndim != 1:
        return list(values)
    # Iterating over a pandas column of float32 gives float64, so this does the same.
    return np.asarray(
        values, np.float64 if values.dtype.kind == "f" and type(values) is not np.ndarray else None
    )


def _by_name(columns: list[Column]) -> dict[str, Column]:
    """An unnamed column gets its number, and a repeated name a count: "x", "x (2)"."""
    columns[0].is_index = [bool(column.name) for column in columns[:2]] in ([False], [False, True])
    taken: set[str] = set()
    uses: Counter[str] = Counter()
    # If a user's column has the name of one that the export added, the added one is renamed.
    for position, column in sorted(enumerate(columns, start=1), key=lambda pair: pair[1].role in ASIDES):
        column.is_unnamed = not column.name
        name = column.name = column.name or f"column {position}"
        while column.name in taken:
            uses[name] += 1
            column.name = f"{name} ({uses[name] + 1})"
        taken.add(column.name)
    return {column.name: column for column in columns}
