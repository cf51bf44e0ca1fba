"""The nearest point of a cone or of a convex hull, in exact arithmetic.

Separability, the maximum margin and the mistake bound are all this one problem. The method is Lawson and
Hanson's non-negative least squares. SciPy has it in floats, which cannot tell hulls that touch from hulls
that nearly do; here it runs on the integers of `decimals.py`. It holds no more vectors at a time than there
are dimensions, so the exact part stays small however many points there are.
"""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

# Given a direction, returns the vector of some set that reaches furthest along it.
Furthest = Callable[[NDArray], NDArray]


class PointSet:
    """Whole-number points that can be asked, quickly and exactly, which of them lead in a direction."""

    def __init__(self, points: NDArray) -> None:
        self.points = points
        offsets = points - points[0]
        self._spans = np.abs(offsets).max(axis=0)
        self._rounded = (offsets / np.maximum(self._spans, 1)).astype(float)

    def contenders(self, direction: NDArray) -> NDArray:
        """The indices of the points that floats cannot rule out as the furthest."""
        stretched = direction * self._spans
        reach = self._rounded @ (stretched / max(np.abs(stretched).max(), 1)).astype(float)
        # Every factor is at most 1 in size, so rounding errs by far less than this allowance.
        return np.flatnonzero(reach >= reach.max() - 1e-12)

    def furthest(self, direction: NDArray) -> NDArray:
        """A point with the largest point·direction."""
        contenders = self.points[self.contenders(direction)]
        return contenders[np.argmax(contenders @ direction)]


def nearest_in_cone(target: NDArray, furthest: Furthest) -> tuple[NDArray, NDArray, NDArray]:
    """Find the sum of non-negative multiples of a set's vectors that comes nearest to `target`.

    Returns the vectors used, their multiples as fractions, and a whole-number vector that points from that
    sum to the target. The last is zero exactly when the target lies in the cone.
    """
    vectors = np.empty((0, len(target)), dtype=object)
    amounts = np.empty(0, dtype=object)
    shortfall = target
    while shortfall.any():
        newcomer = furthest(shortfall)
        if newcomer @ shortfall <= 0:  # no vector leads any closer
            break
        vectors, amounts = np.vstack([vectors, newcomer]), np.append(amounts, 0)
        while True:
            numerators, denominator = _least_squares(vectors, target)
            wanted = numerators * Fraction(1, denominator)
            if (wanted > 0).all():
                break
            # Move toward the wanted amounts until one reaches zero, and let that vector go.
            share = min(old / (old - new) for old, new in zip(amounts, wanted, strict=True) if new <= 0)
            amounts = amounts + share * (wanted - amounts)
            vectors, amounts = vectors[amounts > 0], amounts[amounts > 0]
        amounts = wanted
        shortfall = denominator * target - numerators @ vectors
    return vectors, amounts, shortfall


def nearest_to_origin(dimensions: int, furthest: Furthest) -> tuple[NDArray, NDArray]:
    """Find the point of a set's convex hull nearest the origin, as vertices and shares that sum to 1.

    With a 1 appended to every vector, the hull is a slice of their cone. The cone's nearest point to
    (0, ..., 0, 1) lies on the ray through the point sought.
    """
    one = np.ones(1, dtype=object)
    target = np.append(np.zeros(dimensions, dtype=object), one)
    vectors, amounts, _ = nearest_in_cone(target, lambda direction: np.append(furthest(direction[:-1]), one))
    return vectors[:, :-1], amounts / amounts.sum()


def closest_pair(first: NDArray, second: NDArray) -> tuple[NDArray, NDArray]:
    """A point in each set's convex hull, as fractions, with the least distance between the two.

    The differences (second − first) have a convex hull of their own, whose nearest point to the origin is
    the gap. The furthest difference in any direction comes from one extreme point of each set.
    """
    first_set, second_set = PointSet(first), PointSet(second)
    start_of: dict[tuple, NDArray] = {}

    def furthest_difference(direction: NDArray) -> NDArray:
        start = first_set.furthest(-direction)
        difference = second_set.furthest(direction) - start
        start_of[tuple(difference)] = start
        return difference

    differences, shares = nearest_to_origin(first.shape[1], furthest_difference)
    start = shares @ np.array([start_of[tuple(difference)] for difference in differences])
    return start, start + shares @ differences


def _least_squares(vectors: NDArray, target: NDArray) -> tuple[NDArray, int]:
    """The multiples of independent vectors that best match the target: numerators, and their denominator.

    Solves the normal equations by Bareiss's elimination, in which every division comes out whole.
    """
    system = np.column_stack([vectors @ vectors.T, vectors @ target])
    previous_pivot = 1
    for k in range(len(vectors)):
        row = system[k]
        system = (system * row[k] - np.outer(system[:, k], row)) // previous_pivot
        system[k] = row
        previous_pivot = row[k]
    return system[:, -1], previous_pivot
