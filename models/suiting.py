"""A rate and an epoch limit that suit measured data, for the sigmoid and Adaline.

One point at a time, those two jitter about their optimum for ever. With all the points in each update, the
rule is plain gradient descent, and the loss falls at every step if η is below 2 / (its greatest curvature).
Stored work leaves these choices out, so a change to them needs a new format version.
"""

from typing import NamedTuple

import numpy as np

from .arithmetic import Floats
from .problem import Problem, widest_spread
from .rules import ACTIVATIONS, Rule

# Without an optimum the run cannot converge, and the line has long since settled by this many.
EPOCHS_WITHOUT_OPTIMUM = 1000
# Most runs converge long before this limit.
USUAL_EPOCHS = 100_000
MOST_EPOCHS = 1_000_000
# η times the greatest curvature: quick, and safely short of 2.
BOLDNESS = 1.5
# A forecast this near the lowest loss is as good as there.
NEAR = 0.005
# Without an optimum the loss falls slowly on any points, so only a poor fit counts as short of it.
NEAR_WITHOUT_OPTIMUM = 0.1
SIGMOID = Rule("sigmoid")


class Pace(NamedTuple):
    lr: float
    epochs: int


def suited_pace(problem: Problem, rule: Rule) -> Pace:
    """For whole batches, under this rule's activation and penalty."""
    epochs = usual_epochs(problem, rule)
    if not (problem.is_rescaled and rule.activation == "sigmoid" and rule.learn_bias):
        return Pace(safe_rate(problem, rule), epochs)
    # The loss may rise on the way, but every step brings the weights nearer to the optimum.
    lr = _rate(widest_spread(problem.signed_points * np.sqrt(bending(problem, rule.l2))), rule)
    while epochs < MOST_EPOCHS and not rule.l2 and not gets_near(problem, lr, epochs):
        epochs *= 10
    return Pace(lr, epochs)


def usual_epochs(problem: Problem, rule: Rule) -> int:
    return USUAL_EPOCHS if problem.has_optimum(rule) else EPOCHS_WITHOUT_OPTIMUM


def safe_rate(problem: Problem, rule: Rule) -> float:
    """At this rate the loss falls at every step."""
    return _rate(problem.widest_spread, rule)


def _rate(spread: float, rule: Rule) -> float:
    """Rounded down to one digit."""
    rate = BOLDNESS / (ACTIVATIONS[rule.activation].curvature * spread + rule.l2)
    digits, power = f"{rate:.6e}".split("e")
    return float(f"{digits[0]}e{power}")


def bending(problem: Problem, l2: float = 0.0) -> Floats:
    """The most that each point bends the sigmoid's loss on a way to the optimum, where 1 is the most of all.

    No chord of the sigmoid that ends at the score z is steeper than 1/4, or than 1/|z|.
    """
    return 4 / np.maximum(4, abs(problem.best_scores(l2 or _faint_penalty(problem))))


def gets_near(problem: Problem, lr: float, epochs: int) -> bool:
    """A forecast: stopping early holds the sigmoid back about as a penalty of 1/(η epochs) does."""
    penalties = 1 / (lr * epochs), _faint_penalty(problem)
    reached, lowest = (np.logaddexp(0, -problem.best_scores(l2)).mean() for l2 in penalties)
    return bool(reached - lowest < (NEAR if problem.has_optimum(SIGMOID) else NEAR_WITHOUT_OPTIMUM))


def _faint_penalty(problem: Problem) -> float:
    """It stands for none. Where it alone keeps the weights finite, it must stay well above rounding."""
    return 1e-18 if problem.has_optimum(SIGMOID) else 1e-11


def is_small_and_whole(X: Floats) -> bool:
    return len(X) <= 12 and bool((abs(X) <= 20).all() and (X % 1 == 0).all())


def is_exercise(X: Floats) -> bool:
    """A few small whole numbers, spread over the plane, are meant to be followed on paper."""
    return is_small_and_whole(X) and int((X[:1] != X).any(axis=0).sum()) >= 2


def calls_for_scaling(X: Floats) -> bool:
    """Whether a column is so wide, so narrow or so far from zero that the default rate would crawl."""
    if is_small_and_whole(X):
        return False
    spread = X.std(axis=0)
    return bool(((spread < 0.3) | (spread > 5) | (abs(X.mean(axis=0)) > 2 * spread)).any())
