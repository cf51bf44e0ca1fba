"""The losses that can be chosen. Each is for one activation and one kind of label, and gives it a head."""

from dataclasses import dataclass, replace

import numpy as np

from .arithmetic import Floats, sigmoid
from .heads import LEAST_SQUARES, SIGMOID, STEP, Head, half_square

# A point with y z exactly 1 causes no update, even if rounding puts it slightly below.
BAND_EDGE = 1 - 1e-9


@dataclass(frozen=True)
class Loss:
    title: str
    activation: str
    label: str
    head: Head


def _squared_error(z: Floats, y: Floats) -> Floats:
    y_hat = sigmoid(z)
    return (y - y_hat) * (y_hat * (1 - y_hat))


def _hinge_error(z: Floats, y: Floats) -> Floats:
    sign = 2.0 * y - 1
    return sign * (sign * z < BAND_EDGE)


SQUARED_SIGMOID = replace(
    SIGMOID,
    loss=lambda z, y: half_square(y - sigmoid(z)),
    curvature=0.08,
    error=_squared_error,
    error_formula="(y − ŷ) ŷ (1 − ŷ)",
    error_code="(y - y_hat) * y_hat * (1 - y_hat)",
)
HINGE = replace(
    STEP,
    title="Hinge",
    loss=lambda z, y: np.maximum(0.0, 1 - (2 * y - 1) * z),
    error=_hinge_error,
    error_formula="y",
    error_code=f"(2 * y - 1) * ((2 * y - 1) * z < {BAND_EDGE})",
)
LEAST_DEVIATIONS = replace(
    LEAST_SQUARES,
    title="Least absolute error",
    loss=lambda z, y: abs(y - z),
    curvature=np.inf,
    error=lambda z, y: np.sign(y - z) * (abs(y - z) > 1e-11 * abs(y)),
    error_formula="sign(y − ŷ)",
    error_code="np.sign(y - y_hat) * (abs(y - y_hat) > 1e-11 * abs(y))",
)

LOSSES = {
    "cross-entropy": Loss("Cross-entropy", "sigmoid", "two-classes", SIGMOID),
    "squared": Loss("Squared", "sigmoid", "two-classes", SQUARED_SIGMOID),
    "hinge": Loss("Hinge", "step", "two-classes", HINGE),
    "absolute": Loss("Absolute", "linear", "number", LEAST_DEVIATIONS),
}
