"""How well scores rank the points of class 1 above those of class 0, whatever the threshold."""

import numpy as np
from numpy.typing import NDArray

from .separability import has_both_classes


def roc_auc(scores: NDArray, y: NDArray) -> float | None:
    """The chance that a point of class 1 outscores one of class 0, a tie counting half.

    That is the area under the ROC curve. None unless both classes are present.
    """
    if not has_both_classes(y):
        return None
    zeros, ones = _counts_by_falling_score(scores, y)
    ones_ahead = np.cumsum(ones) - ones / 2
    return float(zeros @ ones_ahead / (zeros.sum() * ones.sum()))


def average_precision(scores: NDArray, y: NDArray) -> float | None:
    """The precision with the threshold just under a class 1 point's score, averaged over those points.

    None when there is no point of class 1.
    """
    if not np.any(y):
        return None
    zeros, ones = _counts_by_falling_score(scores, y)
    precision = np.cumsum(ones) / np.cumsum(zeros + ones)
    return float(ones @ precision / ones.sum())


def _counts_by_falling_score(scores: NDArray, y: NDArray) -> tuple[NDArray, NDArray]:
    """How many points of class 0, and of class 1, have each distinct score. No threshold parts a tie."""
    _, level = np.unique(scores, return_inverse=True)
    ones = np.bincount(level, weights=y)
    return (np.bincount(level) - ones)[::-1], ones[::-1]
