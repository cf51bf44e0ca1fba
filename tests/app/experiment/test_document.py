"""What users stored must keep opening. Add a sample here for each new format version, and change none."""

import json

import pytest

from perceptron_lab.app.experiment.document.document import VERSION, read_document, read_saved
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.service.first_scene import document_from
from perceptron_lab.models.engine.frames import WEIGHTS

VERSION_1 = """{
  "format": "perceptron-lab", "version": 1,
  "settings": {"dataset": "or", "start": "zero", "lr": 1, "features": ["x1", "x2"]},
  "points": {"rows": [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]], "axes": ["a", "b"], "from_file": false},
  "edits": [{"visit": 2, "weights": [0.5, 1, 1]}, {"visit": 4, "settings": {"lr": 0.5}, "carry_on": true}],
  "moment": {"frame": 2, "visit": 3},
  "view": {"tab": "scores"},
  "pins": [{"label": "first", "weights": [1, 2, 3], "cut": 0}]
}"""


def opened(**changes):
    raw = json.loads(VERSION_1) | changes
    return read_saved(raw, OwnPoints.from_json(raw["points"]))


def test_version_1_opens_whole():
    document, saved = opened(), json.loads(VERSION_1)
    kept = {name: saved[name] for name in saved.keys() - {"format", "points"}}
    assert document.to_json() == kept | {"version": VERSION}
    assert document.experiment.new_run().last_chunk().frames[-1, WEIGHTS].tolist() == [0.5, 1, 0]


def test_a_files_own_points_win_over_its_datasets():
    document = opened(points={"rows": [[0, 0, 1], [5, 5, 0]]})
    assert document.experiment.scene.dataset.X.tolist() == [[0, 0], [5, 5]]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format": "other"}, "not from Perceptron Lab"),
        ({"version": 7}, "newer Perceptron Lab, in format 7"),
        ({"settings": []}, "“settings” is damaged"),
        ({"edits": [{"visit": 2, "weights": [1]}]}, "Edit 1 is damaged"),
        ({"edits": [{"visit": 2}, {"visit": 1}]}, "Edit 2 is damaged"),
        ({"moment": {"frame": -1}}, "moment of the run is damaged"),
        ({"pins": [{"label": 1}]}, "pinned lines are damaged"),
    ],
)
def test_damage_is_named(changes, words):
    with pytest.raises(InputError, match=words):
        opened(**changes)


ROWS = [[1, 2.5, 0], [9, 8, 1], [2, 9, 1], [8, 1, 0], [3, 3, 1], [10, 10, 1], [1, 1, 0], [7, 9, 0]]
# How far x₁ is stretched, the settings, the edits, and the last weights as release 0.1.0 gave them.
FORMAT_1_RUNS = [
    (1, {}, [], [-1.1000000000000323, 0.30000000000000016, 9.199999999999827]),
    (
        1,
        {"activation": "sigmoid", "standardize": "auto"},
        [],
        [-1.7203546163229047, 0.4564041409493579, 9.123052099642809],
    ),
    (1, {"activation": "linear"}, [], [22003372673.693947, 14124974802.424587, -2822032761.0798855]),
    (
        100,
        {"activation": "sigmoid", "epochs": 7},
        [],
        [-0.3147557038196178, 1.0870610552011277, -0.029174165609119306],
    ),
    (
        1,
        {"activation": "sigmoid", "lr": 0.02},
        [],
        [-3.3800575893609173, 0.6019625950382324, 25.878123046670837],
    ),
    (
        1,
        {},
        [{"visit": 5, "settings": {"activation": "sigmoid"}}, {"visit": 20, "weights": [1, -1, 0.5]}],
        [-0.7561691450007334, 0.0953322523444593, -2.327116045125175],
    ),
    (
        100,
        {"activation": "linear"},
        [{"visit": 11, "settings": {"lr": 0.01}}],
        [-0.026139057916793516, 0.2927160017814136, 0.4970412364523298],
    ),
    (
        1,
        {"start": "zero", "epochs": 4},
        [{"visit": 6, "settings": {"notation": "signed-error"}}],
        [-1.7000000000000004, -0.7999999999999998, -1.2],
    ),
]


@pytest.mark.parametrize(("stretch", "settings", "edits", "weights"), FORMAT_1_RUNS)
def test_format_1_work_on_a_data_file_ends_on_the_same_weights(stretch, settings, edits, weights):
    points = OwnPoints.from_json({"rows": [[stretch * x1, x2, y] for x1, x2, y in ROWS], "from_file": True})
    document = read_document(
        {"version": 1, "settings": settings | {"dataset": "own"}, "edits": edits}, points
    )
    for opened in (document, read_document(document.to_json(), points)):
        last = opened.experiment.new_run().last_chunk().frames[-1, WEIGHTS]
        assert last.tolist() == pytest.approx(weights, rel=1e-12)


@pytest.mark.parametrize(
    ("changes", "on_page", "elsewhere"),
    [
        ({"settings": {"lr": -1}}, "Learning rate must be a number above 0", "lr must be"),
        ({"edits": [{"visit": 2, "settings": {"lr": 0}}]}, "Learning rate must be", "Edit 1 is damaged: lr"),
        ({"settings": {"features": []}}, "Features must have at least one box ticked.", "features must be"),
        (
            {"settings": {"holdout": 44}},
            "Test points must leave a point to train on. They are set under Data, in More.",
            "holdout is 44",
        ),
        ({"settings": {"holdout": 2.5}}, "Test points must be a whole count", "holdout must be"),
    ],
)
def test_a_refusal_on_the_page_uses_the_label(changes, on_page, elsewhere):
    for source, words in (("edit", on_page), ("link", elsewhere)):
        try:
            (problem,) = document_from({"version": VERSION} | changes, source, None).problems
        except InputError as error:
            problem = error
        assert str(problem).startswith(words)


def test_a_damaged_file_is_refused_in_the_pages_words():
    raw = json.loads(VERSION_1) | {"settings": {"dataset": "or", "lr": -1}}
    with pytest.raises(InputError, match=r"This file is damaged\. Learning rate must be"):
        document_from(raw, "file", OwnPoints.from_json(raw["points"]))


def test_saved_pixels_win_where_they_differ_from_the_datasets():
    raw = {"format": "perceptron-lab", "version": VERSION, "settings": {"dataset": "digits"}}
    points = OwnPoints(read_document(raw, None).experiment.scene.dataset, from_file=True).to_json()
    assert read_saved(raw, OwnPoints.from_json(points)).experiment.settings.dataset == "digits"
    points["inputs"]["values"][0][0] = 1
    assert read_saved(raw, OwnPoints.from_json(points)).experiment.scene.dataset.inputs[0, 0] == 1
