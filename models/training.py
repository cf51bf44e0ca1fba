"""The learning rule at work. Start reading here.

Both functions visit points in the order given, and yield `(visits made, new weights)` at each update.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from .arithmetic import ROUNDING, Floats, Labels, add, add_all, is_zero
from .neuron import Model, downhill, errors_of
from .rules import ACTIVATIONS, TIES, Rule

Update = tuple[int, Sequence[float]]
LOOK_AHEAD = 64


def train_point_by_point(
    weights: Sequence[float], points: Iterable[tuple[float, float, float]], rule: Rule
) -> Iterator[Update]:
    """One neuron with two inputs, as in the textbook. On three numbers, plain floats outrun arrays."""
    w1, w2, b = weights
    activate = ACTIVATIONS[rule.activation].output_of_one
    output_at_tie = TIES[rule.tie] if rule.is_step else (activate(0.0), activate(0.0))
    lr, decay, learn_bias = rule.lr * rule.error_scale, rule.lr * rule.l2, rule.learn_bias
    always_updates = not rule.waits_for_mistakes

    for visits, (x1, x2, y) in enumerate(points, 1):
        term1, term2 = w1 * x1, w2 * x2
        z = term1 + term2 + b
        near_tie = z * z <= ROUNDING * (term1 * term1 + term2 * term2 + b * b)  # spares most points the call
        y_hat = output_at_tie[int(y)] if near_tie and is_zero(z, term1, term2, b) else activate(z)
        if y != y_hat or always_updates:
            step = lr * (y - y_hat)
            w1 = add(w1, step * x1 - decay * w1)
            w2 = add(w2, step * x2 - decay * w2)
            if learn_bias:
                b = add(b, step)
            yield visits, (w1, w2, b)


def train_in_batches(
    model: Model, start: Sequence[float], X: Floats, y: Labels, rule: Rule
) -> Iterator[Update]:
    """The same rule on arrays: any number of inputs, any batch size, with or without a hidden layer."""
    weights = np.array(start)
    size = rule.batch_size(len(X))
    visits = 0
    while visits < len(X):
        if rule.waits_for_mistakes and size == 1:
            # Correct points change nothing, so score many at once and go straight to the first mistake.
            ahead = slice(visits, visits + LOOK_AHEAD)
            mistakes = np.flatnonzero(errors_of(model, weights, X[ahead], y[ahead], rule))
            visits += int(mistakes[0]) if mistakes.size else LOOK_AHEAD
            if not mistakes.size:
                continue
        batch = slice(visits, visits + size)
        visits = min(visits + size, len(X))
        errors = errors_of(model, weights, X[batch], y[batch], rule)
        if errors.any() or not rule.waits_for_mistakes:
            weights = add_all(weights, rule.lr * downhill(model, weights, X[batch], errors, rule))
            yield visits, weights.tolist()
