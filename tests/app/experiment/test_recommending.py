"""Whatever the user does, recommendations leave the past alone and settle at once."""

import random
from itertools import takewhile

import numpy as np
import pytest

from perceptron_lab.app.experiment.document import changes
from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.models.engine.frames import INDEX, VISITS
from support.acting import after, opened
from support.samples.stored import NAMES, points_named

VALUES = {
    "activation": ["sigmoid", "sigmoid", "linear", "step"],
    "lr": [0.05, None],
    "batch": [1, "all", None],
    "l2": [0.01, 0],
    "loss": ["squared"],
    "learn_bias": ["off", "on"],
    "epochs": [50, None],
    "standardize": ["off", "auto"],
    "features": [["x1", "x2", "x1x2"]],
    "hidden": [0, 2],
    "holdout": [5],
    "b": [0.5],
}


def some_points(rng, seed):
    raw = points_named(rng.choice(NAMES), seed)
    rows, kind = np.array(raw["rows"]), rng.choice(["two", "two", "three", "number", "inputs"])
    if kind == "three":
        rows[::5, 2] = 2
    if kind == "number":
        rows[:, 2], raw["classes"] = 30 * rows[:, 2] + np.arange(len(rows)), []
    if kind == "inputs":
        raw["inputs"] = {"names": ["a", "b", "c"], "values": (rows[:, [0, 1, 0]] + [0, 0, 1]).tolist()}
    return OwnPoints.from_json(raw | {"rows": rows.tolist()})


def frames_up_to(document, visit):
    chunks = takewhile(lambda chunk: chunk.first_visit <= visit, document.experiment.new_run().chunks())
    frames = np.unique(np.vstack([chunk.frames for chunk in chunks]), axis=0)
    return frames[frames[:, VISITS] <= visit]


@pytest.mark.parametrize("seed", range(25))
def test_any_actions(seed):
    rng = random.Random(seed)
    points = some_points(rng, seed)
    document = opened(points, {})
    for _ in range(8):
        name = rng.choice([*VALUES, "activation", "activation", "activation"])
        visit = rng.choice([0, document.moment["visit"] + len(document.experiment.scene.train)])
        try:
            changed = after(document, name, rng.choice(VALUES[name]), visit)
        except InputError:
            continue
        if changed.problems:
            continue
        if changed.moment["visit"]:
            np.testing.assert_array_equal(frames_up_to(changed, visit), frames_up_to(document, visit))
        document = changed
        if rng.random() < 0.2:
            document = read_document(changes.reset(document.to_json()), points)
            assert frames_up_to(document, 0)[:, INDEX].tolist() == [0]
        again = read_document(document.to_json() | {"recommend": True}, points)
        once_more = read_document(again.to_json() | {"recommend": True}, points)
        assert (once_more.to_json(), again.problems) == (again.to_json(), [])
