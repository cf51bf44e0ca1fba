"""How large a file may be, and how its reading shares the service's time."""

from collections.abc import Generator
from typing import TypeVar

from ..dataset import DataError

MEGABYTE = 2**20
# A page sends its file to the service, which holds it. MNIST's 10,000 test digits take 18 MB as CSV.
MAX_BYTES = 20 * MEGABYTE
# For text that a command or a program reads. MNIST's 60,000 training digits take 105 MB.
MAX_TEXT_BYTES = 128 * MEGABYTE
# A workbook of numbers unpacks to about ten times its size.
MAX_UNPACKED_BYTES = 150 * MEGABYTE
MAX_STYLE_BYTES = 10 * MEGABYTE
MAX_ROWS = 200_000
# The most inputs, with room for a label, IDs and remarks.
MAX_COLUMNS = 1_100
# No full table within MAX_TEXT_BYTES has more. A sparse one could, and would cost as much as a full one.
MAX_CELLS = MAX_TEXT_BYTES // 2
# A sheet's cells are read one by one.
MAX_SHEET_CELLS = 10 * MEGABYTE
# The different words in a column that is an input.
MAX_KINDS = 50

T = TypeVar("T")
# Slow work is a generator that pauses often, so that the service can see to other pages, or drop it.
Steps = Generator[float, None, T]
# The service reads what is yielded as the share that is done. The reader does not know it, and says 0.
PAUSE = 0.0


def finished(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def check_bytes(size: int, when: str = "", limit: int = MAX_TEXT_BYTES) -> None:
    if size > limit:
        raise DataError(
            f"The data is larger than the limit of {limit // MEGABYTE} MB{when}, "
            "so save only the rows and columns that you need as CSV."
        )


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise DataError(f"The table has more rows than the limit of {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise DataError(f"The table has more columns than the limit of {MAX_COLUMNS:,}.")
    check_cells(rows * columns)


def check_cells(cells: int, limit: int = MAX_CELLS) -> None:
    if cells > limit:
        raise DataError(f"The table spans more cells than the limit of {limit:,}.")
