"""Is there a line that parts the classes, and does logistic regression have an optimum?"""

import numpy as np
from numpy.typing import NDArray

from .conditioning import SAMPLE_ROWS, column_sizes, whitened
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
    if l2 > 0 or _sample_has_optimum(X, y, learn_bias):
        return True
    if X.shape[1] > EXACT_COLUMNS:
        inputs = np.column_stack([X - np.median(X, axis=0), np.ones(len(X))]) if learn_bias else X
        return _pulls_cancel_in_floats(signed_by_class(whitened(inputs), y))
    whole, unit = as_whole_numbers(X)
    inputs = with_constant(whole - whole[0], unit) if learn_bias else whole
    return _pulls_cancel(signed_by_class(inputs, y))


def _sample_has_optimum(X: NDArray, y: NDArray, learn_bias: bool) -> bool:
    """A quick proof for many points: if every direction harms some point of a sample, that settles it."""
    stride = len(y) // (SAMPLE_ROWS * (X.shape[1] + 1))
    if stride < 4:
        return False
    sample = X[::stride]
    offsets = sample - sample[0]
    spans_all = np.linalg.matrix_rank(offsets / column_sizes(offsets), rtol=1e-6) == X.shape[1]
    return bool(spans_all) and has_finite_optimum(sample, y[::stride], learn_bias=learn_bias)


def _pulls_cancel(pulls: NDArray) -> bool:
    """Whether positive multiples of all the pulls can sum to zero, as they do in an optimum's gradient.

    Take each pull once; then further non-negative multiples must make up the opposite of that sum.
    """
    _, _, shortfall = nearest_in_cone(-pulls.sum(axis=0), PointSet(pulls).furthest)
    return not shortfall.any()


def _pulls_cancel_in_floats(pulls: NDArray) -> bool:
    """The same test, by the method of `nearest.py` in floats.

    The pulls are whitened, so the shortfall is either 0 or at least √n. That leaves room for rounding.
    """
    target = -pulls.sum(axis=0)
    used, amounts, shortfall = np.empty(0, dtype=int), np.empty(0), target
    while (distance := np.linalg.norm(shortfall)) > 0.5:
        used, amounts = np.append(used, np.argmax(pulls @ shortfall)), np.append(amounts, 0.0)
        while ((wanted := np.linalg.lstsq(pulls[used].T, target)[0]) < 0).any():
            falling = np.flatnonzero(wanted < 0)
            shares = amounts[falling] / (amounts - wanted)[falling]
            spent = falling[shares.argmin()]
            amounts = np.delete(amounts + shares.min() * (wanted - amounts), spent)
            used = np.delete(used, spent)
        amounts, shortfall = wanted, target - wanted @ pulls[used]
        if np.linalg.norm(shortfall) >= distance * (1 - 1e-12):
            return False
    return True
