"""Sums that come out as they do on paper.

In floats, 0.1 + 0.2 − 0.3 is 5.6e-17. The step function tells that from zero, and the run would then
differ from a student's. So a sum that is tiny beside its own terms counts as exactly zero.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.int64]

# Rounding stays far below this share of a sum's terms, and short decimals stay far above it.
ROUNDING = 1e-11
MANY_SCORES = 500


def paper_sum(a: float, b: float, c: float = 0.0) -> float:
    """a + b + c, and exactly 0 where paper would give 0."""
    total = a + b + c
    return 0.0 if abs(total) < ROUNDING * (abs(a) + abs(b) + abs(c)) else total


def add_all(weights: Floats, nudges: Floats) -> Floats:
    totals = weights + nudges
    totals[abs(totals) < ROUNDING * abs(weights)] = 0.0
    return totals


def running_sums(start: Floats, nudges: Floats) -> Floats:
    """The start, and then the weights after each row of nudges."""
    totals = np.concatenate([start[None], nudges]).cumsum(axis=0)
    sizes = abs(totals)
    totals[sizes < ROUNDING * np.maximum.accumulate(sizes)] = 0.0
    return totals


def weighted_sum(X: Floats, w: Floats, b: Floats | float, minus: float = 0.0) -> Floats:
    """w·x + b − `minus` for each row x of X."""
    z = X @ w + (b - minus)
    z[abs(z) <= ROUNDING * (abs(X) @ abs(w) + abs(b))] = 0.0
    return z


def sigmoid(z: Floats) -> Floats:
    """1 / (1 + e^−z), in forms that cannot overflow. The first is the quicker on many scores."""
    if np.size(z) > MANY_SCORES and z.min() > -700:
        return 1 / (1 + np.exp(-z))
    return np.exp(-np.logaddexp(0.0, -z))


def tidy(value: float) -> float:
    """The value without its rounding error, for printing: 0.30000000000000004 becomes 0.3."""
    return float(f"{value:.12g}") + 0.0


def written(value: float, more_digits: int = 0) -> str:
    """Exactly if it is short, and otherwise marked as rounded."""
    value = tidy(value)
    is_short = float(f"{value:.7g}") == value or (value.is_integer() and abs(value) < 1e10)
    return f"{value:.10g}" if is_short else f"≈{value:.{min(12, 5 + more_digits)}g}"
