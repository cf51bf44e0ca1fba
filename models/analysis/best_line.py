"""The best that any line can do: the fewest mistakes, and a line that makes no more."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import weighted_sum
from .line import Line
from .margins import max_margin
from .origin import best_in_plane, line_through_origin, right_at_tie, with_origin
from .search import good_splits
from .steps import Steps, finished
from .turning_line import best_splits

# In the plane, the most distinct points for which every line is tried.
EXACT_LIMIT = 2000


@dataclass(frozen=True, eq=False)
class BestLine:
    """A line, its mistakes, and whether it is proved that none makes fewer."""

    mistakes: int
    line: Line
    exact: bool


def fewest_mistakes(X: NDArray, y: NDArray, bias: float | None = None, tie: str = "zero") -> BestLine:
    """Find which points the best line gets right, and draw the widest-margin line of those.

    Exact in one dimension, in two up to `EXACT_LIMIT` distinct points, and wherever the line found makes
    only mistakes that no line could avoid. Otherwise it is an estimate. It is an estimate too when the
    points differ only in their last digits, so that no line in floats fits between them.

    With a `bias`, only w is free. The line passes through no point unless that is 0, and then `tie` counts.
    """
    return finished(search_for_best_line(X, y, bias, tie))


def search_for_best_line(X: NDArray, y: NDArray, bias: float | None, tie: str) -> Steps[BestLine]:
    if bias is None:
        return (yield from _best_of_all(X, y))
    if bias == 0:
        return (yield from _best_through_origin(X, y, tie))
    # With more copies than there are points, no best line gets the origin wrong.
    best = yield from _best_of_all(*with_origin(X, y, bias, copies=len(y) + 1))
    return BestLine(best.mistakes, Line(best.line.weights * (bias / best.line.bias), bias), best.exact)


def _best_through_origin(X: NDArray, y: NDArray, tie: str) -> Steps[BestLine]:
    if line := line_through_origin(X, y, tie):
        return BestLine(0, line, exact=True)
    on_line, is_origin, used = right_at_tie(y, tie), ~X.any(axis=1), X[:, X.any(axis=0)]
    if used.shape[1] <= 2:
        right = best_in_plane(np.pad(used, [(0, 0), (0, 2 - used.shape[1])]), y, tie)
        lower_bound = np.count_nonzero(~right)
    else:
        found = on_line.copy()
        splits = yield from good_splits(used[~is_origin], 2 * y[~is_origin] - 1, through_origin=True)
        found[~is_origin] = splits[0] == y[~is_origin]
        right = max(found, on_line, key=np.count_nonzero)
        lower_bound = max(1, np.count_nonzero(is_origin & ~on_line))
    line = line_through_origin(X[right], y[right], tie) or Line(np.zeros(X.shape[1]), 0.0)
    z = weighted_sum(X, line.weights, 0.0)
    mistakes = int(np.count_nonzero(np.where(z == 0, ~on_line, (z > 0) != y)))
    return BestLine(mistakes, line, exact=bool(mistakes == lower_bound))


def _best_of_all(X: NDArray, y: NDArray) -> Steps[BestLine]:
    if len(y) == 0:
        return BestLine(0, Line(np.eye(X.shape[1])[0], 0.0), exact=True)
    widest = max_margin(X, y)
    if widest and widest.line.is_clear_of(X) and not _mistakes(widest.line, X, y):
        return BestLine(0, widest.line, exact=True)

    places, place_of = np.unique(X, axis=0, return_inverse=True)
    ones = np.bincount(place_of[y == 1], minlength=len(places))
    zeros = np.bincount(place_of[y == 0], minlength=len(places))
    greatest_gain, splits = yield from _promising_splits(places, ones - zeros)
    if greatest_gain is not None:
        lower_bound = int(ones.sum()) - greatest_gain
    else:  # A point with both labels costs its smaller count, and inseparable classes cost at least one.
        lower_bound = max(int(np.minimum(ones, zeros).sum()), 0 if widest else 1)

    best = int(min(zeros.sum(), ones.sum())), _line_beside(X, says_one=ones.sum() > zeros.sum())
    best = yield from _best_line_among(X, y, [split[place_of] for split in splits], best)
    if greatest_gain is not None and best[0] > lower_bound:  # The best line does not fit in floats.
        splits = yield from good_splits(places, ones - zeros)
        best = yield from _best_line_among(X, y, [split[place_of] for split in splits], best)
    return BestLine(*best, exact=best[0] == lower_bound)


def _best_line_among(
    X: NDArray, y: NDArray, splits: list[NDArray], best: tuple[int, Line]
) -> Steps[tuple[int, Line]]:
    """Draw a line for each split. Keep the fewest mistakes, `best` included, and then the widest margin."""
    best_margin = 0.0
    for says_one in splits:
        yield
        right = says_one == y
        if np.count_nonzero(~right) > best[0] or not (widest := max_margin(X[right], y[right])):
            continue
        mistakes = _mistakes(widest.line, X, y)
        if (mistakes, -widest.margin) < (best[0], -best_margin) and widest.line.is_clear_of(X):
            best, best_margin = (mistakes, widest.line), widest.margin
    return best


def _mistakes(line: Line, X: NDArray, y: NDArray) -> int:
    return int(np.count_nonzero((line.scores(X) > 0) != y))


def _promising_splits(places: NDArray, surplus: NDArray) -> Steps[tuple[int | None, list[NDArray[np.bool_]]]]:
    """The most mistakes that a line saves over always saying 0, if known, and where good lines say 1."""
    if (surplus >= 0).all() or (surplus <= 0).all():
        return int(np.maximum(surplus, 0).sum()), []
    varying = places[:, (places != places[0]).any(axis=0)]
    if varying.shape[1] == 1:
        return _best_cuts(varying[:, 0], surplus)
    if varying.shape[1] == 2 and len(places) <= EXACT_LIMIT:
        return (yield from best_splits(varying, surplus))
    return None, (yield from good_splits(varying, surplus))


def _best_cuts(values: NDArray, surplus: NDArray) -> tuple[int, list[NDArray[np.bool_]]]:
    """On one sorted axis, try a cut after every value, facing either way."""
    gain_below = np.cumsum(surplus)
    gain_above = surplus.sum() - gain_below
    gaps = np.diff(values, append=values[-1])
    splits = [
        values <= values[np.lexsort((gaps, gain_below))[-1]],
        values > values[np.lexsort((gaps, gain_above))[-1]],
    ]
    return int(max(gain_below.max(), gain_above.max())), splits


def _line_beside(X: NDArray, *, says_one: bool) -> Line:
    """A line a little beyond the points, that gives them all the same class and can still be drawn."""
    axis = int(np.ptp(X, axis=0).argmax())
    values = X[:, axis]
    clearance = max(np.ptp(values) / 20 or 0.5, 16 * np.spacing(np.abs(values).max()))
    weights = np.zeros(X.shape[1])
    weights[axis] = -1 if says_one else 1
    return Line(weights, float(-weights[axis] * (values.max() + clearance)))
