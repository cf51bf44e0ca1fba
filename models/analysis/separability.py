"""Is there a line that parts the classes, and does logistic regression have an optimum?"""

import numpy as np
from numpy.typing import NDArray

from .conditioning import whitened
from .decimals import as_whole_numbers, signed_by_class, with_constant
from .nearest import PointSet, closest_pair, nearest_in_cone
from .origin import line_through_origin, with_origin

# Exact numbers grow longer with every column. Beyond this many, floats take over.
EXACT_COLUMNS = 8


def has_both_classes(y: NDArray) -> bool:
    """Whether there is a point of each class."""
    return 0 < int(np.count_nonzero(y)) < len(y)


def is_separable(X: NDArray, y: NDArray, bias: float | None = None, tie: str = "zero") -> bool:
    """Whether some line has every point strictly on its class's side. One class, or no point, counts.

    That is so exactly when the two convex hulls do not meet, which is decided without rounding. With a
    `bias`, only w is free; where that is 0, a point on the line is right if `tie` gives it its class.
    """
    if bias == 0:
        return line_through_origin(X, y, tie) is not None
    if bias is not None:
        X, y = with_origin(X, y, bias)
    if not has_both_classes(y):
        return True
    whole, _ = as_whole_numbers(X)
    in_class_0, in_class_1 = closest_pair(whole[y == 0], whole[y == 1])
    return bool((in_class_0 != in_class_1).any())


def has_finite_optimum(X: NDArray, y: NDArray, *, l2: float = 0.0, learn_bias: bool = True) -> bool:
    """Whether logistic regression's loss is least at finite weights. With no points there is no loss.

    It is not when the weights can grow in a direction that helps some point and harms none: where a line
    separates the classes, or would but for points that lie on it. A penalty holds the weights back, but
    not the bias, which runs away when there is only one class.
    """
    if len(y) == 0 or (learn_bias and not has_both_classes(y)):
        return False
    if l2 > 0:
        return True
    if X.shape[1] > EXACT_COLUMNS:
        inputs = np.column_stack([X - np.median(X, axis=0), np.ones(len(X))]) if learn_bias else X
        return _has_positive_zero_sum_in_floats(signed_by_class(whitened(inputs), y))
    whole, unit = as_whole_numbers(X)
    inputs = with_constant(whole - whole[0], unit) if learn_bias else whole
    return _has_positive_zero_sum(signed_by_class(inputs, y))


def _has_positive_zero_sum(vectors: NDArray) -> bool:
    """Whether positive multiples of all the vectors can sum to zero, as they do in an optimum's gradient.

    That is so if minus their sum lies in their cone.
    """
    _, _, residual = nearest_in_cone(-vectors.sum(axis=0), PointSet(vectors).furthest)
    return not residual.any()


def _has_positive_zero_sum_in_floats(vectors: NDArray) -> bool:
    """The same test, by the method of `nearest.py` in floats.

    The vectors are whitened, so the residual is either 0 or at least √n. That leaves room for rounding.
    """
    target = -vectors.sum(axis=0)
    used, amounts, residual = np.empty(0, dtype=int), np.empty(0), target
    while (distance := np.linalg.norm(residual)) > 0.5:
        used, amounts = np.append(used, np.argmax(vectors @ residual)), np.append(amounts, 0.0)
        while ((wanted := np.linalg.lstsq(vectors[used].T, target)[0]) < 0).any():
            falling = np.flatnonzero(wanted < 0)
            shares = amounts[falling] / (amounts - wanted)[falling]
            spent = falling[shares.argmin()]
            amounts = np.delete(amounts + shares.min() * (wanted - amounts), spent)
            used = np.delete(used, spent)
        amounts, residual = wanted, target - wanted @ vectors[used]
        if np.linalg.norm(residual) >= distance * (1 - 1e-12):
            return False
    return True
