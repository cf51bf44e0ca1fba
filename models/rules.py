"""One learning rule, three activations.

With z = w·x + b, labels y in {0, 1} and ŷ = activation(z):

    w ← w + η (y − ŷ) x        b ← b + η (y − ŷ)

`training.py` applies it. The activation chooses the head, which decides the loss that this descends.
That is the plain rule. A penalty, another loss or an optimizer departs from it, and has its own module.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arithmetic import Floats
from .heads import Head
from .labels import TwoClasses, label_with
from .losses import LOSSES
from .optimizers import OPTIMIZERS, Optimizer
from .penalties import PENALTIES, Penalty

ACTIVATIONS = TwoClasses.heads
# The outputs for one score. On single numbers, plain floats outrun arrays.
OUTPUTS_OF_ONE: dict[str, Callable[[float], float]] = {
    "step": lambda z: 1.0 if z > 0.0 else 0.0,
    "sigmoid": lambda z: 1.0 / (1.0 + math.exp(-z)) if z > -700.0 else 0.0,
    "linear": lambda z: z,
}
# What the step says at z = 0, for a point of class 0 and for a point of class 1.
TIES = {"zero": (0.0, 0.0), "one": (1.0, 1.0), "mistake": (1.0, 0.0)}
NOTATIONS = ("binary", "signed", "signed-error")
ORDERS = ("fixed", "shuffled", "random")


@dataclass(frozen=True)
class Rule:
    """Everything about learning that may change in the middle of a run."""

    activation: str = "step"
    lr: float = 0.1
    tie: str = "zero"
    notation: str = "binary"
    learn_bias: bool = True
    order: str = "fixed"
    batch: int | str = 1
    l2: float = 0.0
    l1: float = 0.0
    loss: str = "cross-entropy"
    optimizer: str = "sgd"
    momentum: float = 0.9
    tolerance: float = 0.0  # see engine/stopping.py

    def __post_init__(self) -> None:
        choices = {
            "activation": ACTIVATIONS,
            "tie": TIES,
            "notation": NOTATIONS,
            "order": ORDERS,
            "loss": LOSSES,
            "optimizer": OPTIMIZERS,
        }
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {getattr(self, name)!r}.")
        if not (isinstance(self.lr, Real) and 0 < float(self.lr) < math.inf):
            raise ValueError(f"lr must be a number above 0, not {self.lr!r}.")
        for name in (*PENALTIES, "tolerance"):
            if not (isinstance(value := getattr(self, name), Real) and 0 <= float(value) < math.inf):
                raise ValueError(f"{name} must be a number, 0 or more, not {value!r}.")
        if not (isinstance(self.momentum, Real) and 0 <= float(self.momentum) < 1):
            raise ValueError(f"momentum must be a number from 0 to below 1, not {self.momentum!r}.")
        if not isinstance(self.learn_bias, bool | np.bool_):
            raise ValueError(f"learn_bias must be True or False, not {self.learn_bias!r}.")
        if self.batch != "all" and not (isinstance(self.batch, int | np.integer) and self.batch >= 1):
            raise ValueError(f"batch must be a whole number, 1 or more, or 'all', not {self.batch!r}.")

    @property
    def is_step(self) -> bool:
        return self.activation == "step"

    @cached_property
    def penalties(self) -> dict[str, tuple[Penalty, float]]:
        """Those in force, with their strengths."""
        return {name: (one, getattr(self, name)) for name, one in PENALTIES.items() if getattr(self, name)}

    @property
    def descent(self) -> Optimizer:
        """The optimizer in force. The step has no slope to remember, so it takes the plain rule."""
        return OPTIMIZERS["sgd" if self.is_step else self.optimizer]

    def departures(self, classes: int = 2) -> list[str]:
        """The settings that make this other than the textbook's plain rule."""
        parts = {"loss": self.head(classes), "optimizer": self.descent}
        return [*self.penalties, *(name for name, part in parts.items() if not part.is_plain)]

    @property
    def plain(self) -> "Rule":
        return replace(self, **{name: getattr(Rule, name) for name in self.departures()})

    @property
    def waits_for_mistakes(self) -> bool:
        """Whether a correct point leaves the weights alone."""
        return self.is_step and not self.penalties

    @property
    def error_scale(self) -> float:
        """With labels and outputs of −1 and +1, y − ŷ is twice as large."""
        return 2.0 if self.is_step and self.notation == "signed-error" and self.head().is_plain else 1.0

    @property
    def output_of_one(self) -> Callable[[float, float], float]:
        """`outputs` for one score and its label."""
        output = OUTPUTS_OF_ONE[self.activation]
        at_tie = TIES[self.tie] if self.is_step else (output(0.0), output(0.0))
        return lambda z, y: output(z) if z else at_tie[int(y)]

    def batch_size(self, n: int) -> int:
        return n if self.batch == "all" else min(int(self.batch), n)

    def head(self, classes: int = 2) -> Head:
        label, loss = label_with(classes), LOSSES[self.loss]
        is_in_force = loss.activation == self.activation and loss.label == label.name
        return loss.head if is_in_force else label.heads[self.activation]

    def outputs(self, z: Floats, y: NDArray[Any], classes: int = 2) -> Floats:
        """ŷ for each point. The targets matter only to `tie="mistake"`."""
        head = self.head(classes)
        y_hat = head.output(z)
        if not head.has_ties:
            return y_hat
        for_class_0, for_class_1 = TIES[self.tie]
        return np.where(z == 0, np.where(y, for_class_1, for_class_0), y_hat)

    def errors(self, z: Floats, y: NDArray[Any], classes: int = 2) -> Floats:
        """y − ŷ for each point: minus the slope of its loss along z."""
        head = self.head(classes)
        if head.error:
            return head.error(z, y)
        if head.has_ties:
            return (y - self.outputs(z, y)) * self.error_scale
        return y - head.output(z)
