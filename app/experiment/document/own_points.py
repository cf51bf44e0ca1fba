"""Points that the user drew, typed or opened, and their form in a saved file."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ....datasets import Dataset
from ....datasets.dataset import MAX_CLASSES, MAX_COORDINATE, MAX_INPUT_VALUES, MAX_INPUTS, MAX_POINTS
from ..settings.parameters import InputError

MAX_NAME = 200


@dataclass(frozen=True, eq=False)
class OwnPoints:
    dataset: Dataset
    from_file: bool  # only a file's points are standardized by default

    @classmethod
    def none(cls) -> Self:
        return cls(Dataset(np.zeros((0, 2)), np.zeros(0, dtype=np.int64)), from_file=False)

    @classmethod
    def of_file(cls, dataset: Dataset) -> Self:
        """A single row counts as typed, since standardizing would turn it into zeros."""
        return cls(dataset, from_file=len(dataset.y) > 1)

    @classmethod
    def from_json(cls, raw: Any) -> Self:
        rows = raw.get("rows") if isinstance(raw, dict) else None
        if not isinstance(rows, list):
            raise InputError("The points are damaged: they have no list of rows.")
        if len(rows) > MAX_POINTS:
            raise InputError(f"There are {len(rows):,} points, and the limit is {MAX_POINTS:,}.")
        for number, row in enumerate(rows, 1):
            if not (is_numbers(row, MAX_COORDINATE) and len(row) == 3):
                raise InputError(
                    f"Point {number} must be two numbers within ±{MAX_COORDINATE:g}, and a class or a number."
                )
        table = np.array(rows, dtype=float).reshape(-1, 3)
        axes = _names(raw.get("axes", Dataset.axis_names), "axes", range(2, 3))
        classes = _class_names(raw, table[:, 2])
        dataset = Dataset(
            table[:, :2].copy(),
            table[:, 2].astype(np.int64 if classes else float),
            (axes[0], axes[1]),
            classes,
            _names([raw.get("target", Dataset.target_name)], "target", range(1, 2))[0],
            *_inputs(raw.get("inputs"), len(rows)),
            _names(raw.get("unused", ()), "unused columns", range(MAX_INPUTS + 1)),
        )
        return cls(dataset, raw.get("from_file") is True)

    def for_others(self) -> Self:
        """The name of a column that was left out may be private, so only their count is passed on."""
        blanks = ("",) * len(self.dataset.unused_columns)
        return replace(self, dataset=replace(self.dataset, unused_columns=blanks))

    def to_json(self) -> dict[str, Any]:
        points = self.dataset
        written = {
            "rows": [[*x, label] for x, label in zip(points.X.tolist(), points.y.tolist(), strict=True)],
            "axes": _clipped(points.axis_names),
            "classes": _clipped(points.class_names),
            "from_file": self.from_file,
        }
        if points.predicts_number:
            written["target"] = points.target_name[:MAX_NAME]
        if points.inputs is not None:
            # Whole numbers, such as pixels, are half as long without their ".0".
            values = points.inputs if (points.inputs % 1).any() else points.inputs.astype(np.int64)
            written["inputs"] = {"names": _clipped(points.input_names), "values": values.tolist()}
        if points.unused_columns:
            written["unused"] = _clipped(points.unused_columns[:MAX_INPUTS])
        return written


def is_numbers(raw: object, limit: float) -> bool:
    return isinstance(raw, list) and all(type(value) in (int, float) and abs(value) <= limit for value in raw)


def _clipped(names: Any) -> list[str]:
    return [name[:MAX_NAME] for name in names]


def _names(raw: Any, what: str, counts: range) -> tuple[str, ...]:
    if not (isinstance(raw, list | tuple) and len(raw) in counts and all(type(name) is str for name in raw)):
        how_many = counts[0] if len(counts) == 1 else f"from {counts[0]} to {counts[-1]:,}"
        raise InputError(f"The points are damaged: their {what} must be {how_many} names.")
    return tuple(_clipped(raw))


def _class_names(raw: dict[str, Any], labels: np.ndarray) -> tuple[str, ...]:
    """None for a number to predict, which an empty list or the name of a target asks for."""
    if raw.get("classes") == [] or ("classes" not in raw and "target" in raw):
        return ()
    if not (is_class := np.isin(labels, np.arange(MAX_CLASSES))).all():
        raise InputError(
            f"Point {np.argmin(is_class) + 1}'s class must be a whole number from 0 to {MAX_CLASSES - 1}."
        )
    named = _names(raw.get("classes", Dataset.class_names), "classes", range(2, MAX_CLASSES + 1))
    return (*named, *(f"class {label}" for label in range(len(named), int(labels.max(initial=0)) + 1)))


def _inputs(raw: Any, count: int) -> tuple[np.ndarray | None, tuple[str, ...]]:
    if raw is None:
        return None, ()
    names = _names(raw.get("names") if isinstance(raw, dict) else None, "inputs", range(1, MAX_INPUTS + 1))
    if count * len(names) > MAX_INPUT_VALUES:
        raise InputError(
            f"There are {count * len(names):,} input values, and the limit is {MAX_INPUT_VALUES:,}."
        )
    try:
        values = np.array(raw.get("values"), dtype=float).reshape(count, len(names))
    except (TypeError, ValueError, OverflowError):
        values = None
    if values is None or not (abs(values) <= MAX_COORDINATE).all():
        raise InputError(f"The points are damaged: each must have {len(names)} inputs, which are numbers.")
    return values, names
