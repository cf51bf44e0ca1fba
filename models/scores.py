"""How good a set of weights is on a set of points."""

from dataclasses import dataclass

import numpy as np

from .arithmetic import Floats, Labels
from .neuron import Model
from .rules import ACTIVATIONS, Rule


@dataclass(frozen=True)
class Scores:
    n: int
    accuracy: float
    loss: float  # the rule's mean loss, without the penalty
    confusion: list[list[int]]  # [[TN, FP], [FN, TP]]


def verdicts(
    model: Model, weights: Floats, X: Floats, y: Labels, rule: Rule, threshold: float = 0.5
) -> Labels:
    """The class that each point is counted as."""
    beyond_cut = model.scores(weights, X, minus=ACTIVATIONS[rule.activation].cut(threshold))
    return (rule.outputs(beyond_cut, y) if rule.is_step else beyond_cut > 0).astype(np.int64)


def score(model: Model, weights: Floats, X: Floats, y: Labels, rule: Rule, threshold: float = 0.5) -> Scores:
    said = verdicts(model, weights, X, y, rule, threshold)
    return Scores(
        n=len(y),
        accuracy=float((said == y).mean()),
        loss=float(ACTIVATIONS[rule.activation].loss(model.scores(weights, X), y).mean()),
        confusion=np.bincount(2 * y + said, minlength=4).reshape(2, 2).tolist(),
    )


def baseline_loss(train_y: Labels, y: Labels) -> float | None:
    """The cross-entropy of always guessing the training set's share of class 1. None where infinite."""
    share = train_y.mean()
    given_to_truth = np.where(y == 1, share, 1 - share)
    return float(-np.log(given_to_truth).mean()) + 0.0 if given_to_truth.all() else None
