"""Settings under which a smooth model with no hidden layer trains well on measured data.

With one point in each update, the weights jitter about the optimum for ever. With all the points, the rule is
gradient descent, whose speed depends on the loss's curvature. The largest curvature limits the rate, and the
smallest decides how many steps are needed. Where the two differ much, momentum makes up for it.
"""

import math
from collections.abc import Collection
from typing import Any

import numpy as np

from .arithmetic import Floats
from .engine.problem import Problem
from .engine.threads import one_thread
from .network import HIDDEN_ACTIVATIONS
from .rules import Rule

# Quick, and safely short of 2, where the steps would overshoot by more and more.
RATE_TIMES_CURVATURE = 1.5
# One or two inputs need no momentum if the largest curvature is less than this many times the smallest.
WELL_CONDITIONED = 100
MOMENTA = (0.3, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999)
# Near the optimum most points are sure of their class, so the sigmoid's loss curves only about this much.
CURVATURE_AT_REST = 0.03
# Where a class can be parted from the rest, the loss goes on flattening as the weights grow.
FLATTER_WITHOUT_OPTIMUM = 120
LEAST_TOLERANCE = 1e-5
# A run may stop once its loss is this near the minimum.
NEAR = 4e-5
# Most runs converge long before this limit.
USUAL_EPOCHS, MOST_EPOCHS = 100_000, 1_000_000
# Without an optimum the plain rule cannot converge, and the boundary has long since settled by this many.
EPOCHS_WITHOUT_OPTIMUM = 1000
# The absolute loss jitters by about η for ever, so it takes this many steps to cross the labels' spread.
STEPS_ACROSS = 4000
# A shorter list is an exercise, whose order is part of the question.
FEWEST_TO_SHUFFLE = 50
NETWORK_BATCH, NETWORK_EPOCHS = 10, 500


@one_thread()
def recommend(problem: Problem, rule: Rule, given: Collection[str] = ()) -> dict[str, Any]:
    """For columns that are already scaled. Where `optimizer` or `momentum` is given, the rest suits it."""
    head, spread = rule.head(problem.model.classes), problem.model.label.spread(problem.y)
    if head.curvature == math.inf:
        lr = rounded_down(spread / STEPS_ACROSS / problem.widest_spread)
        return {"lr": lr, "batch": "all", "epochs": 5 * STEPS_ACROSS}

    is_sigmoid = rule.activation == "sigmoid"
    curvature = CURVATURE_AT_REST if is_sigmoid else 1.0
    widest = problem.widest_spread
    if is_sigmoid and problem.is_large and problem.X.shape[1] > 2 and "optimizer" not in given:
        # Softmax curves most where two classes share the points, and less where many do.
        widest *= min(1.0, 4 * np.bincount(problem.y).max() / len(problem.y))
    lr, flattest = safe_rate(problem, rule, widest), _flattest(problem, rule, curvature)
    is_easy = problem.X.shape[1] <= 2 and curvature * problem.widest_spread < WELL_CONDITIONED * flattest
    lacks_optimum = not problem.is_large and not problem.has_optimum(rule)
    if lacks_optimum:
        flattest /= FLATTER_WITHOUT_OPTIMUM
    optimizer = rule.optimizer if "optimizer" in given else "sgd" if is_easy else "momentum"
    settings: dict[str, Any] = {"lr": lr, "batch": "all", "epochs": USUAL_EPOCHS}
    if optimizer == "momentum":
        # Critical damping for the flattest direction: less momentum would crawl, and more would oscillate.
        best = (1 - math.sqrt(min(1.0, 2 * lr * flattest))) ** 2
        beta = rule.momentum if "momentum" in given else min(MOMENTA, key=lambda one: abs(one - best))
        # Momentum is stable at a higher rate. But with β near 1, outliers on both sides would keep the
        # sigmoid oscillating.
        factor = 1 + beta if beta <= 0.95 or lacks_optimum or not is_sigmoid else 1 if beta <= 0.99 else 1 / 3
        lr = safe_rate(problem, rule, widest, factor)
        settings |= {"lr": lr, "optimizer": optimizer, "momentum": beta}
    elif optimizer == "adam":
        settings["lr"] = rounded_down(0.1 * spread)  # its steps are about η long, whatever the slope

    is_long = problem.is_large or settings.get("momentum", 0) > 0.99
    if not (is_sigmoid and (is_long or lacks_optimum)):
        return settings
    if optimizer == "sgd" and lacks_optimum:
        return settings | {"epochs": epochs_without_optimum(problem)}
    tolerance = max(math.sqrt(2 * flattest * NEAR), LEAST_TOLERANCE if lacks_optimum else 0)
    return settings | {"tolerance": rounded_down(tolerance)}


