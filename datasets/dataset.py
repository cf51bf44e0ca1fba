"""Labelled points: where each is drawn, what the model reads of it, and what it should predict."""

import hashlib
import math
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_POINTS = 10_000
MAX_CLASSES = 10
MAX_INPUTS = 1024
# Points times inputs. The page holds them all, and so does saved work.
MAX_INPUT_VALUES = 2_000_000
# Squares and products of coordinates, and of the weights that grow from them, must stay finite.
MAX_COORDINATE = 1e15
# The name of the second axis of points that have one feature. Their second coordinate is 0.
NO_SECOND_COLUMN = "(no second column)"
SMALLEST_IMAGE_SIDE = 4

Indices = NDArray[np.intp]
HOLDOUT_STREAM = 3


class DataError(ValueError):
    """Points that cannot be used. The message is one sentence for the user, and names the cause."""


def side_of_square(count: int) -> int:
    """The side of the picture that this many pixels would make, or 0."""
    side = math.isqrt(count)
    return side if side >= SMALLEST_IMAGE_SIDE and side**2 == count else 0


@dataclass(frozen=True, eq=False)
class Dataset:
    """`X` has shape (n, 2): the coordinates at which each point is drawn. All names are plain text.

    `y` holds each point's place in `class_names`. With no class names, it holds a number to predict.
    The model reads features made from X, unless there are `inputs`, of shape (n, d).
    """

    X: NDArray[np.float64]
    y: NDArray[Any]
    axis_names: tuple[str, str] = ("x₁", "x₂")
    class_names: tuple[str, ...] = ("class 0", "class 1")
    target_name: str = "y"
    inputs: NDArray[np.float64] | None = None
    input_names: tuple[str, ...] = ()
    unused_columns: tuple[str, ...] = ()  # those of a file's columns that could have been inputs too

    @property
    def predicts_number(self) -> bool:
        return not self.class_names

    @property
    def are_classes_named(self) -> bool:
        return any(name != f"class {label}" for label, name in enumerate(self.class_names))

    @property
    def has_one_column(self) -> bool:
        return self.inputs is None and self.axis_names[1] == NO_SECOND_COLUMN and not self.X[:, 1].any()

    @cached_property
    def fingerprint(self) -> str:
        """Equal for datasets that are alike in every way."""
        values = (getattr(self, field.name) for field in fields(self))
        parts = [part.tobytes() if isinstance(part, np.ndarray) else repr(part).encode() for part in values]
        return hashlib.sha256(b"".join(parts)).hexdigest()

    @cached_property
    def image_side(self) -> int:
        """The side of the square of pixels that the inputs are, or 0. Pixels share one range, from 0 up."""
        if self.inputs is None or not len(self.inputs):
            return 0
        side, brightest = side_of_square(self.inputs.shape[1]), self.inputs.max(axis=0)
        share_a_range = self.inputs.min() >= 0 and np.mean(brightest >= 0.9 * brightest.max()) >= 0.25
        return side if share_a_range and np.mean(self.inputs == 0) >= 0.2 else 0


def split(n: int, holdout: float, train_size: int | None, seed: int | None) -> tuple[Indices, Indices]:
    """Training and test rows, each in listed order. `holdout` is a count, or a fraction below 1.

    Without a seed the last rows are the test rows. Give one where rows may be sorted, as in a file.
    """
    tested = min(n, int(holdout)) if holdout >= 1 else max(round(holdout * n), holdout > 0 and n > 1)
    rows = np.arange(n) if seed is None else np.random.default_rng([seed, HOLDOUT_STREAM]).permutation(n)
    return np.sort(rows[: n - tested][:train_size]), np.sort(rows[n - tested :])
