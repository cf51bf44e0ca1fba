"""How good a set of weights is on a set of points."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arithmetic import Floats, Labels
from .heads import LEAST_SQUARES, Head
from .network import Network
from .rules import Rule


@dataclass(frozen=True)
class Scores:
    n: int
    accuracy: float
    loss: float  # the rule's mean loss, without the penalty
    confusion: list[list[int]]  # a row for each true class, so with two: [[TN, FP], [FN, TP]]

    @property
    def wrong(self) -> int:
        return self.n - int(np.trace(self.confusion))


@dataclass(frozen=True)
class Fit:
    """The scores of a number's prediction."""

    n: int
    loss: float
    rmse: float
    r2: float | None  # None where the numbers are all equal


def verdicts(
    model: Network, weights: Floats, X: Floats, y: Labels, rule: Rule, threshold: float = 0.5
) -> Labels:
    """The class that each point is counted as, or the number that is predicted for it."""
    head = rule.head(model.classes)
    z = model.scores(weights, X, minus=head.cut(threshold))
    return model.label.verdicts(rule.outputs(z, y) if head.has_ties else z)


def losses(model: Network, weights: Floats, X: Floats, y: NDArray[Any], rule: Rule) -> Floats:
    """The loss of each point."""
    return rule.head(model.classes).loss(model.scores(weights, X), model.label.targets(y))


def penalty(model: Network, weights: Floats, rule: Rule) -> float:
    sizes = weights * model.penalty_factors
    return float(sum(strength * one.value(sizes).sum() for one, strength in rule.penalties.values()))


def score(
    model: Network, weights: Floats, X: Floats, y: Labels, rule: Rule, threshold: float = 0.5
) -> Scores:
    said, classes = verdicts(model, weights, X, y, rule, threshold), model.classes
    return Scores(
        n=len(y),
        accuracy=float((said == y).mean()),
        loss=float(losses(model, weights, X, y, rule).mean()),
        confusion=np.bincount(classes * y + said, minlength=classes**2).reshape(classes, classes).tolist(),
    )


def fit(predicted: Floats, y: Floats, head: Head = LEAST_SQUARES) -> Fit:
    mean_square, variance = float(((y - predicted) ** 2).mean()), float(y.var())
    loss = float(head.loss(predicted, y).mean())
    return Fit(len(y), loss, math.sqrt(mean_square), 1 - mean_square / variance if variance else None)


def baseline_loss(train_y: Labels, y: Labels) -> float | None:
    """The cross-entropy of always guessing the training set's share of each class. None where infinite."""
    given_to_truth = np.bincount(train_y, minlength=y.max() + 1)[y] / len(train_y)
    return float(-np.log(given_to_truth).mean()) + 0.0 if given_to_truth.all() else None
