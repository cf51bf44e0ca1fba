"""The widest-margin line, and the perceptron's mistake bound. Both are solved exactly, then rounded."""

import math
import sys
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from .decimals import as_whole_numbers, signed_by_class, with_constant
from .line import Line
from .nearest import closest_pair, nearest_of_hull
from .separability import has_both_classes

# A point this near the band's edge, as a share of its width, is on it: rescaled points carry rounding.
ON_THE_EDGE = Fraction(1, 10**9)


@dataclass(frozen=True, eq=False)
class MaxMargin:
    """The line (with ‖w‖ = 1), its distance to the nearest point, and the indices of all points that near."""

    line: Line
    margin: float
    support: NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class MistakeBound:
    """The convergence theorem's R, γ, best unit separator u (bias last) and (R/γ)²."""

    radius: float
    gamma: float
    direction: NDArray[np.float64]
    bound: float


def max_margin(X: NDArray, y: NDArray, bias: float | None = None) -> MaxMargin | None:
    """The perpendicular bisector of the shortest segment between the classes' convex hulls.

    None where no line separates the classes, or one is missing. With a `bias`, only the lines that
    scaling w can give count. If the widest is not among them, they approach one through the origin.
    """
    if not has_both_classes(y):
        return None
    widest = None if bias == 0 else _widest_of_all(X, y)
    if bias is None or (widest and np.sign(widest.line.bias) == np.sign(bias)):
        return widest
    return _widest_through_origin(X, y)


def _widest_through_origin(X: NDArray, y: NDArray) -> MaxMargin | None:
    whole, unit = as_whole_numbers(X)
    points = signed_by_class(whole, y)
    nearest = nearest_of_hull(points)
    if not nearest.any():
        return None
    weights, margin = _direction_and_length(nearest / unit)
    on_edge = points @ nearest <= (1 + ON_THE_EDGE) * (nearest @ nearest)
    return MaxMargin(Line(weights, 0.0), margin, np.flatnonzero(on_edge))


def _widest_of_all(X: NDArray, y: NDArray) -> MaxMargin | None:
    whole, unit = as_whole_numbers(X)
    start, end = closest_pair(whole[y == 0], whole[y == 1])
    gap = end - start
    if not gap.any():
        return None
    weights, width = _direction_and_length(gap / unit)
    # Use the weights as rounded, so that the line crosses the gap's middle even far from the origin.
    bias = -np.array([Fraction(weight) for weight in weights]) @ (start + end) / (2 * unit)

    across = gap * math.lcm(*(part.denominator for part in gap))
    heights = whole @ np.array([int(part) for part in across], dtype=object)
    slack = ON_THE_EDGE * (gap @ across)
    on_edge = np.where(
        y == 0, heights >= math.ceil(start @ across - slack), heights <= math.floor(end @ across + slack)
    )
    return MaxMargin(Line(weights, float(bias)), width / 2, np.flatnonzero(on_edge))


def mistake_bound(X: NDArray, y: NDArray, bias: float | None = None) -> MistakeBound | None:
    """The most updates that the perceptron can make from a zero start. None with no line, or no points.

    Append 1 to every point and negate those of class 0. Then R is the distance from the origin to the
    furthest of them, γ is the distance to their convex hull, and u points at the hull's nearest point.
    One class alone has a bound too: the perceptron still has to learn to say it.
    With the `bias` fixed at 0, no 1 is appended. The theorem does not cover a bias fixed elsewhere.
    """
    if len(y) == 0 or bias:
        return None
    whole, unit = as_whole_numbers(X)
    points = signed_by_class(with_constant(whole, unit if bias is None else 0), y)
    nearest = nearest_of_hull(points)
    if not nearest.any():
        return None
    direction, gamma = _direction_and_length(nearest / unit)
    squared_lengths = (points * points).sum(axis=1)
    radius = math.hypot(*(points[np.argmax(squared_lengths)] / unit))
    bound = squared_lengths.max() / (nearest @ nearest)
    return MistakeBound(radius, gamma, direction, float(bound) if bound < sys.float_info.max else math.inf)


def _direction_and_length(vector: NDArray) -> tuple[NDArray[np.float64], float]:
    """Round a vector of fractions, scaling first so that a tiny one keeps its direction."""
    largest = np.abs(vector).max()
    scaled = (vector / largest).astype(float)
    length = math.hypot(*scaled)
    return scaled / length, length * float(largest)
