"""One update of one neuron, made rightly or in any of the usual wrong ways.

Weights hold the bias last. A class y is 0 or 1 whatever the notation.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...models.arithmetic import Floats, paper_sum
from ...models.rules import Rule

# The share of a sum's terms that rounding may take: a few steps of float32, which students also use.
ROUNDING_ALLOWED = 2.0**-21

Numbers = Sequence[float]
Error = Callable[[float, float, float], float]  # of y, ŷ and z


@dataclass(frozen=True)
class Way:
    """How an update is made. The defaults are the right way, and a slip changes some of them."""

    score: Callable[[float, float], float] = paper_sum  # z, from w·x and b
    at_tie: tuple[float, float] | None = None  # ŷ at z = 0, for each class
    error: Error | None = None  # what stands in place of y − ŷ
    b_error: Error | None = None  # the same, for the bias alone
    w_times: float = 1
    b_times: float | None = None  # by default 1, or 0 for a fixed bias
    w_has_rate: bool = True
    b_has_rate: bool = True
    has_input: bool = True
    keeps_fractions: bool = True
    replaces_w: bool = False  # `=` where `+=` is meant
    replaces_b: bool = False
    # The places of the weights, in groups. ŷ is worked out again for each group.
    groups: Sequence[Sequence[int]] | None = None


def is_signed(rule: Rule) -> bool:
    return rule.notation != "binary"


def label(y: float, rule: Rule) -> float:
    """A class as the student gets it. The page has ±1 only for the step, but code may have it for any."""
    return 2 * y - 1 if is_signed(rule) else y


def dot(weights: Numbers, x: Numbers) -> float:
    """w·x, without the bias."""
    first, *others = map(mul, weights, x)
    return paper_sum(first, sum(others))


def size_of_score(weights: Numbers, x: Numbers) -> float:
    """What z would be if none of its terms cancelled."""
    return sum(map(abs, map(mul, weights, (*x, 1.0))))


def error_at(z: float, y: float, rule: Rule, way: Way, for_bias: bool = False) -> float:
    y_hat = z if rule.activation == "linear" else rule.output_of_one(z, y)
    if way.at_tie and z == 0:
        y_hat = way.at_tie[int(y)]
    if error := (for_bias and way.b_error) or way.error:
        return error(y, y_hat, z)
    # Adaline aims at the labels themselves, so those of ±1 give it another line.
    return rule.error_scale * (label(y, rule) - z if rule.activation == "linear" else y - y_hat)


def nudges(weights: Numbers, x: Numbers, y: float, rule: Rule, way: Way, carried: float = 0) -> list[float]:
    """What one visit adds to each weight. `carried` is what a sum that was not cleared adds to w·x."""
    for_w = way.w_times * (rule.lr if way.w_has_rate else 1)
    for_b = (rule.learn_bias if way.b_times is None else way.b_times) * (rule.lr if way.b_has_rate else 1)
    moves, now = [0.0] * len(weights), weights
    for group in way.groups or [range(len(weights))]:
        z = way.score(carried + dot(now, x), now[-1])
        error = error_at(z, y, rule, way)
        for place in group:
            if place == len(x):
                moves[place] = for_b * error_at(z, y, rule, way, True) - way.replaces_b * weights[place]
            else:
                lost = (way.replaces_w + rule.lr * rule.l2) * weights[place]
                moves[place] = error * (for_w * (x[place] if way.has_input else 1)) - lost
        now = moved(weights, moves, way) if way.groups else now
    return moves


def moved(weights: Numbers, moves: Iterable[float], way: Way) -> list[float]:
    *w, b = map(paper_sum, weights, moves)
    return [*(w if way.keeps_fractions else np.trunc(w).tolist()), b]


def rounding(before: Numbers, after: Numbers, x: Numbers, y: float, rule: Rule) -> list[float]:
    """How far each new weight may be off in a right program."""
    in_error = 1 if rule.is_step else max(1, abs(y)) + size_of_score(before, x)
    return [
        ROUNDING_ALLOWED * (abs(old) + abs(new) + rule.lr * abs(value) * in_error)
        for old, new, value in zip(before, after, (*x, 1.0), strict=True)
    ]


def is_within(answer: ArrayLike, expected: Numbers, allowed: Numbers) -> bool:
    triples = zip(np.asarray(answer).tolist(), expected, allowed, strict=True)
    return all(abs(given - right) <= most for given, right, most in triples)


@dataclass(frozen=True, eq=False)
class Question:
    """One visit: the weights before it, the point, and the rule. A `way` holds fields of `Way`."""

    weights: Numbers
    x: Numbers
    y: float
    rule: Rule

    @property
    def z(self) -> float:
        return paper_sum(dot(self.weights, self.x), self.weights[-1])

    def answer(self, **way: Any) -> Floats:
        made = Way(**way)
        return np.array(moved(self.weights, nudges(self.weights, self.x, self.y, self.rule, made), made))

    def gives(self, answer: ArrayLike, tolerance: float = 0.0, **way: Any) -> bool:
        expected = self.answer(**way).tolist()
        allowed = rounding(self.weights, expected, self.x, self.y, self.rule)
        return is_within(answer, expected, [tolerance + most for most in allowed])
