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
    """Whole-number points, which can tell quickly and exactly which of them is furthest in a direction."""

    def __init__(self, points: NDArray) -> None:
        self.points = points
        offsets = points - points[0]
        self._spans = np.abs(offsets).max(axis=0)
        self._rounded = (offsets / np.maximum(self._spans, 1)).astype(float)

    def furthest(self, direction: NDArray) -> NDArray:
        """A point with the largest point·direction. Floats rule out most, and integers decide the rest."""
        stretched = direction * self._spans
        reach = self._rounded @ (stretched / max(np.abs(stretched).max(), 1)).astype(float)
        # Every factor is at most 1 in size, so the rounding error is far below this allowance.
        candidates = self.points[reach >= reach.max() - 1e-12]
        return candidates[np.argmax(candidates @ direction)]


def nearest_in_cone(target: NDArray, furthest: Furthest) -> tuple[NDArray, NDArray, NDArray]:
    """Find the sum of non-negative multiples of a set's vectors that comes nearest to `target`.

    Returns the vectors used, their multiples as fractions, and a whole-number vector that points from that
    sum to the target. The last is zero exactly when the target lies in the cone.
    """
    vectors = np.empty((0, len(target)), dtype=object)
    amounts = np.empty(0, dtype=object)
    residual = target
    while residual.any():
        newcomer = furthest(residual)
        if newcomer @ residual <= 0:  # no vector leads any closer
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
        residual = denominator * target - numerators @ vectors
    return vectors, amounts, residual


def closest_pair(first: NDArray, second: NDArray) -> tuple[NDArray, NDArray]:
    """A point in each set's convex hull, as fractions, with the least distance between the two.

    The differences (second − first) have a convex hull of their own, whose nearest point to the origin is
    the gap. With a 1 appended to each difference, that hull is a slice of their cone. The cone's nearest
    point to (0, ..., 0, 1) then lies on the ray through the gap.
    """
    first_set, second_set, one = PointSet(first), PointSet(second), np.ones(1, dtype=object)
    start_of: dict[tuple, NDArray] = {}

    def furthest_difference(direction: NDArray) -> NDArray:
        start = first_set.furthest(-direction[:-1])
        difference = np.append(second_set.furthest(direction[:-1]) - start, one)
        start_of[tuple(difference)] = start
        return difference

    differences, amounts, _ = nearest_in_cone(np.append(0 * first[0], one), furthest_difference)
    shares = amounts / amounts.sum()
    start = shares @ np.array([start_of[tuple(difference)] for difference in differences])
    return start, start + shares @ differences[:, :-1]


def nearest_of_hull(points: NDArray) -> NDArray:
    """The point of their convex hull that is nearest the origin, as fractions."""
    return closest_pair(0 * points[:1], points)[1]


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
