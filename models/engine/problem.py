"""What stays the same through a run: the model, the training points, and the seed of their order."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import ROUNDING, Floats
from ..network import Network
from ..rules import Rule
from ..training import Update, Updates, downhill_at, train_in_batches, train_point_by_point, updated
from . import one_layer

Indices = NDArray[np.intp]
# With more inputs, finding out whether there is an optimum takes longer than training does.
MOST_INPUTS_SOLVED = 64
# From this many rows on, the lab stops at a tolerance and does not ask whether there is an optimum.
LARGE_TABLE = 1000


class Stream(IntEnum):
    """Each use of the seed has its own random stream, so that changing one leaves the others alone."""

    ORDER = 1
    START = 2


@lru_cache(maxsize=16)
def epoch_order(order: str, n: int, seed: int, epoch: int) -> Indices:
    """The points that an epoch visits. It depends on no earlier epoch, so a run can resume anywhere."""
    if order == "fixed":
        return np.arange(n)
    rng = np.random.default_rng([seed, Stream.ORDER, epoch])
    return rng.permutation(n) if order == "shuffled" else rng.integers(n, size=n)


@dataclass(frozen=True, eq=False)
class Problem:
    model: Network
    X: Floats
    y: NDArray[Any]  # classes, or numbers to predict
    seed: int = 0
    is_rescaled: bool = False  # by the `rescaling` of stored work
    _optima: dict[tuple[bool, bool], bool] = field(default_factory=dict, init=False, repr=False)
    _last_downhill: dict[Rule, tuple[bytes, Floats]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _rows(self) -> list[tuple[float, float, float]]:
        # The labels too are floats: Python's arithmetic is slower on mixed types.
        return list(zip(*np.column_stack([self.X, self.y]).T.tolist(), strict=True))

    @cached_property
    def targets(self) -> Floats:
        return self.model.label.targets(self.y)

    @cached_property
    def _with_ones(self) -> Floats:
        return np.column_stack([self.X, np.ones(len(self.y))])

    @cached_property
    def signed_points(self) -> Floats:
        """A column for each point, with a 1 for the bias, and negated for class 0."""
        return (self._with_ones * (2.0 * self.y[:, None] - 1)).T

    @cached_property
    def largest_inputs(self) -> Floats:
        """The largest size of what each weight multiplies."""
        return np.append(abs(self.X).max(axis=0, initial=0.0), 1.0)

    @cached_property
    def _longest(self) -> float:
        """An upper bound on the length of a point, with its 1 appended."""
        return math.hypot(*self.largest_inputs.tolist())

    @cached_property
    def mean_products(self) -> Floats:
        """XᵀX / n, with a column of ones in X. The loss curves in proportion to it."""
        X, squares = self.X, np.ones((self.X.shape[1] + 1,) * 2)
        squares[:-1, :-1] = X.T @ X / len(X)
        squares[-1, :-1] = squares[:-1, -1] = np.ones(len(X)) @ X / len(X)
        return squares

    @cached_property
    def widest_spread(self) -> float:
        """The largest eigenvalue of `mean_products`, which limits the learning rate."""
        return float(np.linalg.eigvalsh(self.mean_products)[-1])

    @property
    def is_large(self) -> bool:
        return len(self.y) >= LARGE_TABLE

    def penalty_curvatures(self, rule: Rule) -> Floats:
        """How much the penalties bend the loss along each weight of a unit."""
        bend = sum(penalty.curvature * strength for penalty, strength in rule.penalties.values())
        factors = self.model.penalty_factors[: self.X.shape[1] + 1]
        return bend * factors * factors

    def has_optimum(self, rule: Rule) -> bool | None:
        """Whether the sigmoid's or Adaline's loss is least at finite weights, with no hidden layer.

        With several classes, it tests only that no class can be parted from all the others.
        None where the inputs are too many to find out.
        """
        if rule.activation != "sigmoid":
            return True
        case = bool(rule.penalties), rule.learn_bias
        if self.X.shape[1] > MOST_INPUTS_SOLVED and not case[0]:
            return None
        if case not in self._optima:
            from ..analysis import has_finite_optimum

            self._optima[case] = all(
                has_finite_optimum(self.X, y, l2=float(case[0]), learn_bias=rule.learn_bias)
                for y in self.model.label.one_against_rest(self.y)
            )
        return self._optima[case]

    def is_textbook_case(self, rule: Rule) -> bool:
        is_plain = rule.departures(self.model.classes) in ([], ["l2"])
        return self.model.sizes == (2, 1) and rule.batch == 1 and is_plain

    def is_one_layer_case(self, rule: Rule) -> bool:
        return rule.batch == 1 and not (self.model.hidden or rule.departures(self.model.classes))

    def is_whole_batch_case(self, rule: Rule) -> bool:
        return rule.batch == "all" and rule.order == "fixed" and not rule.is_step

    def visited(self, rule: Rule, first: int, last: int) -> Indices:
        """The points of visits `first` up to `last`, which lie within one epoch."""
        epoch, offset = divmod(first, len(self.y))
        order = epoch_order(rule.order, len(self.y), self.seed, 0 if rule.order == "fixed" else epoch)
        return order[offset : offset + last - first]

    def downhill(self, weights: Floats, rule: Rule) -> Floats:
        """Minus the gradient on all points. The stopping test and the next update share it, by a cache."""
        asked, found = weights.tobytes(), self._last_downhill.get(rule)
        if not found or found[0] != asked:
            found = asked, downhill_at(self.model, weights, self.X, self.targets, rule)
            self._last_downhill.clear()
            self._last_downhill[rule] = found
        return found[1]

    def train(
        self, start: Floats, memory: Floats, points: Indices, rule: Rule
    ) -> tuple[Updates, list[Floats]]:
        """Visit these points, in the quickest loop that covers the case.

        It returns the updates, and the optimizer's memory after each. The plain rule's loops have none.
        """
        rows = slice(points[0], points[-1] + 1) if rule.order == "fixed" else points
        if self.is_textbook_case(rule):
            listed = (
                self._rows[rows] if isinstance(rows, slice) else map(self._rows.__getitem__, rows.tolist())
            )
            return _gathered(train_point_by_point(start.tolist(), listed, rule)), []
        if self.is_one_layer_case(rule):
            return self._train_one_layer(start, rows, len(points), rule), []
        model, memory = self.model, memory.copy()
        if self.is_whole_batch_case(rule) and len(points) == len(self.y):
            weights = updated(model, start, self.downhill(start, rule), rule, memory)
            return ([len(points)], weights[None]), [memory]
        visits, weights, memories = [], [], []
        X, targets = self.X[rows], self.targets[rows]
        for made, new_weights in train_in_batches(model, start, X, targets, rule, memory):
            visits.append(made)
            weights.append(new_weights)
            memories.append(memory.copy())
        return (visits, weights), memories

    def _train_one_layer(self, start: Floats, rows: slice | Indices, visits: int, rule: Rule) -> Updates:
        is_one_unit = self.model.sizes[-1] == 1
        if not rule.is_step:
            train = one_layer.train_smooth_unit if is_one_unit else one_layer.train_smooth_units
            return _gathered(train(start, self._with_ones[rows], self.targets[rows], rule))
        # A bound on the terms of any score during these visits, and so on its rounding error.
        terms = self._longest * (math.sqrt(start.dot(start)) + 2 * visits * rule.lr * self._longest)
        slack = 4 * ROUNDING * terms
        if is_one_unit:
            return one_layer.train_perceptron(start, self.signed_points.T[rows], rule, slack)
        points, y = self._with_ones[rows], self.y[rows]
        return _gathered(one_layer.train_multiclass_perceptron(start, points, y, rule, slack))


def _gathered(updates: Iterator[Update]) -> Updates:
    visits, weights = [], []
    for made, new_weights in updates:
        visits.append(made)
        weights.append(new_weights)
    if weights and isinstance(weights[0], tuple):
        return visits, np.fromiter(chain.from_iterable(weights), float).reshape(len(visits), -1)
    return visits, weights
