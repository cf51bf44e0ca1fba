"""The three kinds of label: one of two classes, one of many, or a number."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from .arithmetic import Floats, Labels
from .heads import (
    HIGHEST_SCORE,
    LEAST_SQUARES,
    LINEAR,
    LINEAR_FOR_EACH,
    SIGMOID,
    SOFTMAX,
    STEP,
    Head,
    highest,
)


@dataclass(frozen=True)
class Label:
    classes: int
    name: ClassVar[str]
    heads: ClassVar[dict[str, Head]]  # what each value of `activation` means
    required: ClassVar[dict[str, Any]] = {}  # settings that hold whatever was chosen
    noun: ClassVar[str] = "the class"

    @property
    def outputs(self) -> int:
        return 1

    def targets(self, y: NDArray[Any]) -> Floats:
        """What the outputs should be."""
        return np.asarray(y, dtype=float)

    def verdicts(self, z: Floats) -> NDArray[Any]:
        """What the model says of each point. Its scores are measured from the head's cut."""
        return (z > 0).astype(np.int64)

    def wrong_points(self, said: NDArray[Any], y: NDArray[Any]) -> NDArray[np.intp] | None:
        """Their places, or None where an answer is neither right nor wrong."""
        return np.flatnonzero(said != y)

    def one_against_rest(self, y: NDArray[Any]) -> list[Labels]:
        """For each output unit, a 1 at the points of its class."""
        return [1 * (y == one) for one in range(self.classes)[-self.outputs :]]

    def spread(self, y: NDArray[Any]) -> float:
        """The size of a typical error, before any training."""
        return 1.0

    def misfit(self, guesses: Any, y: NDArray[Any]) -> float:
        return float((guesses != y).mean())

    def best_constant(self, y: NDArray[Any]) -> float:
        return float(np.bincount(y).argmax())


class TwoClasses(Label):
    name = "two-classes"
    heads: ClassVar = {"step": STEP, "sigmoid": SIGMOID, "linear": LINEAR}


class ManyClasses(Label):
    name = "many-classes"
    heads: ClassVar = {"step": HIGHEST_SCORE, "sigmoid": SOFTMAX, "linear": LINEAR_FOR_EACH}

    @property
    def outputs(self) -> int:
        return self.classes

    def targets(self, y: NDArray[Any]) -> Floats:
        return np.eye(self.classes)[y]

    def verdicts(self, z: Floats) -> NDArray[Any]:
        return highest(z)


class Number(Label):
    name = "number"
    heads: ClassVar = dict.fromkeys(TwoClasses.heads, LEAST_SQUARES)
    required: ClassVar = {"activation": "linear"}
    noun = "the number"

    def verdicts(self, z: Floats) -> NDArray[Any]:
        return z

    def wrong_points(self, said: NDArray[Any], y: NDArray[Any]) -> None:
        return None

    def spread(self, y: NDArray[Any]) -> float:
        """Never so small that rounding would matter beside it."""
        return max(float(y.std()), 1e-6 * float(abs(y).max()), 1e-293) if len(y) else 1.0

    def misfit(self, guesses: Any, y: NDArray[Any]) -> float:
        return float(((guesses - y) ** 2).mean())

    def best_constant(self, y: NDArray[Any]) -> float:
        return float(y.mean())


@cache
def label_with(classes: int) -> Label:
    """With no classes, the label is a number."""
    return {0: Number, 1: TwoClasses, 2: TwoClasses}.get(classes, ManyClasses)(classes and max(2, classes))
