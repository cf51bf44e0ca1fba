"""One column of a user's table, and what it holds. Findings are cached, so that a new choice is quick."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..dataset import MAX_CLASSES
from .cells import (
    UNCALCULATED,
    Key,
    as_cell,
    class_key,
    classes_in,
    folded,
    is_missing,
    is_number,
    mostly_numbers,
)
from .limits import MAX_KINDS
from .rows import Rows

SAMPLE_CELLS = 200
EVERY_ROW = slice(None)
# What a column holds. The first two are inputs by default. The others are the reasons for leaving one out.
NUMBERS, WORDS = "numbers", "words"
ID, TEXT, REMARKS, UNITS, GAPS = "an ID", "text", "remarks", "numbers with words", "mostly missing"

_REMARKS_NAME = re.compile(r"(remark|comment|note)s?", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[<>~≈]? ?[+−-]?\d[\d.,]*(?: ?[^\d.,]+)?")  # such as "3 kg" or "<5"
_ID_NAME = re.compile(
    r"(?i:id|idx|index|level_0|unnamed: 0(\.\d+)?|\.\.\.1|#|n[or°º]\.?|№|row|row[ ._]?names?|obs)"
    r"|(?i:id[ _-].+|.+[ _.-](id|no\.?|nr\.?))|.*[a-z]I[dD]"
)
# These name an ID only over more than two values, since a column "student" of 0 and 1 is a feature.
_MEMBER_NAME = re.compile(
    r"(case|code|customer|participant|patient|person|record|respondent|row|sample|serial|student|subject)"
    r"([ ._-]?(code|id|no|nr|num|number|#))*",
    re.IGNORECASE,
)
SMALLEST_SERIAL = 10_000


@dataclass(eq=False, repr=False)
class Column:
    """Its cells stand at a `place` in the rows of a file, or else are `values` in memory."""

    name: str
    row_numbers: NDArray[Any]  # as the user's editor or spreadsheet shows them
    source: Rows | NDArray[Any] | Sequence[object]
    place: int = 0
    is_unnamed: bool = False
    is_index: bool = False  # pandas and R leave the name above theirs empty
    role: str = ""  # in the lab's own export
    # What `read_numbers` gave, under each choice of decimal mark.
    as_numbers: dict[str | None, tuple[NDArray[np.float64], list[str]]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.row_numbers)

    def cells(self, at: slice = EVERY_ROW) -> list[str]:
        if isinstance(self.source, Rows):
            return self.source[at].column(self.place).split("\n")
        return [as_cell(value) for value in self.source[at]]

    def coded(self) -> tuple[list[str], NDArray[Any]]:
        """The different cells, and each row's place among them."""
        if isinstance(self.source, np.ndarray):
            values, codes = np.unique(self.source, return_inverse=True)
            return [as_cell(value) for value in values], codes
        cells = self.cells()
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        return list(places), np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))

    cached_codes = cached_property(coded)

    def mapped(self, values: Mapping[Key, float]) -> NDArray[np.float64]:
        """For each row, the value that is given for its class, or NaN."""
        cells, codes = self.cached_codes
        return np.array([values.get(class_key(cell), np.nan) for cell in cells], float)[codes]

    @cached_property
    def spaced(self) -> list[str]:
        """Evenly spaced cells, empty ones included, from the same rows in every column."""
        return self.cells(slice(None, None, len(self) // SAMPLE_CELLS + 1))

    @cached_property
    def sample(self) -> list[str]:
        """Enough filled cells to tell what the column holds."""
        missing = set(filter(is_missing, set(self.spaced)))
        filled = [cell for cell in self.spaced if cell not in missing]
        if len(self) < SAMPLE_CELLS or (len(set(filled)) > 1 and 2 * len(filled) > len(self.spaced)):
            return filled
        cells, codes = self.coded()
        kept = np.flatnonzero([not is_missing(cell) for cell in cells])
        kept = codes[np.isin(codes, kept)] if len(kept) < SAMPLE_CELLS else kept
        return [cells[code] for code in kept[:: len(kept) // SAMPLE_CELLS + 1]]

    @cached_property
    def classes(self) -> dict[Key, str]:
        """Its different values, in order. It stops at one more than MAX_KINDS."""
        sampled = classes_in(self.sample, MAX_KINDS + 1)
        return sampled if len(sampled) > MAX_KINDS else classes_in(self.coded()[0], MAX_KINDS + 1)

    @cached_property
    def is_numeric(self) -> bool:
        """A stray word among numbers is a typing error. Many words make them codes, as in 1, 2, 3+."""
        values = set(self.sample)
        words = {cell for cell in values if not is_number(cell)}
        has_many_words = sum(cell in words for cell in self.sample) >= max(2, len(self.sample) / 10)
        are_codes = has_many_words and (len(words) > 1 or len(values) <= MAX_CLASSES)
        is_mostly = mostly_numbers(self.sample) if words else bool(values)
        return is_mostly and not (are_codes and all(map(_is_whole, values - words)))

    @cached_property
    def holds(self) -> str:
        if self.role:
            return NUMBERS if self.is_numeric else TEXT
        if self.is_numeric:
            is_id = self._has_id_name and all(map(_is_whole, self.sample))
            return REMARKS if self.is_unnamed and self.is_side_note else ID if is_id else NUMBERS
        count = len(self.classes)
        if not count or self.is_side_note or _REMARKS_NAME.fullmatch(self.name):
            return REMARKS if count else GAPS
        if 2 * count > len(self) and any(_WITH_UNIT.fullmatch(cell) for cell in self.sample):
            return UNITS if 2 * sum(map(is_number, self.sample)) <= len(self.sample) else TEXT
        is_varied = count == len(self.sample) > 3 or (count > MAX_CLASSES and 2 * count > len(self))
        if is_varied or count > MAX_KINDS:
            return TEXT
        is_sparse = 2 * sum(class_key(cell) in self.classes for cell in self.spaced) < len(self.spaced)
        return GAPS if is_sparse and count > 2 else WORDS

    @property
    def has_kinds(self) -> bool:
        """Whether it is categorical with three values or more, and so is one-hot encoded as an input."""
        return not self.is_numeric and self.holds != UNITS and len(self.classes) > 2

    @property
    def is_constant(self) -> bool:
        return len(set(self.sample)) == 1 == len(self.classes) and UNCALCULATED not in self.sample

    @property
    def has_label_name(self) -> bool:
        return folded(self.name) in ("label", "class", "target") or (self.name == "y" and not self.is_numeric)

    @cached_property
    def is_side_note(self) -> bool:
        """A few cells beside the table, each different, such as a remark or a mean."""
        if all(self.spaced) or self.has_label_name:
            return False
        filled = list(filter(None, self.cells()))
        return 2 * len(filled) <= len(self) and len(set(filled)) == len(filled)

    @property
    def _has_id_name(self) -> bool:
        name = self.name[:100]
        names_members = _MEMBER_NAME.fullmatch(name) and len(set(self.sample)) > 2
        return bool(self.is_index or _ID_NAME.fullmatch(name) or names_members)

    @cached_property
    def looks_like_id(self) -> bool:
        """Whether its values alone look like IDs. A column with a name needs stronger evidence."""
        if self.role or len(self.sample) < 2 or not all(map(_is_whole, self.sample)):
            return False
        numbers = np.array([class_key(cell) for cell in self.cells() if _is_whole(cell)])
        steps, middle = np.diff(numbers), np.sort(numbers)[len(numbers) // 2]
        is_padded = any(cell.isdecimal() and cell != "0" and cell[0] == "0" for cell in self.sample)
        # Prices and salaries are as long as serial numbers, but round, or far apart.
        is_serial = middle >= SMALLEST_SERIAL and np.mean(numbers % 10 == 0) <= 0.5
        is_narrow = np.ptp(numbers) < middle / 10
        counts_up = np.sum(steps == 1) >= 0.8 * len(steps)
        rises = steps.min() >= 0 and numbers[0] in (0, 1) and np.count_nonzero(steps) >= 2
        is_id = is_serial or rises if self.is_unnamed else is_serial and is_narrow
        return bool(is_padded or counts_up or is_id)


def _is_whole(cell: str) -> bool:
    """Even if an export wrote it as 3.0."""
    key = class_key(cell)
    return isinstance(key, float) and key.is_integer()
