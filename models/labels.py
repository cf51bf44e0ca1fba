"""The three kinds of label: one of two classes, one of many, or a number. The base class suits the first."""

from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import heads as head
from .arithmetic import Floats, Labels
from .heads import Head

FOR_TWO_CLASSES = ("tie", "notation", "threshold")
# In mixed rows the class changes every few rows. In sorted ones it changes in under this share of them.
SORTED_SHARE = 0.05


@dataclass(frozen=True)
class Label:
    classes: int
    name: ClassVar[str]
    heads: ClassVar[dict[str, Head]]  # what each value of `activation` means
    required: ClassVar[dict[str, Any]] = {}  # settings that hold whatever was chosen
    ignored: ClassVar[tuple[str, ...]] = ()  # settings that have no effect on it
    why_unsolved: ClassVar[str] = ""  # why the exact solvers do not cover it
    targets_code: ClassVar[str] = "labels.reshape(-1, 1)"  # `targets` as a table, for an exported script
    noun: ClassVar[str] = "the class"
    error_name: ClassVar[str] = "loss"
    value_type: ClassVar[type] = int

    @property
    def outputs(self) -> int:
        return 1

    @property
    def in_words(self) -> str:
        return f"one of {self.classes} classes"

    def targets(self, y: NDArray[Any]) -> Floats:
        """What the outputs should be. With many classes, a row with a 1 in its class's place."""
        return np.asarray(y, dtype=float)

    def verdicts(self, z: Floats) -> NDArray[Any]:
        """The prediction for each point, from scores that are 0 on the decision boundary."""
        return (z > 0).astype(np.int64)

    def wrong_points(self, said: NDArray[Any], y: NDArray[Any]) -> NDArray[np.intp] | None:
        """Their indices, or None where a prediction is neither right nor wrong."""
        return np.flatnonzero(said != y)

    def one_against_rest(self, y: NDArray[Any]) -> list[Labels]:
        """For each output unit, a 1 at the points of its class."""
        return [1 * (y == one) for one in range(self.classes)[-self.outputs :]]

    def spread(self, y: NDArray[Any]) -> float:
        """The size of a typical error, before any training."""
        return 1.0

    def may_be_sorted(self, y: NDArray[Any]) -> bool:
        return int(np.count_nonzero(np.diff(y))) < SORTED_SHARE * len(y)

    def error(self, loss: float) -> float:
        """The figure that is reported for a mean loss, under `error_name`."""
        return loss

    def misfit(self, guesses: Any, y: NDArray[Any]) -> float:
        """The share that is wrong, or for a number the mean squared error."""
        return float((guesses != y).mean())

    def best_constant(self, y: NDArray[Any]) -> float:
        return float(np.bincount(y).argmax())


class TwoClasses(Label):
    name = "two-classes"
    heads: ClassVar = {"step": head.STEP, "sigmoid": head.SIGMOID, "linear": head.LINEAR}


class ManyClasses(Label):
    name = "many-classes"
    heads: ClassVar = {"step": head.HIGHEST_SCORE, "sigmoid": head.SOFTMAX, "linear": head.LINEAR_FOR_EACH}
    ignored, why_unsolved = FOR_TWO_CLASSES, "there are more than two classes"
    targets_code = "np.eye({classes})[labels.astype(int)]  # a 1 in each class's place"

    @property
    def outputs(self) -> int:
        return self.classes

    def targets(self, y: NDArray[Any]) -> Floats:
        return np.eye(self.classes)[y]

    def verdicts(self, z: Floats) -> NDArray[Any]:
        return head.highest(z)


class Number(Label):
    name = "number"
    heads: ClassVar = dict.fromkeys(TwoClasses.heads, head.LEAST_SQUARES)
    required: ClassVar = {"activation": "linear"}
    ignored = FOR_TWO_CLASSES
    noun, error_name, value_type = "the number", "RMSE", float
    in_words: Any = "a number"

    def verdicts(self, z: Floats) -> NDArray[Any]:
        return z

    def wrong_points(self, said: NDArray[Any], y: NDArray[Any]) -> None:
        return None

    def spread(self, y: NDArray[Any]) -> float:
        """Never so small that rounding would matter beside it."""
        return max(float(y.std()), 1e-6 * float(abs(y).max()), 1e-293) if len(y) else 1.0

    def may_be_sorted(self, y: NDArray[Any]) -> bool:
        return True

    def error(self, loss: float) -> float:
        return (2 * loss) ** 0.5

    def misfit(self, guesses: Any, y: NDArray[Any]) -> float:
        return float(((guesses - y) ** 2).mean())

    def best_constant(self, y: NDArray[Any]) -> float:
        return float(y.mean())


@cache
def label_with(classes: int) -> Label:
    """With no classes, the label is a number."""
    return {0: Number, 1: TwoClasses, 2: TwoClasses}.get(classes, ManyClasses)(classes and max(2, classes))
