"""From an exact line to one in floats that really makes the mistakes it is said to make.

Nearly always, rounding the line changes nothing. It matters where a margin is as thin as the spacing of
floats: among points far from the origin, or points that differ only in their last digits.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .decimals import as_whole_numbers, with_constant
from .line import Line


def fit_in_floats(line: Line, X: NDArray, y: NDArray, goal: int) -> tuple[int, Line] | None:
    """The mistakes of the best trustworthy stand-in for a line, and that stand-in. Stops at `goal`."""
    best = None
    for version in _stand_ins(line, X, y):
        mistakes = int(np.count_nonzero((version.scores(X) > 0) != y))
        if (best is None or mistakes < best[0]) and _is_trustworthy(version, X):
            best = mistakes, version
            if mistakes <= goal:
                break
    return best


def _stand_ins(line: Line, X: NDArray, y: NDArray) -> Iterator[Line]:
    """The line itself, then lines like it with small whole weights, whose scores round less."""
    yield line
    steepest = np.abs(line.weights).max()
    whole = [np.rint(size * line.weights / steepest) for size in range(1, 7)]
    along_axes = np.diag(np.sign(line.weights))
    for weights in (line.weights, *whole, *along_axes):
        heights, level = np.unique(X @ weights, return_inverse=True)
        cuts = (heights[:-1] + heights[1:]) / 2
        has_room = (heights[:-1] < cuts) & (cuts < heights[1:])
        if has_room.any():
            costs = np.cumsum(np.bincount(level, weights=2 * y - 1))[:-1]
            yield Line(weights, -float(cuts[has_room][costs[has_room].argmin()]))


def _is_trustworthy(line: Line, X: NDArray) -> bool:
    """Whether every point is off the line, on the same side in floats as in exact arithmetic."""
    scores = line.scores(X)
    if not scores.all():
        return False
    doubtful = np.abs(scores) <= 1e-14 * (np.abs(X) @ np.abs(line.weights) + abs(line.bias))
    whole, unit = as_whole_numbers(X[doubtful])
    coefficients, _ = as_whole_numbers(np.append(line.weights, line.bias))
    return np.array_equal(np.sign(with_constant(whole, unit) @ coefficients), np.sign(scores[doubtful]))
