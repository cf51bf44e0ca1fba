"""The points and the table of visits, as CSV."""

import csv
import io
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ...datasets import Dataset
from ...datasets.files.exported import CLASS_NAME, LABEL, TAGS, USED_FOR
from ...models.arithmetic import tidy
from ..experiment.document.document import Document
from ..experiment.wording import worksheet

MAX_VISITS, MAX_CELLS = 50_000, 5_000_000
FORMULA_SIGNS = ("=", "+", "-", "@")
# Without it, Excel reads UTF-8 as a local code page.
BYTE_ORDER_MARK = "\ufeff"


def points_csv(document: Document) -> Generator[float | str, None, dict[str, str | None]]:
    """`datasets/files/exported.py` describes the columns, and reads them back."""
    scene = document.experiment.scene
    points, labels = scene.dataset, scene.dataset.y.tolist()
    names, values = _inputs(points)
    others: dict[str, list[object]] = {}
    is_plain = tuple(names) == Dataset.axis_names and points.class_names == Dataset.class_names
    if points.class_names and not is_plain:
        others[CLASS_NAME] = [points.class_names[label] for label in labels]
    if len(scene.train) < len(labels):
        uses = np.full(len(labels), "nothing", object)
        uses[scene.train], uses[scene.test] = "training", "test"
        others[USED_FOR] = uses.tolist()
    others[LABEL if points.class_names else points.target_name + TAGS["number"]] = labels

    yield BYTE_ORDER_MARK + csv_text([[*names, *others]])
    for number, (row, *rest) in enumerate(zip(values, *others.values(), strict=True)):
        yield csv_text([[*row.tolist(), *rest]])
        yield number / len(labels)
    return {"note": None}


def _inputs(points: Dataset) -> tuple[list[str], np.ndarray]:
    if points.has_one_column:
        return [points.axis_names[0] + TAGS["only"]], points.X[:, :1]
    if points.inputs is None:
        return list(points.axis_names), points.X
    names, values = list(points.input_names), points.inputs
    is_drawn_by_inputs = set(points.axis_names) <= set(names)
    # A file is always drawn by two of its inputs. Where these points are not, the most varied two serve.
    drawn = map(names.index, points.axis_names) if is_drawn_by_inputs else np.argsort(-values.var(axis=0))
    misleading = (CLASS_NAME, USED_FOR, *TAGS.values())
    tags = {place: TAGS["input"] for place, name in enumerate(names) if name.endswith(misleading)}
    tags.update(zip(drawn, (TAGS["x1"], TAGS["x2"]), strict=False))
    names = [name + tags.get(place, "") for place, name in enumerate(names)]
    # Whole numbers, such as pixels, are half as long without their ".0".
    return names, values if (values % 1).any() else values.astype(np.int64)


def visits_csv(document: Document) -> Generator[float | str, None, dict[str, str | None]]:
    experiment = document.experiment
    scene, run = experiment.scene, document.new_run()
    theta = worksheet.writes_theta(run, document.view.get("theta") == "on")
    columns = worksheet.column_names(scene, theta)
    limit = min(MAX_VISITS, MAX_CELLS // len(columns))
    most = min(limit, run.edits[-1].visit + run.epochs * len(scene.train))
    changes = {change["visit"]: change for change in worksheet.changes(run, range(limit), theta)}
    yield BYTE_ORDER_MARK + csv_text([columns])
    for written, row in enumerate(worksheet.rows(scene, run, theta=theta)):
        if written == limit:
            return {"note": f"The table holds the first {limit:,} visits."}
        lines = [*_rows_of_change(changes[written], columns), row] if written in changes else [row]
        yield csv_text([tidy(cell) if isinstance(cell, float) else cell for cell in line] for line in lines)
        yield min(1.0, written / max(1, most))
    return {"note": None}


def _rows_of_change(change: dict[str, Any], columns: list[str]) -> Iterator[worksheet.Row]:
    """The words go in the column `update`, so that every other column holds only numbers."""
    before = columns.index("update")
    if change["words"]:
        yield [*[""] * before, f"From here on: {change['words']}", *[""] * (len(columns) - before - 1)]
    if change["weights"]:
        yield [*[""] * before, "set by hand", *change["weights"]]


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    file = io.StringIO()
    csv.writer(file).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return file.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name such as =A1 as a formula. It shows one after an apostrophe as text."""
    # Where the locale's separator is the semicolon, a cell also begins after each of those.
    parts = " ".join(cell.split()).split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(FORMULA_SIGNS) else part for part in parts)