def safe_rate(problem: Problem, rule: Rule, spread: float, factor: float = 1.0) -> float:
    """A rate at which plain gradient descent lowers the loss at each step. `spread` is `widest_spread`."""
    steepest = rule.head(problem.model.classes).curvature * spread + problem.penalty_curvatures(rule).max()
    return rounded_down(factor * RATE_TIMES_CURVATURE / steepest)


def epochs_without_optimum(problem: Problem) -> int:
    """With more classes or inputs, some points often still overlap, and take longer to settle."""
    return EPOCHS_WITHOUT_OPTIMUM * (1 if problem.model.is_neuron and problem.X.shape[1] <= 6 else 10)


def single_point_rate(problem: Problem, rule: Rule) -> float:
    """A rate for pictures, with one in each update.

    Softmax nearly always parts them, and then a high rate does no harm. Adaline's errors never vanish, so it
    jitters in proportion to its rate.
    """
    square_length = float((problem.X**2).sum(axis=1).mean()) + 1
    if rule.head(problem.model.classes).curvature == math.inf:
        return rounded_down(0.01 * problem.model.label.spread(problem.y) / square_length)
    factor = 0.03 if rule.activation == "linear" else 3.0 if problem.model.label.outputs > 1 else 1.0
    return rule.descent.rate_for(safe_rate(problem, rule, square_length / factor))


def network_rate(hidden: tuple[int, ...], hidden_activation: str) -> float:
    """A network's default rate under the plain rule."""
    return HIDDEN_ACTIVATIONS[hidden_activation].rates[len(hidden) > 1]


def is_exercise(X: Floats) -> bool:
    """A few small whole numbers, spread over the plane, are meant to be followed on paper."""
    return _is_small_and_whole(X) and int((X[:1] != X).any(axis=0).sum()) >= 2


def calls_for_scaling(X: Floats) -> bool:
    """Whether a column is so wide, so narrow or so far from zero that the default rate would be too slow."""
    if _is_small_and_whole(X):
        return False
    spread = X.std(axis=0)
    return bool(((spread < 0.3) | (spread > 5) | (abs(X.mean(axis=0)) > 2 * spread)).any())


def needs_shuffling(problem: Problem) -> bool:
    """Whether the rows may be sorted by label, so that each epoch would end biased toward the last ones."""
    return len(problem.y) >= FEWEST_TO_SHUFFLE and problem.model.label.may_be_sorted(problem.y)


def _flattest(problem: Problem, rule: Rule, curvature: float) -> float:
    """The least that the loss curves, in any direction where it curves at all.

    Columns that are nearly alike make it small. So does one far value, such as 9999 for "missing": it
    squeezes the other points of its column together, which a sample's interquartile range shows.
    """
    sample = np.sort(problem.X[:: 1 + len(problem.X) // 200], axis=0)
    quartile_range = sample[3 * len(sample) // 4] - sample[len(sample) // 4]
    penalties = problem.penalty_curvatures(rule)
    directions = np.linalg.eigvalsh(curvature * problem.mean_products + np.diag(penalties))
    columns = (curvature * quartile_range**2 + penalties[:-1])[quartile_range > 0]
    return float(min(*directions[directions > 1e-14 * directions[-1]], *columns, directions[-1]))


def _is_small_and_whole(X: Floats) -> bool:
    return len(X) <= 12 and bool((abs(X) <= 20).all() and (X % 1 == 0).all())


def rounded_down(value: float) -> float:
    """To one digit."""
    digits, power = f"{value:.6e}".split("e")
    return float(f"{digits[0]}e{power}")
