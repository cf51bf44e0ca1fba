"""When a run is over, and why."""

import math
from functools import cached_property

import numpy as np

from ..arithmetic import Floats
from ..rules import Rule
from ..training import corner_strength, penalised
from .problem import Problem

FLAT_GRADIENT = 1e-7


class Stopping:
    """Decides after each epoch whether the run is over. It sees only the epochs after the run's last edit."""

    def __init__(self, problem: Problem, rule: Rule, epochs: int, stop_at_cycle: bool) -> None:
        self.problem, self.rule, self.epochs = problem, rule, epochs
        self._head = rule.head(problem.model.classes)
        self._watches_cycles = stop_at_cycle and rule.is_step and rule.order == "fixed"
        self._first_epoch_with: dict[int, int] = {}
        self._origin: Floats | None = None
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
        model = problem.model
        if rule.is_step:
            if rule.penalties and not self._head.is_plain:
                return False  # The penalty keeps widening the hinge's margin until points fall inside it.
            return not rule.errors(model.scores(weights, problem.X), problem.targets, model.classes).any()
        downhill = penalised(model, weights, problem.downhill(weights, rule), rule)
        if (strength := corner_strength(model, rule)) is not None:
            # At 0, a weight stays put under any slope that is weaker than the penalty.
            downhill = downhill - np.where(
                weights == 0, downhill.clip(-strength, strength), strength * np.sign(weights)
            )
        return math.sqrt(downhill.dot(downhill)) < self._flat_gradient

    @cached_property
    def _flat_gradient(self) -> float:
        """The gradient is in the units of the label, unless the loss takes only the sign of an error."""
        problem = self.problem
        unit = problem.model.label.spread(problem.y) if self._head.is_plain else 1.0
        return (self.rule.tolerance or FLAT_GRADIENT) * unit

    @cached_property
    def _largest_steps(self) -> Floats:
        steps = self.rule.lr * np.tile(self.problem.largest_inputs, self.problem.model.sizes[-1])
        return np.where(steps > 0, steps, 1.0)

    def _fingerprint(self, weights: Floats) -> int:
        """A hash of the weights, rounded to a billionth of a step so that rounding error hides no repeat."""
        if self._origin is None:
            self._origin = weights.copy()
        return hash(np.floor((weights - self._origin) / self._largest_steps * 1e9 + 0.5).tobytes())
