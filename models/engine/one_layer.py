"""One point at a time, for a model with no hidden layer and no penalty, on any number of inputs.

These loops make the updates that `train_in_batches` would, with far fewer calls to NumPy. Each point has a 1
appended, which the bias multiplies.
"""

from collections.abc import Iterator

import numpy as np

from ..arithmetic import ROUNDING, Floats, Labels, running_sums, weighted_sum
from ..heads import highest, softmax
from ..rules import OUTPUTS_OF_ONE, TIES, Rule
from ..training import Update, Updates, adding

# A right point changes nothing, so the step scores a block of points at once.
BLOCK = 32


def train_perceptron(start: Floats, points: Floats, rule: Rule, slack: float) -> Updates:
    """Only a score within `slack` of 0 can be a tie.

    The points of class 0 are negated, so that a right point scores above 0, and a wrong one is added.
    """
    lr = rule.lr * rule.error_scale
    steps = points if rule.learn_bias else points * (_rates(points, rule) > 0)
    # To find the mistakes, approximate weights will do. In units of η, an update is a plain addition.
    mistakes, rough, slack = [], start / lr, slack / lr

    def weights_so_far() -> Floats:
        return running_sums(start, lr * steps.take(mistakes, axis=0))

    def is_wrong(point: Floats) -> bool:
        score = _on_paper(point, rough) and _on_paper(point, weights_so_far()[-1])
        label = int(point[-1] > 0)
        return score < 0 if score else TIES[rule.tie][label] != label

    for first in range(0, len(points), BLOCK):
        block = points[first : first + BLOCK]
        scores = block.dot(rough)
        if scores[scores.argmin()] > slack:
            continue
        # `scores.data` yields Python floats one at a time, so it sees the scores that are recomputed below.
        for place, score in enumerate(scores.data, first):
            if score <= slack and (score < -slack or is_wrong(points[place])):
                mistakes.append(place)
                rough += steps[place]
                block.dot(rough, scores)
    return [place + 1 for place in mistakes], weights_so_far()[1:]


def train_multiclass_perceptron(
    weights: Floats, points: Floats, y: Labels, rule: Rule, slack: float
) -> Iterator[Update]:
    """Only scores within `slack` of each other can be a tie."""
    rows, rates = weights.reshape(-1, points.shape[1]), _rates(points, rule)
    margins = slack * (y[:, None] == np.arange(len(rows)))
    for first in range(0, len(points), BLOCK):
        block = slice(first, first + BLOCK)
        unsure = (points[block].dot(rows.T) - margins[block]).argmax(axis=1) != y[block]
        if not unsure[skipped := int(unsure.argmax())]:
            continue
        rest = slice(first + skipped, block.stop)
        nudges = rates * points[rest]
        visited = zip(points[rest], y[rest].tolist(), nudges, ROUNDING * abs(nudges), strict=True)
        for visits, (point, label, nudge, least) in enumerate(visited, rest.start + 1):
            z = rows.dot(point).tolist()
            second, top = sorted(z)[-2:]
            said = (
                z.index(top) if top - second > slack else highest(weighted_sum(point[None], rows.T, 0.0))[0]
            )
            if said != label:
                rows = rows.copy()
                raised, lowered = rows[label], rows[said]
                raised += nudge
                lowered -= nudge
                raised[abs(raised) < least] = lowered[abs(lowered) < least] = 0.0
                yield visits, rows.ravel()


def train_smooth_unit(weights: Floats, points: Floats, y: Floats, rule: Rule) -> Iterator[Update]:
    output, add = OUTPUTS_OF_ONE[rule.activation], adding(rule)
    nudges = points * _rates(points, rule)
    for visits, (point, nudge, target) in enumerate(zip(points, nudges, y.tolist(), strict=True), 1):
        weights = add(weights, (target - output(float(weights.dot(point)))) * nudge)
        yield visits, weights


def train_smooth_units(weights: Floats, points: Floats, y: Floats, rule: Rule) -> Iterator[Update]:
    """`y` has a row of targets for each point."""
    rows, add, is_softmax = weights.reshape(-1, points.shape[1]), adding(rule), rule.activation == "sigmoid"
    nudges = points * _rates(points, rule)
    for visits, (point, nudge, targets) in enumerate(zip(points, nudges, y, strict=True), 1):
        z = rows.dot(point)
        errors = targets - (softmax(z) if is_softmax else z)
        rows = add(rows, errors[:, None].dot(nudge[None]))
        yield visits, rows.ravel()


def _rates(points: Floats, rule: Rule) -> Floats:
    """η for each of a unit's weights, and 0 for a fixed bias."""
    rates = np.full(points.shape[1], float(rule.lr))
    rates[-1] *= rule.learn_bias
    return rates


def _on_paper(point: Floats, weights: Floats) -> float:
    """`weighted_sum` for one point."""
    score = float(point.dot(weights))
    return score if score and abs(score) > ROUNDING * abs(point).dot(abs(weights)) else 0.0
