"""When a run is over, and why."""

import math
from collections.abc import Hashable
from functools import cached_property

import numpy as np

from ..arithmetic import Floats
from ..rules import Rule
from ..training import corner_strength, penalised
from .problem import Problem

FLAT_GRADIENT = 1e-7
# Of a larger model, the watch for cycles keeps only a hash of each epoch's weights.
MOST_WEIGHTS_KEPT = 16


class Stopping:
    """Judges the epochs that follow the last edit of a run."""

    def __init__(self, problem: Problem, rule: Rule, epochs: int, stop_at_cycle: bool) -> None:
        self.problem, self.rule, self.epochs = problem, rule, epochs
        self._head = rule.head(problem.model.classes)
        self._watches_cycles = stop_at_cycle and rule.is_step and rule.order == "fixed"
        self._first_epoch_with: dict[Hashable, int] = {}
        self._origin: Floats | None = None
        self._last_slope: tuple[float, Floats] | None = None  # and the weights that had it
        self.cycle_start: int | None = None

    def begin_epoch(self, epochs_done: int, weights: Floats) -> None:
        if self._watches_cycles:
            self._first_epoch_with.setdefault(self._fingerprint(weights), epochs_done)

    def end_epoch(self, epochs_done: int, weights: Floats, updated: bool) -> str | None:
        """The run's status if it ends here."""
        # Carrying on past the limit grants as many epochs again.
        at_limit = epochs_done % self.epochs == 0
        if self._is_at_rest(weights, updated, at_limit) and (status := self._status_at_rest):
            return status
        if self._watches_cycles and updated:
            first = self._first_epoch_with.get(self._fingerprint(weights), epochs_done)
            if first < epochs_done:
                self.cycle_start = first
                return "cycle"
        return "limit" if at_limit else None

    @cached_property
    def _status_at_rest(self) -> str | None:
        """Where the weights would grow for ever, only a `tolerance` ends the run."""
        problem, has_tolerance = self.problem, self.rule.tolerance > 0
        # On a large table, finding out whether there is an optimum would take longer than the run did.
        if (has_tolerance and problem.is_large) or problem.has_optimum(self.rule) is not False:
            return "converged"
        return "settled" if has_tolerance else None

    def _is_at_rest(self, weights: Floats, updated: bool, at_limit: bool) -> bool:
        problem, rule = self.problem, self.rule
        if problem.model.hidden:
            return False
        if rule.waits_for_mistakes and updated and not at_limit:
            return False  # As on paper, the run ends with one clean pass.
        if self._is_surely_steep(weights):
            return False
        model = problem.model
        if rule.is_step:
            if rule.penalties and not self._head.is_plain:
                return False  # The penalty goes on widening the hinge's band until points pull again.
            return not rule.errors(model.scores(weights, problem.X), problem.targets, model.classes).any()
        downhill = penalised(model, weights, problem.downhill(weights, rule), rule)
        if (strength := corner_strength(model, rule)) is not None:
            # At 0, a weight stays put under any slope that is weaker than the penalty.
            downhill = downhill - np.where(
                weights == 0, downhill.clip(-strength, strength), strength * np.sign(weights)
            )
        slope = math.sqrt(downhill.dot(downhill))
        # A whole batch needs this gradient anyway.
        can_skip = strength is None and not problem.is_whole_batch_case(rule)
        self._last_slope = (slope, weights.copy()) if can_skip else None
        return slope < self._flat_gradient

    def _is_surely_steep(self, weights: Floats) -> bool:
        """Whether the weights are too near the last ones measured for the gradient to have gone flat."""
        if self._last_slope is None:
            return False
        slope, measured_at = self._last_slope
        moved = weights - measured_at
        return slope - self._most_curvature * math.sqrt(moved.dot(moved)) > 2 * self._flat_gradient

    @cached_property
    def _flat_gradient(self) -> float:
        """The gradient is in the units of the label, unless the loss takes only the sign of an error."""
        problem = self.problem
        unit = problem.model.label.spread(problem.y) if self._head.is_plain else 1.0
        return (self.rule.tolerance or FLAT_GRADIENT) * unit

    @cached_property
    def _most_curvature(self) -> float:
        """A bound on how fast the gradient changes with the weights."""
        square_length = float((self.problem.X**2).sum(axis=1).mean()) + 1
        return (
            max(1.0, self._head.curvature) * square_length + self.problem.penalty_curvatures(self.rule).max()
        )

    @cached_property
    def _largest_steps(self) -> list[float]:
        sizes = self.problem.largest_inputs.tolist() * self.problem.model.sizes[-1]
        return [self.rule.lr * size or 1.0 for size in sizes]

    def _fingerprint(self, weights: Floats) -> Hashable:
        """The weights, measured in steps and rounded, so that rounding dust cannot hide a repeat."""
        if self._origin is None:
            self._origin = weights.copy()
        if len(weights) > MOST_WEIGHTS_KEPT:
            return hash((((weights - self._origin) / self._largest_steps * 1e9 + 0.5) // 1).tobytes())
        measures = zip(weights.tolist(), self._origin.tolist(), self._largest_steps, strict=True)
        # To nine decimals. `round` is many times slower, and this runs twice in every epoch.
        return tuple([((weight - origin) / step * 1e9 + 0.5) // 1 for weight, origin, step in measures])
