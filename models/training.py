"""The learning rule at work. Start reading here.

The `train_` functions visit points in the order given, and yield `(visits made, new weights)` at each update.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from .arithmetic import Floats, add_all, paper_sum
from .network import Network
from .rules import Rule

Update = tuple[int, Sequence[float] | Floats]
Rows = list[Floats] | Floats
Updates = tuple[list[int], Rows]  # the same for several, with a row of weights for each


def train_point_by_point(
    weights: Sequence[float], points: Iterable[tuple[float, float, float]], rule: Rule
) -> Iterator[Update]:
    """One neuron with two inputs, as in the textbook. `decay` is 0 unless there is an L2 penalty."""
    w1, w2, b = weights
    activation, always_updates = rule.output_of_one, not rule.waits_for_mistakes
    lr, decay = rule.lr * rule.error_scale, rule.lr * rule.l2

    for visits, (x1, x2, y) in enumerate(points, 1):
        z = paper_sum(w1 * x1, w2 * x2, b)
        error = y - activation(z, y)
        if error or always_updates:
            w1 = paper_sum(w1, lr * error * x1 - decay * w1)
            w2 = paper_sum(w2, lr * error * x2 - decay * w2)
            b = paper_sum(b, lr * error) if rule.learn_bias else b
            yield visits, (w1, w2, b)


def train_in_batches(
    network: Network,
    start: Sequence[float] | Floats,
    X: Floats,
    y: Floats,
    rule: Rule,
    memory: Floats | None = None,
) -> Iterator[Update]:
    """The same rule on arrays, for any network and any batch size. `y` holds the network's targets."""
    memory = rule.descent.empty_memory(network.size) if memory is None else memory
    weights, size, classes = np.array(start), rule.batch_size(len(X)), network.classes
    waits_for_mistakes, is_step = rule.waits_for_mistakes, rule.is_step
    for first in range(0, len(X), size):
        batch = slice(first, first + size)
        trace = network.trace(weights, X[batch], as_on_paper=is_step)
        errors = rule.errors(trace.scores, y[batch], classes)
        if not waits_for_mistakes or errors.any():
            weights = updated(network, weights, network.downhill(trace, errors), rule, memory)
            yield min(first + size, len(X)), weights


def updated(network: Network, weights: Floats, downhill: Floats, rule: Rule, memory: Floats) -> Floats:
    """One update: a step against the gradient, or against what the optimizer makes of it."""
    gradient = -penalised(network, weights, downhill, rule)
    direction = rule.descent.direction(gradient, memory, rule.momentum)
    weights = adding(rule)(weights, -rule.lr * movable(network, direction, rule))
    if (strength := corner_strength(network, rule)) is None:
        return weights
    # A penalty with a corner pulls each weight toward 0, and never past it.
    pull = rule.lr * strength * rule.descent.gain(memory, rule.momentum)
    return add_all(weights, -weights.clip(-pull, pull))


def penalised(network: Network, weights: Floats, downhill: Floats, rule: Rule) -> Floats:
    """The way downhill with the smooth penalties, along the weights that may move."""
    factors = network.penalty_factors
    for penalty, strength in rule.penalties.values():
        if not penalty.has_corner:
            downhill = downhill - strength * factors * penalty.slope(factors * weights)
    return movable(network, downhill, rule)


def corner_strength(network: Network, rule: Rule) -> Floats | None:
    """How hard each weight is pulled toward 0, if at all."""
    strength = sum(strength for penalty, strength in rule.penalties.values() if penalty.has_corner)
    return strength * network.penalty_factors if strength else None


def movable(network: Network, direction: Floats, rule: Rule) -> Floats:
    return direction if rule.learn_bias else np.where(network.is_bias, 0.0, direction)


def adding(rule: Rule) -> Callable[[Floats, Floats], Floats]:
    """The way to add an update. Only the step and Adaline have sums that must come out as on paper."""
    return add_all if rule.activation != "sigmoid" and rule.descent.is_plain else np.add


def downhill_at(network: Network, weights: Floats, X: Floats, y: Floats, rule: Rule) -> Floats:
    """Minus the gradient of the mean loss on these points, without the penalties."""
    trace = network.trace(weights, X, as_on_paper=rule.is_step)
    return network.downhill(trace, rule.errors(trace.scores, y, network.classes))
