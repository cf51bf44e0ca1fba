"""The points, as CSV. `datasets/files/exported.py` describes the columns, and reads them back."""

from collections.abc import Generator

import numpy as np

from ...datasets import Dataset
from ...datasets.files.exported import CLASS_NAME, LABEL, TAGS, USED_FOR
from ..experiment.document.document import Document
from .tables import BYTE_ORDER_MARK, csv_text


def points_csv(document: Document) -> Generator[float | str, None, dict[str, str | None]]:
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
