"""Changes of coordinates that keep raw units and far-off origins from spoiling floating-point solvers."""

import math

import numpy as np
from numpy.typing import NDArray

from .decimals import as_whole_numbers

# A column is redundant when the others reproduce it to this share of its size.
REDUNDANT = 1e-11
# A sample with this many rows for each weight is a good first guess at a large table.
SAMPLE_ROWS = 50


def centred(X: NDArray) -> tuple[NDArray, NDArray]:
    """Return X less its columns' medians, and those medians. Subtracting decimals loses no digits."""
    whole, unit = as_whole_numbers(X)
    middle_rows = np.argsort(X, axis=0)[len(X) // 2]
    medians = whole[middle_rows, np.arange(X.shape[1])]
    return ((whole - medians) / unit).astype(float), (medians / unit).astype(float)


def column_sizes(columns: NDArray) -> NDArray:
    """The largest magnitude in each column, or 1 for a column of zeros, so that dividing by it is safe."""
    sizes = np.abs(columns).max(axis=0)
    return np.where(sizes > 0, sizes, 1)


def whitened(columns: NDArray) -> NDArray:
    """Uncorrelated columns of mean square 1 that can give the same scores as `columns`, none redundant."""
    basis, strengths, _ = np.linalg.svd(columns / column_sizes(columns), full_matrices=False)
    return basis[:, strengths > REDUNDANT * strengths.max(initial=0)] * math.sqrt(len(columns))


def independent_columns(columns: NDArray) -> list[int]:
    """Indices of columns that span all the rest, chosen by Gram–Schmidt with pivoting."""
    unexplained, kept = columns.copy(), []
    least = REDUNDANT * np.linalg.norm(columns, axis=0).max()
    while (lengths := np.linalg.norm(unexplained, axis=0)).max() > least:
        kept.append(int(lengths.argmax()))
        direction = unexplained[:, kept[-1]] / lengths.max()
        unexplained -= np.outer(direction, direction @ unexplained)
    return kept
