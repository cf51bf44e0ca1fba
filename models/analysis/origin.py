"""Lines for a neuron whose bias is fixed.

With b at 0, every line passes through the origin. It cannot always avoid passing through a point as
well, so the tie rule counts. With any other b, scaling w gives every line that has the origin on b's
side. That is the usual problem with one more point, the origin, which must be right.
"""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ..rules import TIES
from .decimals import as_whole_numbers, signed_by_class
from .line import Line
from .nearest import PointSet, nearest_in_cone, nearest_of_hull


def with_origin(X: NDArray, y: NDArray, bias: float, copies: int = 1) -> tuple[NDArray, NDArray]:
    """The points, and after them the origin, in the class that this bias gives it."""
    return np.vstack([X, np.zeros((copies, X.shape[1]))]), np.append(y, np.full(copies, int(bias > 0)))


def right_at_tie(y: NDArray, tie: str) -> NDArray[np.bool_]:
    return np.take(TIES[tie], y) == y


def line_through_origin(X: NDArray, y: NDArray, tie: str) -> Line | None:
    """One that gets every point right, if there is one. It passes through a point only where it must."""
    counts = X.any(axis=1) | ~right_at_tie(y, tie)
    if not counts.any():
        return Line(np.eye(X.shape[1])[0], 0.0)
    points = signed_by_class(as_whole_numbers(X[counts])[0], y[counts])
    weights = nearest_of_hull(points)
    if not weights.any():
        # With a 1 appended to each point that must be off the line, the residual's opposite is such a w.
        lifted = np.column_stack([points, (~right_at_tie(y[counts], tie)).astype(int).astype(object)])
        target = np.array([0] * X.shape[1] + [1], dtype=object)
        *_, residual = nearest_in_cone(target, PointSet(lifted).furthest)
        if not residual.any():
            return None
        weights = -residual[:-1]
    return Line((weights / (np.abs(weights).max() or 1)).astype(float), 0.0)


def best_in_plane(X: NDArray, y: NDArray, tie: str) -> NDArray[np.bool_]:
    """The points that the best line through the origin gets right. X has two columns.

    Turn the line through half a turn. It can stop on the points of one slope, or between two slopes.
    """
    whole, _ = as_whole_numbers(X)
    slopes = [(False, Fraction(up, across)) if across else (True, 0) for across, up in whole.tolist()]
    rank = {slope: place for place, slope in enumerate(sorted(set(slopes)))}
    turn = np.array([2 * rank[slope] for slope in slopes])  # the odd stops are between slopes
    half = np.where(X[:, 0] != 0, np.sign(X[:, 0]), np.sign(X[:, 1]))
    on_line = right_at_tie(y, tie)

    def tally(counted: NDArray) -> NDArray:
        return np.bincount(turn[counted], minlength=2 * len(rank))

    choices = [on_line]  # w = 0
    for facing in (1, -1):
        wants = facing * half * (2 * y - 1)  # 1 where a point is right until the line passes it; −1, after
        until, after = tally(wants > 0), tally(wants < 0)
        right = until.sum() - until.cumsum() + after.cumsum() - after + tally(on_line & (half != 0))
        stop = int(np.argmax(2 * right + np.arange(len(right)) % 2))
        choices.insert(0, np.where((turn == stop) | (half == 0), on_line, wants * (turn - stop) > 0))
    return max(choices, key=np.count_nonzero)
