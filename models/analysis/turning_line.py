"""The fewest mistakes of any line in the plane, by turning a line about each point.

Any line can slide toward its class 1 side, at no cost, until it meets a point of class 1 (or has none left
on that side). So it is enough to try the lines through each such pivot, counting the pivot as right. As a
line turns, its count changes only when it passes another point, so one sort by slope gives every count.
That is n² log n in all. The slopes are compared as integers, so points that are in line are known to be.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from .decimals import as_whole_numbers
from .steps import Steps

# How many equally good splits to offer, for the caller to choose the one that looks best.
CHOICES = 12
# Up to this span, the scaled slopes fit in 64 bits. NumPy sorts those much faster than Python's integers.
SMALL_SPAN = 2**20


def best_splits(places: NDArray, surplus: NDArray) -> Steps[tuple[int, list[NDArray[np.bool_]]]]:
    """Return the most mistakes that a line saves over always saying 0, and where a few such lines say 1.

    `places` holds distinct points in `np.unique`'s order, and `surplus` how many more 1s than 0s each has.
    """
    if np.count_nonzero(surplus > 0) > np.count_nonzero(surplus < 0):  # fewer pivots with the classes swapped
        gain, splits = yield from best_splits(places, -surplus)
        return gain + int(surplus.sum()), [~says_one for says_one in splits]

    whole, _ = as_whole_numbers(places)
    whole -= whole.min(axis=0)
    span = whole.max()
    whole = whole.astype(np.int64) if span <= SMALL_SPAN else whole
    best_gain, best = 0, {}
    for pivot in np.flatnonzero(surplus > 0).tolist():
        for says_one in _splits_through(pivot, whole, span, surplus):
            if (gain := int(surplus @ says_one)) > best_gain:
                best_gain, best = gain, {}
            if gain == best_gain and len(best) < CHOICES:
                best[says_one.tobytes()] = says_one
        yield
    return best_gain, list(best.values())


def _splits_through(pivot: int, whole: NDArray, span: int, surplus: NDArray) -> Iterator[NDArray[np.bool_]]:
    """Yield the best line through the pivot that says 1 above itself, and the best that says 1 below.

    The line turns anticlockwise through half a turn, from just past the vertical. At first, the places
    listed after the pivot are above it. Each place then changes side once.
    """
    indices = np.arange(len(whole))
    others = np.delete(indices, pivot)
    run, rise = (whole[others] - whole[pivot]).T
    # Unequal slopes differ by at least 1 / span², so at this scale they round to different integers.
    slopes = rise * span**2 // np.where(run == 0, 1, run)
    slopes[run == 0] = span**3 + 1
    ranking = np.argsort(slopes)
    passed, slopes = others[ranking], slopes[ranking]

    # The line cannot stop between two places that have the same slope.
    stops = np.flatnonzero(np.append(slopes[1:] != slopes[:-1], True))
    surplus_above = np.cumsum(surplus[passed] * np.sign(pivot - passed))[stops]
    for says_one_above, best in ((True, surplus_above.argmax()), (False, surplus_above.argmin())):
        above = indices > pivot
        above[passed[: stops[best] + 1]] ^= True
        says_one = above == says_one_above
        says_one[pivot] = True
        yield says_one
