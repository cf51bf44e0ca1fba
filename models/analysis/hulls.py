"""The evidence for or against a separating line in the plane: two convex hulls, apart or overlapping.

The hulls are built on exact numbers. SciPy's Qhull works in floats, and refuses collinear points.
"""

from collections import deque
from dataclasses import dataclass
from fractions import Fraction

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

    first, second = _convex_hull(whole[y == 0]), _convex_hull(whole[y == 1])
    hulls = rounded(first), rounded(second)
    if not first or not second:
        return HullEvidence(hulls)
    start, end = closest_pair(np.array(first, dtype=object), np.array(second, dtype=object))
    if (start != end).any():
        return HullEvidence(hulls, gap=rounded([start, end]))
    return HullEvidence(hulls, shared=rounded([_centre(_overlap(first, second))])[0])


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


def _overlap(first: list[Point], second: list[Point]) -> list[Point]:
    """The corners of the overlap of two hulls that meet: one hull, trimmed along each edge of the other."""
    smaller, larger = sorted((first, second), key=len)
    if len(smaller) == 1:
        return smaller
    if len(larger) == 2 and all(_leftness(larger[0], larger[1], end) == 0 for end in smaller):
        return sorted(smaller + larger)[1:3]  # two segments of one line share the part between the inner ends
    corners = deque(smaller)
    for start, end in zip(larger, larger[1:] + larger[:1], strict=True):
        _trim(corners, start, end)
    return list(corners)


def _trim(corners: deque[Point], start: Point, end: Point) -> None:
    """Cut away the part of a convex polygon that lies right of the way from start to end.

    The polygon stays turned toward the last cut, so trimming along a whole hull goes round it only once.
    """

    def depth(index: int) -> int | Fraction:
        return _leftness(start, end, corners[index % len(corners)])

    def crossing(outside: Point, inside: Point) -> Point:
        below, above = _leftness(start, end, outside), _leftness(start, end, inside)
        share = Fraction(below, below - above)
        return outside[0] + share * (inside[0] - outside[0]), outside[1] + share * (inside[1] - outside[1])

    for step in (1, -1):  # turn the outermost corner to the front
        while depth(step) < depth(0):
            corners.rotate(-step)
    if depth(0) >= 0:
        return
    front = back = corners.popleft()
    while depth(0) < 0:
        front = corners.popleft()
    while depth(-1) < 0:
        back = corners.pop()
    for corner in (crossing(back, corners[-1]), crossing(front, corners[0])):
        if corner not in (corners[0], corners[-1]):
            corners.append(corner)


def _centre(corners: list[Point]) -> NDArray:
    """The centre of mass of a convex polygon, a segment or a point."""
    exact = np.array(corners, dtype=object)
    if len(corners) <= 3:
        return exact.sum(axis=0) * Fraction(1, len(corners))
    # Weigh a fan of triangles. Floats will do for that, as shares of the polygon's own size.
    areas = np.array([_leftness(corners[0], *corners[k : k + 2]) for k in range(1, len(corners) - 1)], object)
    spokes = exact[1:] - exact[0]
    spans = np.abs(spokes).max(axis=0)
    centres = ((spokes[:-1] + spokes[1:]) / (3 * spans)).astype(float)
    centre = np.average(centres, axis=0, weights=(areas / areas.max()).astype(float))
    return exact[0] + spans * np.array([Fraction(share) for share in centre])
