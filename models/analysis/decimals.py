"""Coordinates as pencil and paper read them.

The float 0.1 is not one tenth, so in floats (0.1, 0.3), (0.2, 0.6) and (0.3, 0.9) are not collinear. Here
each float stands for the shortest decimal that prints it, and all are multiplied by one number that makes
them whole. Python's integers never round, so everything computed from them is exact.
"""

import math
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray

# Two decimals of up to this many digits never share a float.
SAFE_DIGITS = 15


def as_whole_numbers(X: NDArray) -> tuple[NDArray, int]:
    """Return `whole`, an array of Python integers, and `unit`, such that X reads as whole / unit."""
    X = np.asarray(X, dtype=float)
    largest = float(np.abs(X).max(initial=0))
    for places in range(SAFE_DIGITS + 1):  # short decimals need no printing
        unit = 10**places
        if largest * unit >= 10**SAFE_DIGITS:
            break
        rounded = np.rint(X * unit)
        if np.array_equal(rounded / unit, X):
            return rounded.astype(np.int64).astype(object), unit

    ratios = [Decimal(repr(value)).as_integer_ratio() for value in X.ravel().tolist()]
    unit = math.lcm(*{denominator for _, denominator in ratios})
    whole = [numerator * (unit // denominator) for numerator, denominator in ratios]
    return np.array(whole, dtype=object).reshape(X.shape), unit


def with_constant(whole: NDArray, constant: int) -> NDArray:
    """Append one column that holds `constant`: the input that the bias multiplies."""
    return np.column_stack([whole, np.full(len(whole), constant, dtype=object)])


def signed_by_class(points: NDArray, y: NDArray) -> NDArray:
    """Negate the points of class 0, so that w gets a point right exactly when w·point > 0."""
    return np.where(np.asarray(y)[:, None] == 1, points, -points)
