"""scikit-learn's conventions for input and errors, kept without importing it.

Its estimator checks look for certain phrases in these messages.
"""

import sys
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arithmetic import Floats

MOST_CLASSES = 1000


class NotFittedError(ValueError, AttributeError):
    """The estimator was used before `fit`."""


def not_fitted(name: str) -> NotFittedError:
    """Where scikit-learn is in use, the error is its `NotFittedError` too."""
    theirs = _their_class("NotFittedError")
    kind: Any = type("NotFittedError", (NotFittedError, theirs), {}) if theirs else NotFittedError
    return kind(f"This {name} is not fitted yet: call fit first.")


def as_table(X: ArrayLike) -> Floats:
    if hasattr(X, "toarray"):
        raise TypeError("X is sparse. Pass X.toarray() instead.")
    if np.iscomplexobj(np.asarray(X)):
        raise ValueError("Complex data not supported.")
    table = np.ascontiguousarray(X, dtype=float)
    if table.ndim != 2:
        raise ValueError(
            f"X must have shape (rows, features), not {table.shape}. "
            "Reshape your data: one feature is X.reshape(-1, 1), and one row is X.reshape(1, -1)."
        )
    if 0 in table.shape:
        missing = "feature" if len(table) else "sample"
        raise ValueError(f"X has 0 {missing}(s) (shape={table.shape}) while a minimum of 1 is required.")
    if not np.isfinite(table).all():
        raise ValueError("X holds NaN or infinity.")
    return table


def as_labels(y: ArrayLike | None, rows: int) -> NDArray[Any]:
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    labels = np.asarray(y)
    if labels.shape == (rows, 1):
        words = "A column-vector y was passed when a 1d array was expected."
        warnings.warn(words, _their_class("DataConversionWarning") or UserWarning, stacklevel=3)
        labels = labels[:, 0]
    if labels.shape != (rows,):
        raise ValueError(f"y must hold one label for each of the {rows} rows of X, not shape {labels.shape}.")
    return labels


def as_numbers(y: ArrayLike | None, rows: int) -> Floats:
    labels = as_labels(y, rows)
    if np.iscomplexobj(labels):
        raise ValueError("Complex data not supported.")
    try:
        numbers = labels.astype(float)
    except ValueError as error:
        raise ValueError(f"y must hold numbers to predict: {error}.") from None
    if not np.isfinite(numbers).all():
        raise ValueError("y holds NaN or infinity.")
    return numbers


def classes_in(y: ArrayLike) -> NDArray[Any]:
    try:
        classes = np.unique(y)
    except TypeError:
        raise ValueError("The labels in y cannot be sorted: some are missing, or of another type.") from None
    is_float = classes.dtype.kind == "f"
    if is_float and not np.isfinite(classes).all():
        raise ValueError("y must hold two classes or more, and it holds NaN or infinity.")
    if len(classes) < 2:
        raise ValueError(f"y must hold two classes or more, and it holds one class: {classes.tolist()}.")
    if len(classes) > 2 and is_float and (classes % 1).any():
        raise ValueError("Unknown label type: continuous. To predict a number, use LinearRegression.")
    if len(classes) > MOST_CLASSES:
        raise ValueError(
            f"y holds {len(classes):,} classes, and the limit is {MOST_CLASSES:,}. "
            "To predict a number, use LinearRegression."
        )
    return classes


def check_count(name: str, value: object, least: int = 1) -> None:
    if not (isinstance(value, int | np.integer) and value >= least):
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def switch(name: str, value: object) -> bool:
    if value not in (True, False, "on", "off"):
        raise ValueError(f"{name} must be True, False, 'on' or 'off', not {value!r}.")
    return value in (True, "on")


def column_names(X: Any) -> list[str] | None:
    """Those of a DataFrame, if they are text."""
    names = list(getattr(X, "columns", []))
    return names if names and all(isinstance(name, str) for name in names) else None


def _their_class(name: str) -> Any:
    return getattr(sys.modules.get("sklearn.exceptions"), name, None)
