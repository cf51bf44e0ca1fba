"""Labelled points from three columns of a table."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..dataset import MAX_POINTS, DataError, Dataset
from .columns import choose_columns
from .coordinates import read_numbers
from .labels import OUTSIDE_PAIR, assign_classes
from .table import Table
from .wording import counted, named_rows, quoted


@dataclass(frozen=True)
class Reading:
    """The points, the choices that gave them, and sentences that tell the user what was done."""

    dataset: Dataset
    x1: str
    x2: str
    label: str
    positive: str
    notes: list[str]


def choose_points(
    table: Table,
    *,
    x1: str | None = None,
    x2: str | None = None,
    label: str | None = None,
    positive: str | None = None,
    negative: str | None = None,
    seed: int = 0,
) -> Reading:
    """`positive` alone sets that class against the rest. With `negative`, only those two are kept."""
    columns = choose_columns(table, x1, x2, label, positive)
    classes = assign_classes(table.cells[columns.label], table.row_numbers, columns.label, positive, negative)
    first, first_notes = read_numbers(table, columns.x1)
    second, second_notes = read_numbers(table, columns.x2)
    X = np.column_stack([first, second])
    y = np.array(classes.of_row, dtype=np.float64)  # None becomes NaN
    notes = [
        f"Using {quoted(columns.x1)} as x₁, {quoted(columns.x2)} as x₂ and {quoted(columns.label)} as the "
        f"label, with {quoted(classes.names[1])} as class 1 and {quoted(classes.names[0])} as class 0.",
        *table.notes,
        *columns.notes,
        *first_notes,
        *second_notes,
    ]

    outside = y == OUTSIDE_PAIR
    incomplete = ~outside & (np.isnan(y) | np.isnan(X).any(axis=1))
    if outside.any():
        notes.append(f"Left out {counted(int(outside.sum()), 'row')} of other classes.")
    if incomplete.any():
        rows = [table.row_numbers[at] for at in np.flatnonzero(incomplete)]
        notes.append(f"Left out {counted(len(rows), 'row')} with a missing value ({named_rows(rows)}).")
    usable = ~outside & ~incomplete
    X, y = X[usable], y[usable].astype(np.int64)
    for code, name in enumerate(classes.names):
        if code not in y:
            raise DataError(
                f"No row of the class {quoted(name)} has values in both "
                f"{quoted(columns.x1)} and {quoted(columns.x2)}."
            )

    if len(y) > MAX_POINTS:
        notes.append(
            f"Took a random sample of {MAX_POINTS:,} of the {len(y):,} usable rows (seed {seed}), "
            "with the same share of each class."
        )
        kept = _sample_keeping_shares(y, seed)
        X, y = X[kept], y[kept]
    dataset = Dataset(X, y, (columns.x1, columns.x2), classes.names)
    return Reading(dataset, columns.x1, columns.x2, columns.label, classes.names[1], notes)


def _sample_keeping_shares(y: NDArray[np.int64], seed: int) -> NDArray[np.intp]:
    """The positions of MAX_POINTS rows, in the file's order. A rare class keeps at least one."""
    random = np.random.default_rng(seed)
    ones = min(max(round(MAX_POINTS * float(y.mean())), 1), MAX_POINTS - 1)
    picks = [
        random.choice(np.flatnonzero(y == code), size, replace=False)
        for code, size in enumerate([MAX_POINTS - ones, ones])
    ]
    return np.sort(np.concatenate(picks))
