"""Penalties on the size of the weights. Each has a setting of its name, which gives its strength."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arithmetic import Floats


@dataclass(frozen=True)
class Penalty:
    """`value` and `slope` are for each weight, at a strength of 1."""

    title: str
    symbol: str  # of its strength
    formula: str
    slope_formula: str
    value: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]
    code: str  # for an exported script: its slope at {w}, or with `has_corner` its shrinkage
    curvature: float = 0.0
    # A gradient step would jump over a corner at 0, so such a penalty shrinks the weights after the step.
    has_corner: bool = False


PENALTIES = {
    "l2": Penalty(
        title="L2 penalty",
        symbol="λ",
        formula="(λ/2) ‖w‖²",
        slope_formula="λ w",
        value=lambda w: w * w / 2,
        slope=lambda w: w,
        code="l2 * {w}",
        curvature=1.0,
    ),
    "l1": Penalty(
        title="L1 penalty",
        symbol="λ₁",
        formula="λ₁ ‖w‖₁",
        slope_formula="λ₁ sign(w)",
        value=np.abs,
        slope=np.sign,
        code="np.clip({w}, -{rate} * l1, {rate} * l1)",
        has_corner=True,
    ),
}
