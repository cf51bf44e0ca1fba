"""A document with its defaults and its scene worked out. See `Resolved` in `static/js/types.js`."""

from typing import Any

import numpy as np

from ...datasets import DATASETS
from ...datasets.generators import PLACES
from ...models.features import Scaling, max_degree
from ...models.labels import label_with
from ..experiment.document.document import Document
from ..experiment.experiment import Experiment
from ..experiment.scene import Scene
from .wire import packed


def resolved_json(document: Document, known_scene: str | None = None) -> dict[str, Any]:
    experiment = document.experiment
    return {
        "document": document.to_json(),
        "settings": experiment.settings.as_dict(),
        "changes": experiment.changes,
        "defaults": experiment.defaults,
        "startsAtOptimum": experiment.starts_at_optimum,
        "leftToTheLab": experiment.left_to_the_lab,
        "scene": None if experiment.scene.id == known_scene else scene_json(experiment),
        "problems": list(map(str, document.problems)),
        "notes": document.notes,
    }


def scene_json(experiment: Experiment) -> dict[str, Any]:
    scene, entry = experiment.scene, DATASETS.get(experiment.settings.dataset)
    names = scene.names
    return {
        "id": scene.id,
        "points": packed(scene.dataset.X),
        "labels": _compact(scene.dataset.y),
        "inputs": None if scene.dataset.inputs is None else _compact(scene.dataset.inputs),
        "noise": packed(scene.noise) if "noise" in scene.features else None,
        "train": packed(scene.train, "<u2"),
        "test": packed(scene.test, "<u2"),
        "features": [
            {"name": name, "symbol": symbol, "weight": weight}
            for name, symbol, weight in zip(
                scene.features or names.inputs, names.inputs, names.layers[0]["symbols"], strict=False
            )
        ],
        "weightSettings": scene.named_weights,
        "layers": names.layers,
        "labelKind": label_with(len(scene.dataset.class_names)).name,
        "picture": picture_kind(scene),
        "isTargetScaled": scene.is_target_scaled,
        "hiddenActivation": scene.problem.model.hidden_activation,
        "imageSide": scene.dataset.image_side,
        "target": scene.dataset.target_name,
        "targetScaling": _scaling_json(scene.target_scaling),
        "scaling": _scaling_json(scene.scaling),
        "pictureScaling": _scaling_json(scene.picture_scaling),
        "formulas": scene.formulas,
        "digitsLost": scene.digits_lost,
        "axes": scene.dataset.axis_names,
        "hasOneColumn": scene.dataset.has_one_column,
        "classes": scene.dataset.class_names,
        "areClassesNamed": scene.dataset.are_classes_named,
        "options": list(entry.options) if entry else [],
        "maxDegree": max_degree(scene.features),
        "truth": entry.truth(PLACES).round(3).tolist() if entry and entry.truth else None,
        "pointsId": scene.dataset.fingerprint[:16],
        "isGate": scene.is_gate,
        "isMeasured": scene.is_measured,
        "scaledAs": scene.scaled_as,
    }


def picture_kind(scene: Scene) -> str:
    """Which entry of `static/js/picture/kinds/kinds.js` draws the scene."""
    points = scene.dataset
    if points.image_side:
        return "pixels"
    if not points.predicts_number:
        return label_with(len(points.class_names)).name
    if points.inputs is not None:
        has_one_input = list(scene.names.inputs) == [points.axis_names[0]]
    else:
        has_one_input = not (points.X[:, 1].any() and any("x2" in name for name in scene.features))
    return "number-line" if has_one_input else "number-plane"


def _compact(values: np.ndarray) -> dict[str, str]:
    """In the smallest kind of number that holds them exactly."""
    with np.errstate(all="ignore"):
        kind = next(kind for kind in ("u1", "f4", "f8") if (values.astype(kind) == values).all())
    return {"kind": kind, "packed": packed(values, f"<{kind}")}


def _scaling_json(scaling: Scaling) -> dict[str, Any]:
    sent = {"mean": scaling.mean.tolist(), "scale": scaling.scale.tolist(), "mixing": None, "unmixing": None}
    if scaling.mixing is not None:
        sent |= {"mixing": scaling.mixing.tolist(), "unmixing": np.linalg.inv(scaling.mixing).tolist()}
    return sent
