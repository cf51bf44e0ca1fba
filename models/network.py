"""The model: inputs → hidden layers, none or more → scores. A neuron is a network of one layer.

Its weights are one flat array: layer after layer, unit after unit, each unit's bias last.
X has shape (n, inputs). With one output unit the scores have shape (n,), and otherwise (n, outputs).
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .arithmetic import Floats, sigmoid, weighted_sum
from .labels import Label, label_with


@dataclass(frozen=True)
class HiddenActivation:
    title: str
    output: Callable[[Floats], Floats]
    slope: Callable[[Floats], Any]  # from the output h
    code: str  # the output, for an exported script
    slope_code: str
    rates: tuple[float, float]  # the default η for one hidden layer, and for several
    start_variance: float = 1.0  # of a starting weight, times the number of its unit's inputs


HIDDEN_ACTIVATIONS = {
    "tanh": HiddenActivation("tanh", np.tanh, lambda h: 1 - h * h, "np.tanh({})", "(1 - {0}**2)", (0.5, 0.1)),
    "relu": HiddenActivation(
        "ReLU",
        lambda z: np.maximum(z, 0.0),
        lambda h: h > 0,
        "np.maximum({}, 0)",
        "({} > 0)",
        (0.1, 0.04),
        2.0,
    ),
    "sigmoid": HiddenActivation(
        "Sigmoid", sigmoid, lambda h: h * (1 - h), "1 / (1 + np.exp(-({})))", "{0} * (1 - {0})", (1.0, 1.0)
    ),
    "linear": HiddenActivation("Linear", lambda z: z, lambda h: 1.0, "{}", "1", (0.05, 0.02)),
}


class Trace(NamedTuple):
    """What the forward pass computes for some points, which backpropagation then needs."""

    layers: list[Floats]
    values: list[Floats]  # what each layer reads: X, and then each hidden layer's outputs
    scores: Floats


@dataclass(frozen=True)
class Network:
    sizes: tuple[int, ...]  # the inputs, the units of each hidden layer, and the output units
    hidden_activation: str = "tanh"
    label: Label = field(default=label_with(2))
    # What the inputs were divided by, so that a penalty can apply to the weights in the inputs' own units.
    input_scales: tuple[float, ...] = ()

    @classmethod
    def of(
        cls, inputs: int, classes: int = 2, hidden: tuple[int, ...] = (), activation: str = "tanh"
    ) -> Self:
        """Two classes share one output unit, and more have one each. With none, it predicts a number."""
        label = label_with(classes)
        return cls((inputs, *hidden, label.outputs), activation, label)

    @cached_property
    def hidden(self) -> tuple[int, ...]:
        return self.sizes[1:-1]

    @cached_property
    def classes(self) -> int:
        return self.label.classes

    @cached_property
    def is_one_unit(self) -> bool:
        return self.sizes[1:] == (1,)

    @cached_property
    def is_neuron(self) -> bool:
        """One unit that tells two classes apart, which is what the exact solvers are about."""
        return not self.hidden and self.classes == 2

    @cached_property
    def _places(self) -> list[tuple[slice, int]]:
        """Where each layer lies among the weights, and how many units it has."""
        ends = accumulate(((inputs + 1) * units for inputs, units in pairwise(self.sizes)), initial=0)
        return [(slice(*place), units) for place, units in zip(pairwise(ends), self.sizes[1:], strict=True)]

    @cached_property
    def size(self) -> int:
        return self._places[-1][0].stop

    @cached_property
    def is_bias(self) -> NDArray[np.bool_]:
        marks = np.zeros(self.size)
        for layer in self.layers(marks):
            layer[:, -1] = 1
        return marks == 1

    @cached_property
    def penalty_factors(self) -> Floats:
        """What each weight is multiplied by before a penalty sees it. A bias has 0, and is left alone."""
        factors = np.where(self.is_bias, 0.0, 1.0)
        self.layers(factors)[0][:, :-1] /= self.input_scales or 1.0
        return factors

    def layers(self, weights: Floats) -> list[Floats]:
        """Views of the weights, with a row for each unit."""
        return [weights[place].reshape(units, -1) for place, units in self._places]

    def with_first_layer(self, weights: Floats, change: Callable[[Floats], Floats]) -> Floats:
        """A copy of the weights, or of rows of them, with `change` applied to the first layer's units."""
        place, changed = self._places[0][0], weights.copy()
        first = weights[..., place]
        changed[..., place] = change(first.reshape(-1, self.sizes[0] + 1)).reshape(first.shape)
        return changed

    def trace(self, weights: Floats, X: Floats, minus: float = 0.0, as_on_paper: bool = True) -> Trace:
        """The forward pass. `minus` is subtracted from the scores, and `as_on_paper` keeps ties exact."""
        layers, values = self.layers(weights), [X]
        activate = HIDDEN_ACTIVATIONS[self.hidden_activation].output
        for layer in layers[:-1]:
            values.append(activate(values[-1].dot(layer[:, :-1].T) + layer[:, -1]))
        output = layers[-1][0] if self.sizes[-1] == 1 else layers[-1].T
        if as_on_paper:
            return Trace(layers, values, weighted_sum(values[-1], output[:-1], output[-1], minus))
        return Trace(layers, values, values[-1].dot(output[:-1]) + (output[-1] - minus))

    def scores(self, weights: Floats, X: Floats, minus: float = 0.0) -> Floats:
        return self.trace(weights, X, minus).scores

    def unit_errors(self, trace: Trace, errors: Floats) -> list[Floats]:
        """Backpropagation. A unit's error is the next layer's errors, weighted, times its own slope."""
        slope = HIDDEN_ACTIVATIONS[self.hidden_activation].slope
        found = [errors.reshape(-1, self.sizes[-1])]
        for layer, h in zip(trace.layers[:0:-1], trace.values[:0:-1], strict=True):
            found.append(found[-1].dot(layer[:, :-1]) * slope(h))
        return found[::-1]

    def downhill(self, trace: Trace, errors: Floats) -> Floats:
        """Minus the gradient of the mean loss: for each weight, its unit's error times its input."""
        direction, ones = np.empty(self.size), np.ones(len(errors))
        parts = zip(self.layers(direction), self.unit_errors(trace, errors), trace.values, strict=True)
        for layer, unit_errors, inputs in parts:
            layer[:, :-1] = unit_errors.T.dot(inputs)
            layer[:, -1] = ones.dot(unit_errors)
        return direction / len(errors)
