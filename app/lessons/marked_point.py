"""The quantities of the one point that a card marks."""

import numpy as np

from ...models.training import updated
from ..experiment.settings.parameters import InputError
from .snapshot import Snapshot


class MarkedPoint:
    def __init__(self, at: Snapshot) -> None:
        self._at, self._model, self._rule = at, at.problem.model, at.experiment.rule
        self._place = list(at.scene.train).index(at.marked_row)
        X, y = at.problem.X[[self._place]], at.problem.targets[[self._place]]
        if self._model.classes > 2:
            raise InputError("it quotes the marked point's numbers, and with several classes there are many.")
        self._trace = self._model.trace(at.weights, X)
        self._errors = self._rule.errors(self._trace.scores, y, self._model.classes)

        self.z = float(self._trace.scores[0])
        # A network learns a standardized number, but ŷ and y − ŷ are quoted in the data's own units.
        scale, mean = at.scene.target_scaling.scale[0], at.scene.target_scaling.mean[0]
        self.output = float(self._rule.outputs(self._trace.scores, y, self._model.classes)[0] * scale + mean)
        residual = y[0] - self.z
        self.error = float(self._errors[0] if self._model.classes else residual * scale)
        self.loss = float(at.losses(at.weights)[self._place])

    @property
    def next_loss(self) -> float:
        """Its loss after an update on it alone."""
        downhill = self._model.downhill(self._trace, self._errors)
        memory = self._at.memory[: len(self._rule.descent.empty_memory(self._model.size))].copy()
        weights = updated(self._model, self._at.weights, downhill, self._rule, memory)
        return float(self._at.losses(weights)[self._place])

    @property
    def slope(self) -> float:
        """The slope of its loss along the view's `weight`, or else along the first that has one."""
        slopes = -self._model.downhill(self._trace, self._errors)
        place = (self._at.view("weight") or np.argmax(slopes != 0) + 1) - 1
        if place >= self._model.size:
            raise InputError("it quotes the slope of a weight that it does not have.")
        return float(slopes[place])

    def hidden_output(self, unit: int) -> float:
        self._require_unit(unit)
        return float(self._trace.values[1][0, unit - 1])

    @property
    def most_blamed(self) -> int:
        """The unit of the first hidden layer with the largest error."""
        self._require_unit(1)
        return int(np.argmax(abs(self._model.unit_errors(self._trace, self._errors)[0]))) + 1

    def _require_unit(self, unit: int) -> None:
        if not self._model.hidden or self._model.hidden[0] < unit:
            raise InputError("it quotes a hidden unit that it does not have.")
