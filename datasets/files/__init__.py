"""The reader of users' data: from a path, a file's bytes, pasted text or a table in memory to points.

`text` and `workbook` give `rows`, and `layout` finds the `table` among them. `roles` says which columns are
the label and the inputs, and `points` reads those.
"""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ..dataset import DataError, Dataset
from .limits import MAX_TEXT_BYTES, Steps, check_bytes, finished
from .points import LoadedPoints, choose_points
from .rows import Grid
from .table import Table, build_table, table_of_columns
from .text import SeparatorFinder, decode, split_text

ZIP_SIGNATURE = b"PK\x03\x04"
OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"


def grid_in_steps(
    content: bytes | str,
    encoding: str | None = None,
    sheet: str | None = None,
    find_separator: SeparatorFinder | None = None,
) -> Steps[Grid]:
    """`content` is a file's bytes, or pasted cells. Its format is told from its first bytes, not its name."""
    check_bytes(len(content))
    if isinstance(content, str):
        return (yield from split_text(content, find_separator))
    if content.startswith(OLD_EXCEL_SIGNATURE):
        raise DataError(
            "Old Excel files (.xls) and workbooks with a password cannot be read, "
            "so save the table as a plain .xlsx or as CSV."
        )
    if content.startswith(ZIP_SIGNATURE):
        from .workbook import read_workbook

        return (yield from read_workbook(content, sheet and str(sheet)))
    text, caveats = decode(content, encoding)
    return replace((yield from split_text(text, find_separator)), caveats=caveats)


def read_table(content: bytes | str, encoding: str | None = None, sheet: str | None = None) -> Table:
    return finished(build_table(finished(grid_in_steps(content, encoding, sheet))))


def load_data(
    data: Any, *, encoding: str | None = None, sheet: str | None = None, **choices: Any
) -> LoadedPoints:
    """The points in a file, a DataFrame, a dict of columns or an array of rows. See `Choices`."""
    if isinstance(data, str | os.PathLike):
        return choose_points(read_table(read_bytes(Path(data)), encoding, sheet), **choices)
    return choose_points(table_of_columns(_columns_of(data, "data")), **choices)


load_file = load_data


def load_arrays(X: Any, y: Any, **choices: Any) -> LoadedPoints:
    """The points with features `X` and labels `y`, as scikit-learn takes them."""
    features, labels = _columns_of(X, "X"), _columns_of(y, "y")
    if len(labels) != 1:
        raise DataError(f"y must be one column of labels, but it has {len(labels)}.")
    table = table_of_columns([*features, ("y", labels[0][1])])
    choices = {name: value for name, value in choices.items() if value is not None}
    has_no_names = any(column.is_unnamed for column in table)
    for column in [*table][:-1]:
        if column.is_unnamed:
            # An array holds nothing but features, so none of its columns is taken for an ID.
            column.role = "input"
    if has_no_names and not choices.keys() & {"x1", "x2", "inputs"}:
        choices.update(zip(("x1", "x2"), table.columns[:-1], strict=False))
    choices["label"] = table.columns[-1]
    loaded = choose_points(table, **choices)
    if has_no_names and [loaded.x1, loaded.x2] == table.columns[:-1]:
        return replace(loaded, dataset=replace(loaded.dataset, axis_names=Dataset.axis_names))
    return loaded


def _columns_of(data: Any, what: str) -> list[tuple[object, Iterable[object]]]:
    """Named columns. DataFrames are known by their methods, so that pandas need not be installed."""
    if hasattr(data, "columns") and hasattr(data, "to_dict") and not hasattr(data, "items"):
        data = data.to_dict()  # polars
    if hasattr(data, "items") and getattr(data, "ndim", 2) == 2:
        columns = list(data.items())
        if all(np.iterable(values) and not isinstance(values, str) for _, values in columns):
            return columns
    array = data if type(data) is np.ndarray else np.asarray(data, dtype=object)
    if array.ndim not in (1, 2) or not array.size or isinstance(array.flat[0], list | tuple | dict):
        raise DataError(f"{what} must be a DataFrame, a dict of columns, or rows of equal length.")
    return [("", column) for column in array.reshape(len(array), -1).T]


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise DataError(f"“{path}” is a folder, not a file.")
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            return file.read(MAX_TEXT_BYTES + 1)
    except FileNotFoundError:
        raise DataError(f"There is no file “{path}”.") from None
    except OSError as error:
        raise DataError(f"The file “{path}” cannot be read ({error.strerror}).") from None
