"""When a run is over, and why."""

import math
from collections.abc import Hashable
from functools import cached_property

import numpy as np

from ..arithmetic import Floats
from ..rules import Rule
from ..training import penalised
from .problem import Problem

FLAT_GRADIENT = 1e-7
# Of a larger model, the watch for cycles keeps only a hash of each epoch's weights.
MOST_WEIGHTS_KEPT = 16


class Stopping:
    """Judges the epochs that follow the last edit of a run."""

    def __init__(self, problem: Problem, rule: Rule, epochs: int, stop_at_cycle: bool) -> None:
        self.problem, self.rule, self.epochs = problem, rule, epochs
        self._watches_cycles = stop_at_cycle and rule.is_step and rule.order == "fixed"
        self._first_epoch_with: dict[Hashable, int] = {}
        self._origin: Floats | None = None
        self._last_slope: tuple[float, Floats] | None = None  # and the weights that had it
        self.cycle_start: int | None = None

    def begin_epoch(self, epochs_done: int, weights: Floats) -> None:
        if self._watches_cycles:
            self._first_epoch_with.setdefault(self._place(weights), epochs_done)

    def end_epoch(self, epochs_done: int, weights: Floats, updated: bool) -> str | None:
        """The run's status if it ends here."""
        # Carrying on past the limit grants as many epochs again.
        at_limit = epochs_done % self.epochs == 0
        if self._has_converged(weights, updated, at_limit):
            return "converged"
        if self._watches_cycles and updated:
            first = self._first_epoch_with.get(self._place(weights), epochs_done)
            if first < epochs_done:
                self.cycle_start = first
                return "cycle"
        return "limit" if at_limit else None

    def _has_converged(self, weights: Floats, updated: bool, at_limit: bool) -> bool:
        problem, rule = self.problem, self.rule
        if problem.model.hidden:
            return False
        if rule.waits_for_mistakes and updated and not at_limit:
            return False  # As on paper, the run ends with one clean pass.
        if self._is_surely_steep(weights):
            return False
        model = problem.model
        if rule.is_step:
            return not rule.errors(model.scores(weights, problem.X), problem.targets, model.classes).any()
        downhill = penalised(model, weights, problem.downhill(weights, rule), rule)
        if rule.l1:
            # At 0, a weight stays put under any slope that is weaker than the penalty.
            pull = np.where(weights == 0, downhill.clip(-rule.l1, rule.l1), rule.l1 * np.sign(weights))
            downhill = downhill - np.where(model.is_bias, 0.0, pull)
        slope = math.sqrt(downhill.dot(downhill))
        # A whole batch needs this gradient anyway.
        self._last_slope = None if rule.l1 or problem.is_whole_batch_case(rule) else (slope, weights.copy())
        return slope < self._flat_gradient and problem.has_optimum(rule) is not False

    def _is_surely_steep(self, weights: Floats) -> bool:
        """Whether the weights are too near the last ones measured for the gradient to have gone flat."""
        if self._last_slope is None:
            return False
        slope, measured_at = self._last_slope
        moved = weights - measured_at
        return slope - self._most_curvature * math.sqrt(moved.dot(moved)) > 2 * self._flat_gradient

    @cached_property
    def _flat_gradient(self) -> float:
        """The gradient is in the units of a number that is predicted."""
        problem = self.problem
        if not problem.model.predicts_number:
            return FLAT_GRADIENT
        return max(FLAT_GRADIENT * float(problem.y.std()), 1e-13 * float(abs(problem.y).max()), 1e-300)

    @cached_property
    def _most_curvature(self) -> float:
        """A bound on how fast the gradient changes with the weights, for the sigmoid and the linear unit."""
        return float((self.problem.X**2).sum(axis=1).mean()) + 1 + self.rule.l2

    @cached_property
    def _largest_steps(self) -> list[float]:
        sizes = self.problem.largest_inputs.tolist() * self.problem.model.sizes[-1]
        return [self.rule.lr * size or 1.0 for size in sizes]

    def _place(self, weights: Floats) -> Hashable:
        """The weights, measured in steps and rounded, so that rounding dust cannot hide a repeat."""
        if self._origin is None:
            self._origin = weights.copy()
        if len(weights) > MOST_WEIGHTS_KEPT:
            return hash((((weights - self._origin) / self._largest_steps * 1e9 + 0.5) // 1).tobytes())
        measures = zip(weights.tolist(), self._origin.tolist(), self._largest_steps, strict=True)
        # To nine decimals. `round` is many times slower, and this runs twice in every epoch.
        return tuple([((weight - origin) / step * 1e9 + 0.5) // 1 for weight, origin, step in measures])
