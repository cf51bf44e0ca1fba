"""Heads: how scores become outputs, a loss and a verdict. In each of these, the error is y − ŷ.

`z` holds the scores, and `y` the targets in the same shape. A loss has one value for each point.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from .arithmetic import ROUNDING, Floats, sigmoid


@dataclass(frozen=True)
class Head:
    title: str
    output: Callable[[Floats], Floats]
    loss: Callable[[Floats, Floats], Floats]
    curvature: float  # the most that the loss bends, as z changes
    code: str  # the output, for an exported script
    words: str  # the output, for a student
    has_ties: bool = False  # the setting `tie` decides its output at z = 0
    # For two classes: the z above which it says 1, given the threshold on probability.
    cut: Callable[[float], float] = lambda threshold: 0.0
    # Minus the loss's slope along z, from z and y, where that is not y − ŷ. See losses.py.
    error: Callable[[Floats, Floats], Floats] | None = None
    error_formula: str = "(y − ŷ)"
    error_code: str = "y - y_hat"

    @property
    def is_plain(self) -> bool:
        return self.error is None


def cross_entropy(z: Floats, y: Floats) -> Floats:
    """−ln of the probability given to the true class."""
    return np.logaddexp(0.0, (1 - 2 * y) * z)


def half_square(errors: Floats) -> Floats:
    return (errors**2 if errors.ndim == 1 else (errors**2).sum(axis=1)) / 2


def highest(z: Floats) -> np.ndarray:
    """The place of each row's highest score. A tie, as on paper, goes to the first."""
    top = z.max(axis=1, keepdims=True)
    return (z >= top - ROUNDING * abs(top)).argmax(axis=1)


def softmax(z: Floats) -> Floats:
    """For one point's scores, or for a row of them for each point."""
    if z.ndim == 1:
        return np.exp(z - np.logaddexp.reduce(z))
    # NumPy is many times quicker down long columns than along short rows.
    columns = np.ascontiguousarray(z.T)
    powers = np.exp(columns - columns.max(axis=0))
    return (powers / powers.sum(axis=0)).T


STEP = Head(
    title="Step function",
    output=lambda z: (z > 0).astype(float),
    loss=lambda z, y: np.maximum(0.0, (1 - 2 * y) * z),
    curvature=math.inf,
    code="np.where(z > 0, 1, 0)",
    words="ŷ is {one} where z > 0 and {zero} where z < 0, and at z = 0 it is {tie}",
    has_ties=True,
)
SIGMOID = Head(
    title="Sigmoid",
    output=sigmoid,
    loss=cross_entropy,
    curvature=0.25,
    code="1 / (1 + np.exp(-z))",
    words="ŷ = 1 / (1 + e^−z)",
    cut=lambda threshold: math.log(threshold / (1 - threshold)),
)
LINEAR = Head(
    title="Linear (Adaline)",
    output=lambda z: z,
    loss=lambda z, y: half_square(y - z),
    curvature=1.0,
    code="z",
    words="ŷ = z",
    cut=lambda threshold: 0.5,
)
LEAST_SQUARES = replace(LINEAR, title="Least squares", words="ŷ is the weighted sum itself", cut=Head.cut)
OWN_CLASS = "y is 1 for the point's own class, and 0 for the others"
LINEAR_FOR_EACH = replace(LINEAR, words=f"each class's ŷ is its z. {OWN_CLASS}", cut=Head.cut)
HIGHEST_SCORE = Head(
    title="Multiclass perceptron",
    output=lambda z: (highest(z)[:, None] == np.arange(z.shape[1])).astype(float),
    loss=lambda z, y: z.max(axis=1) - (y * z).sum(axis=1),
    curvature=math.inf,
    code="np.eye(z.shape[-1])[z.argmax(axis=-1)]",
    words="ŷ is 1 for the class with the highest z, or the first of those in a tie, and 0 for the others. "
    + OWN_CLASS,
)
SOFTMAX = Head(
    title="Softmax",
    output=softmax,
    loss=lambda z, y: np.logaddexp.reduce(z, axis=1) - (y * z).sum(axis=1),
    curvature=0.5,
    code="np.exp(z - np.logaddexp.reduce(z, axis=-1, keepdims=True))",
    words=f"each class's ŷ is its e^z, divided by the sum of all the classes' e^z. {OWN_CLASS}",
)
