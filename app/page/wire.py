"""Scenes and frames in the form that the browser reads. `static/js/types.js` describes the same shapes."""

import base64
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...datasets import DATASETS
from ...models.features import FEATURES, Scaling
from ...models.frames import INDEX, VISITS, Chunk
from ...models.run import Run
from ..document import Document
from ..endings import ending_in_words
from ..experiment import Experiment
from ..scene import Scene
from ..settings import WEIGHT_SETTINGS, Settings


def packed(values: ArrayLike, kind: str = "<f8") -> str:
    return base64.b64encode(np.ascontiguousarray(values, dtype=kind).tobytes()).decode()


def opened_json(document: Document, known_scene: str | None = None) -> dict[str, Any]:
    experiment = document.experiment
    settings = experiment.settings.as_dict()
    return {
        "document": document.to_json(),
        "settings": settings,
        "defaults": Settings.from_choices({name: settings[name] for name in ("dataset", "hidden")}).as_dict(),
        "scene": None if experiment.scene.id == known_scene else _scene_json(experiment),
        "problems": document.problems,
        "notes": experiment.notes,
    }


def _scene_json(experiment: Experiment) -> dict[str, Any]:
    scene, entry = experiment.scene, DATASETS.get(experiment.settings.dataset)
    return {
        "id": scene.id,
        "points": packed(scene.dataset.X),
        "labels": packed(scene.dataset.y, "<u2"),
        "noise": packed(scene.noise) if "noise" in scene.features else None,
        "train": packed(scene.train, "<u2"),
        "test": packed(scene.test, "<u2"),
        "features": [
            {
                "name": name,
                "symbol": FEATURES[name].symbol,
                "weight": FEATURES[name].weight_symbol,
                "setting": WEIGHT_SETTINGS[name],
            }
            for name in scene.features
        ],
        "hidden": experiment.settings.hidden,
        "scaling": _scaling_json(scene.scaling),
        "pictureScaling": _scaling_json(scene.picture_scaling),
        "axes": scene.dataset.axis_names,
        "classes": scene.dataset.class_names,
        "options": list(entry.options) if entry else [],
        "isGate": scene.is_gate,
        "isMeasured": scene.is_measured,
        "isStandardized": scene.is_standardized,
    }


def _scaling_json(scaling: Scaling) -> dict[str, list[float]]:
    return {"mean": scaling.mean.tolist(), "scale": scaling.scale.tolist()}


def stretch_json(
    scene: Scene, run: Run, chunks: Sequence[Chunk], frame: int = 0, visit: int = 0, outline_after: int = -1
) -> dict[str, Any]:
    """Consecutive chunks as one stretch, which begins at this frame or this visit, whichever is later."""
    first, last = chunks[0], chunks[-1]
    rows = np.vstack([first.frames, *(chunk.frames[1:] for chunk in chunks[1:])])
    skipped = max(frame - int(rows[0, INDEX]), int(rows[:, VISITS].searchsorted(visit)) - 1, 0)
    rows = rows[min(skipped, len(rows) - 1) :]
    first_visit = min(max(first.first_visit, visit, int(rows[0, VISITS])), last.end.visits)

    visited = None
    if any(edit.rule.order != "fixed" for edit in run.edits):
        points = np.concatenate([chunk.visited for chunk in chunks])
        visited = packed(points[first_visit - first.first_visit :], "<u2")
    ending = last.status and {
        "status": last.status,
        "words": ending_in_words(scene, run, last),
        "frame": int(rows[-1, INDEX]),
        "visit": last.end.visits,
        "cycleStart": run.referee.cycle_start,
    }
    outline = run.outline.frames
    return {
        "frames": packed(rows),
        "firstVisit": first_visit,
        "endVisit": last.end.visits,
        "visited": visited,
        "ending": ending,
        "outline": packed(outline[outline[:, INDEX] > outline_after]),
        "outlineStride": run.outline.stride,
    }
