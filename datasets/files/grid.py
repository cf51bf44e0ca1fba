"""Rows of cells as they stand in a file, before anything is known of titles, names or data."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .limits import check_shape

# Titles, names and footers do not count as rows of data, so the exact count comes later.
SPARE_ROWS = 100

_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\ufeff\ufffe\uffff]")


class Row(NamedTuple):
    number: int  # as the user's editor or spreadsheet shows it
    cells: list[str]  # without the empty ones at the end
    width: int  # with them

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """`separator` is " " for text aligned with spaces, and None for a workbook."""

    rows: list[Row]
    separator: str | None
    notes: list[str] = field(default_factory=list)


def tidy(cell: str) -> str:
    """One line of text, with single spaces, that is safe to print or to put in a picture."""
    cell = " ".join(cell.split())
    return cell if cell.isprintable() else _INVISIBLE.sub("", cell).strip()


def filled_rows(records: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """The numbered records that hold anything. Stops at the first one past a limit."""
    rows: list[Row] = []
    widest = 0
    for number, record in records:
        if not any(record):
            continue
        cells = list(record)
        while not cells[-1]:
            cells.pop()
        rows.append(Row(number, cells, len(record)))
        widest = max(widest, len(cells))
        check_shape(len(rows) - SPARE_ROWS, widest)
    return rows
