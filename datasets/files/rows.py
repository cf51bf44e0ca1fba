"""Rows of cells, held as one tab-separated text and the position of each cell in it.

A string for each cell would take many times the file's size in memory, so cells become strings on request.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self, overload

import numpy as np
from numpy.typing import NDArray

from ..dataset import DataError
from .limits import MAX_UNPACKED_BYTES, PAUSE, Steps, check_bytes, check_shape

# Titles, names and footers do not count as rows of data, so the exact count comes later.
SPARE_ROWS = 100
BLOCK_CHARACTERS = 100_000
NEWLINE = ord("\n")

Block = tuple[Sequence[int] | NDArray[Any], str]  # the numbers of some rows, and a line for each


class Row(NamedTuple):
    number: int  # as the user's editor or spreadsheet shows it
    cells: list[str]  # without the empty ones at the end
    width: int  # with them

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True, eq=False, repr=False)
class Rows(Sequence[Row]):
    """A slice or a mask selects rows, and copies no text."""

    text: bytes
    starts: NDArray[np.int32]  # where each cell begins in the text. The first is empty, and in no row
    numbers: NDArray[Any]
    firsts: NDArray[Any]  # each row's first cell, as a place in `starts`
    lengths: NDArray[Any]  # of each row's `cells`
    widths: NDArray[Any]

    def __len__(self) -> int:
        return len(self.numbers)

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice | NDArray[Any]) -> Self: ...
    def __getitem__(self, at: Any) -> Any:
        number, first, length, width = self.numbers[at], self.firsts[at], self.lengths[at], self.widths[at]
        if np.ndim(number):
            return replace(self, numbers=number, firsts=first, lengths=length, widths=width)
        line = self.text[self.starts[first] : self.starts[first + length] - 1]
        return Row(int(number), line.decode(errors="surrogatepass").split("\t"), int(width))

    def column(self, place: int) -> str:
        """The cells at this place in each row, a line for each."""
        cells = np.where(place < self.lengths, self.firsts + place, 0)
        starts = self.starts[cells]
        sizes = self.starts[cells + 1] - starts
        ends = sizes.cumsum(dtype=np.int32)
        places = np.repeat(starts - ends + sizes, sizes) + np.arange(ends[-1], dtype=np.int32)
        picked = np.frombuffer(self.text, np.uint8).take(places)
        picked[ends - 1] = NEWLINE
        return picked[:-1].tobytes().decode(errors="surrogatepass")

    def numbers_where(self, start: str, test: Callable[[Row], bool]) -> list[int]:
        """The numbers of the rows that pass a test. Only those that begin with `start` are tried."""
        text, rows = np.frombuffer(self.text, np.uint8), self
        for offset, byte in enumerate(start[:20].encode(errors="surrogatepass")):
            rows = rows[text[rows.starts[rows.firsts] + offset] == byte]
        return [row.number for row in rows if test(row)]


@dataclass(frozen=True)
class Grid:
    """`separator` is " " for text aligned with spaces, and None for a workbook."""

    filled: Rows  # the rows that hold anything
    separator: str | None
    # Clauses on how the file was opened, such as "read the sheet “Data”".
    caveats: list[str] = field(default_factory=list)
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)

    @property
    def notes(self) -> list[str]:
        return [f"{caveat[0].upper()}{caveat[1:]}." for caveat in self.caveats]


@contextmanager
def errors_naming(caveats: list[str]) -> Iterator[None]:
    """The wrong sheet or encoding, or a hidden column, is often the true cause of an error."""
    try:
        yield
    except DataError as error:
        if caveats:
            error.args = (f"{str(error).removesuffix('.')} ({'; '.join(caveats)}).",)
        raise


def index_rows(blocks: Iterable[Block]) -> Steps[Rows]:
    """The rows that hold anything. Stops at the first block past a limit."""
    texts, starts, row_info = [b"\n"], [np.arange(2, dtype=np.int32)], [np.zeros((4, 0), np.int32)]
    size, cells, rows, widest = 1, 1, 0, 0
    for numbers, lines in blocks:
        texts.append(f"{lines}\n".encode(errors="surrogatepass"))
        check_bytes(size + len(texts[-1]), " once unpacked", MAX_UNPACKED_BYTES)
        text = np.frombuffer(texts[-1], np.uint8)
        ends = np.flatnonzero(text <= NEWLINE)  # of cells: nothing but a tab comes before the newline
        lasts = np.flatnonzero(text[ends] == NEWLINE)
        widths = np.diff(lasts, prepend=-1)
        firsts = lasts - widths + 1
        # The running count of characters reaches a row's total at its last filled cell.
        filled = np.append(0, ends - np.arange(len(ends)))
        lengths = filled.searchsorted(filled[lasts + 1]) - firsts
        starts.append((ends + size + 1).astype(np.int32))
        row_info.append(np.array([numbers, firsts + cells, lengths, widths], np.int32)[:, lengths > 0])
        size, cells, rows = size + len(text), cells + len(ends), rows + row_info[-1].shape[1]
        check_shape(rows - SPARE_ROWS, widest := max(widest, int(lengths.max())))
        yield PAUSE
    return Rows(b"".join(texts), np.concatenate(starts), *np.hstack(row_info))


def in_blocks(numbered_lines: Iterable[tuple[int, str]]) -> Iterator[Block]:
    numbers, lines, size = [], [], 0
    for number, line in numbered_lines:
        numbers.append(number)
        lines.append(line)
        if (size := size + len(line) + 1) > BLOCK_CHARACTERS:
            yield numbers, "\n".join(lines)
            numbers, lines, size = [], [], 0
    if lines:
        yield numbers, "\n".join(lines)
