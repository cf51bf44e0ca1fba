"""The evidence for or against a separating line in the plane: two convex hulls, apart or overlapping.

The hulls are built on exact numbers. SciPy's Qhull works in floats, and refuses collinear points.
"""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .decimals import as_whole_numbers
from .nearest import closest_pair

Point = tuple[int | Fraction, int | Fraction]


@dataclass(frozen=True, eq=False)
class HullEvidence:
    """Each class's hull, and either the gap between them or a place in both; neither if a class is missing.

    `hulls` holds class 0's vertices and then class 1's, anticlockwise, each of shape (k, 2) with k from 0.
    `gap` is (2, 2): the nearest point on hull 0, then that on hull 1. `shared` is (2,).
    """

    hulls: tuple[NDArray[np.float64], NDArray[np.float64]]
    gap: NDArray[np.float64] | None = None
    shared: NDArray[np.float64] | None = None


def hull_evidence(X: NDArray, y: NDArray) -> HullEvidence:
    """A line separates the classes exactly when their hulls do not meet: show which is the case."""
    if X.shape[1] != 2:
        raise ValueError(f"Hulls are drawn for points with 2 coordinates, and these have {X.shape[1]}.")
    whole, unit = as_whole_numbers(X)

    def rounded(points: list) -> NDArray[np.float64]:
        return (np.array(points, dtype=object).reshape(-1, 2) / unit).astype(float)

    classes = whole[y == 0], whole[y == 1]
    first, second = map(_convex_hull, classes)
    hulls = rounded(first), rounded(second)
    if not first or not second:
        return HullEvidence(hulls)
    start, end = closest_pair(np.array(first, dtype=object), np.array(second, dtype=object))
    if (start != end).any():
        return HullEvidence(hulls, gap=rounded([start, end]))
    # `start` is in both hulls, but often at an edge. The place midway between the classes is easier to see.
    mean_0, mean_1 = (points.sum(axis=0) * Fraction(1, len(points)) for points in classes)
    middle = (mean_0 + mean_1) / 2
    is_shared = _is_inside(first, middle) and _is_inside(second, middle)
    return HullEvidence(hulls, shared=rounded([middle if is_shared else start])[0])


def _leftness(start: Point, end: Point, point: Point) -> int | Fraction:
    """Positive where the point is left of the way from start to end, and zero where it is in line."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def _convex_hull(points: NDArray) -> list[Point]:
    """Andrew's monotone chain: walk left to right and back, keeping only the left turns."""
    ordered: list[Point] = sorted({(first, second) for first, second in points.tolist()})
    if len(ordered) <= 2:
        return ordered
    hull: list[Point] = []
    for walk in (ordered, ordered[::-1]):
        chain: list[Point] = []
        for point in walk:
            while len(chain) >= 2 and _leftness(chain[-2], chain[-1], point) <= 0:
                chain.pop()
            chain.append(point)
        hull += chain[:-1]
    return hull


def _is_inside(hull: list[Point], point: Point) -> bool:
    return all(_leftness(start, end, point) > 0 for start, end in pairwise([*hull, hull[0]]))
