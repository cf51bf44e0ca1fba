"""The fewest mistakes of any line in the plane, by turning a line about each point.

Any line can slide toward its class 1 side, at no cost, until it meets a point of class 1 (or has none left
on that side). So it is enough to try the lines through each such pivot, counting the pivot as right. As a
line turns, its count changes only when it passes another point, so one sort by angle gives every count.
That is n² log n in all. Floats do the sorting, and exact slopes settle the orders that floats leave open.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .decimals import as_whole_numbers
from .steps import Steps

# How many equally good splits to offer, for the caller to choose the one that looks best.
CHOICES = 12


@dataclass(frozen=True, eq=False)
class Split:
    """The places where some line says 1, and its gain: how many fewer mistakes than always saying 0."""

    gain: int
    says_one: NDArray[np.bool_]


def best_splits(places: NDArray, surplus: NDArray) -> Steps[tuple[int, list[NDArray[np.bool_]]]]:
    """Return the greatest gain of any line, and where a few of the best lines say 1.

    `places` holds distinct points in `np.unique`'s order, and `surplus` how many more 1s than 0s each has.
    The best lines that floats can surely tell apart from the points are always among those offered.
    """
    if np.count_nonzero(surplus > 0) > np.count_nonzero(surplus < 0):  # fewer pivots with the classes swapped
        gain, splits = yield from best_splits(places, -surplus)
        return gain + int(surplus.sum()), [~says_one for says_one in splits]

    sweep = _Sweep(places, surplus)
    ceilings, clear = {}, []
    for pivot in np.flatnonzero(surplus > 0).tolist():
        order, gaps = sweep.order_by_angle(pivot)
        ceilings[pivot] = sweep.ceiling(pivot, order, gaps)
        clear = _leaders([*clear, *sweep.splits(pivot, order, gaps)])
        yield

    best = clear
    for pivot in sorted(ceilings, key=ceilings.__getitem__, reverse=True):
        if best and ceilings[pivot] <= best[0].gain:
            break
        best = _leaders([*best, *sweep.splits(pivot, *sweep.order_by_exact_slope(pivot))])
        yield
    offered = dict.fromkeys(best + clear)
    return max(best[0].gain, 0) if best else 0, [split.says_one for split in offered]


def _leaders(splits: list[Split]) -> list[Split]:
    """The first few different splits that share the greatest gain."""
    top = max((split.gain for split in splits), default=0)
    return list({split.says_one.tobytes(): split for split in splits if split.gain == top}.values())[:CHOICES]


class _Sweep:
    """A line through a pivot turns anticlockwise through half a turn, from just past the vertical.

    At first the places listed after the pivot are above it. Each place changes side once. An `order` lists
    the other places as they are passed, and its `gaps` are the positions after which the line can stop.
    """

    def __init__(self, places: NDArray, surplus: NDArray) -> None:
        self.surplus = surplus
        self.indices = np.arange(len(places))
        whole, _ = as_whole_numbers(places)
        self.whole = whole - whole.min(axis=0)
        self.spans = np.maximum(self.whole.max(axis=0), 1)
        self.across, self.up = np.ascontiguousarray((self.whole / self.spans).astype(float).T)

    def order_by_angle(self, pivot: int) -> tuple[NDArray, NDArray]:
        """Sort in floats, leaving no gap between angles so close that rounding may have swapped them."""
        others = np.delete(self.indices, pivot)
        run = np.abs(self.across[others] - self.across[pivot])
        rise = (self.up[others] - self.up[pivot]) * np.sign(others - pivot)
        angles = np.arctan2(rise, run)
        ranking = np.argsort(angles)
        steps = np.diff(angles[ranking], append=angles.min() + np.pi)
        # Coordinates in the unit square err by 1e-16, and an angle by that over the distance to the pivot.
        shortest = np.maximum(run, np.abs(rise)).min()
        return others[ranking], np.flatnonzero(steps * shortest > 1e-14)

    def order_by_exact_slope(self, pivot: int) -> tuple[NDArray, NDArray]:
        """Sort exactly, leaving no gap between places that are in line with the pivot."""
        others = np.delete(self.indices, pivot)
        run, rise = (self.whole[others] - self.whole[pivot]).T
        # Unequal slopes differ by at least 1 / span², so at this magnification they round apart.
        zoom = self.spans[0] ** 2
        vertical = run == 0
        slopes = rise * zoom // np.where(vertical, 1, run)
        slopes[vertical] = self.spans[1] * zoom + 1
        ranking = np.argsort(slopes, kind="stable")
        slopes = slopes[ranking]
        return others[ranking], np.flatnonzero(np.append(slopes[1:] != slopes[:-1], True))

    def splits(self, pivot: int, order: NDArray, gaps: NDArray) -> Iterator[Split]:
        """The best stop for a line that says 1 above itself, and the best for one that says 1 below."""
        if len(gaps) == 0:
            return
        surplus_above = np.cumsum(self._changes(pivot, order))[gaps]
        for says_one_above, stop in ((True, surplus_above.argmax()), (False, surplus_above.argmin())):
            above = self.indices > pivot
            above[order[: gaps[stop] + 1]] ^= True
            says_one = above == says_one_above
            says_one[pivot] = True
            yield Split(int(self.surplus @ says_one), says_one)

    def ceiling(self, pivot: int, order: NDArray, gaps: NDArray) -> int:
        """A gain that no line through the pivot exceeds: between gaps, let the helpful places come first."""
        changes = self._changes(pivot, order)
        bounds = np.concatenate([[0], gaps + 1, [len(order)]])
        rises = np.append(0, np.cumsum(np.maximum(changes, 0)))[bounds]
        falls = np.append(0, np.cumsum(np.minimum(changes, 0)))[bounds]
        start = self.surplus[pivot + 1 :].sum()
        most_above = start + (rises[1:] + falls[:-1]).max()
        least_above = start + (rises[:-1] + falls[1:]).min()
        return int(max(most_above + self.surplus[pivot], self.surplus.sum() - least_above))

    def _changes(self, pivot: int, order: NDArray) -> NDArray:
        """What passing each place adds to the surplus above the line."""
        return self.surplus[order] * np.sign(pivot - order)
