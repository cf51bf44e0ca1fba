"""The exact best weights of one smooth unit."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import Floats
from ..features import Scaling
from ..network import Network
from ..rules import Rule
from .conditioning import column_sizes
from .line import Line
from .logistic import logistic_optimum


def least_squares(X: NDArray, y: NDArray, l2: float = 0.0, bias: float | None = None) -> Line:
    """Minimise the mean of (y − z)²/2 + (l2/2)‖w‖². With more weights than points, takes the shortest w."""
    centre, level = (X.mean(axis=0), y.mean()) if bias is None else (np.zeros(X.shape[1]), bias)
    rows, targets = X - centre, y - level
    if l2:
        rows = np.vstack([rows, math.sqrt(l2 * len(y)) * np.eye(X.shape[1])])
        targets = np.append(targets, np.zeros(X.shape[1]))
    w, _, rank, _ = np.linalg.lstsq(rows, targets)
    if rank < X.shape[1]:
        # Next to a high power, a small column looks like rounding error. Scaled columns show the true rank.
        sizes = column_sizes(rows)
        scaled, _, true_rank, _ = np.linalg.lstsq(rows / sizes, targets)
        w = scaled / sizes if true_rank > rank else w
    return Line(w.astype(float), float(level - w @ centre))


# What finds the lowest point of each smooth activation's loss.
MINIMISERS = {"sigmoid": logistic_optimum, "linear": least_squares}


def why_unsolved(rule: Rule, model: Network) -> str | None:
    """Why no exact solver covers a model, for use after "since"."""
    reasons = {
        "the model has a hidden layer": model.hidden,
        model.label.why_unsolved: model.label.why_unsolved,
        "the step has no single best line": rule.is_step,
        "there is an L1 penalty": rule.l1,
        f"the loss is {rule.loss}": "loss" in rule.departures(model.classes),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


@dataclass(frozen=True, eq=False)
class Fitted:
    scaling: Scaling
    weights: Floats

    def scores(self, X: Floats) -> Floats:
        return self.scaling.apply(X) @ self.weights[:-1] + self.weights[-1]


@dataclass(frozen=True)
class Solver:
    rule: Rule
    bias: float | None = None  # set if the bias is fixed
    standardizes: bool = False  # with the mean and spread of the fitted points alone

    def fit(self, X: Floats, y: NDArray) -> Fitted | None:
        """None where the loss has no lowest point."""
        if not len(y):
            return None
        scaling = Scaling.standardizing(X) if self.standardizes else Scaling.none(X.shape[1])
        line = MINIMISERS[self.rule.activation](scaling.apply(X), y, self.rule.l2, self.bias)
        return line and Fitted(scaling, np.append(line.weights, line.bias))
