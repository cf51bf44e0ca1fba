"""A sheet's words are enough to work out its rows, and its CSV shows every change."""

import csv
import io
import re
from fractions import Fraction
from itertools import groupby

import numpy as np
import pytest
from scipy.special import expit, softmax

from perceptron_lab.app.experiment.document.document import VERSION, read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.wording import worksheet
from perceptron_lab.app.exports import tables
from perceptron_lab.app.exports.tables import visits_csv


def sheet_of(count, **settings):
    experiment = Experiment(settings)
    return worksheet.sheet(experiment.scene, experiment.new_run(), 0, count)


def test_batches_begin_anew_each_epoch_as_the_sheet_says():
    sheet = sheet_of(12, dataset="or", batch=3, lr=3, w1=-1, w2=-2, b=1)
    assert (
        "Each epoch's points go in batches of 3, and its last batch may be smaller. "
        "After each batch, w ← w + η mean of (y − ŷ) x and b ← b + η mean of (y − ŷ)."
    ) in sheet["rule"]
    weights = np.array([Fraction(weight) for weight in sheet["start"]])
    for _, batch in groupby(sheet["rows"], key=lambda row: (row[1], (row[2] - 1) // 3)):
        rows = list(batch)
        points = [(np.array([int(row[3]), int(row[4]), 1]), row[5]) for row in rows]
        weights = weights + Fraction(3, len(rows)) * sum((y - int(weights @ x > 0)) * x for x, y in points)
        assert rows[-1][-3:] == weights.tolist()
    assert weights.tolist() != sheet["start"]


ACTIVATE = {"tanh": np.tanh, "relu": lambda z: z.clip(0), "sigmoid": expit, "linear": lambda z: z}
SLOPES = {
    "1 − h²": lambda h: 1 - h**2,
    "1 where h > 0, and 0 elsewhere": lambda h: h > 0,
    "h (1 − h)": lambda h: h * (1 - h),
    "1": lambda h: 1,
}


@pytest.mark.parametrize("activation", ACTIVATE)
def test_a_networks_sheet_gives_the_rule_that_its_rows_follow(activation):
    rule = {"batch": 1, "lr": 0.5, "l2": 0.25, "l1": 0.3, "loss": "squared"}
    sheet = sheet_of(1, dataset="moons", hidden=[3, 2], hidden_activation=activation, **rule)
    said = re.search(
        r"At each visit, every unit gets w ← w \+ η \(e x − λ w\) and b ← b \+ η e, .* An output unit has "
        r"e = \(y − ŷ\) ŷ \(1 − ŷ\)\. .* That slope is (.*)\. Then each w moves toward 0 by η × 0.3",
        sheet["rule"],
    )
    [row] = sheet["rows"]
    layers = [
        part.reshape(units, -1)
        for part, units in zip(np.split(np.array(sheet["start"]), [9, 17]), (3, 2, 1), strict=True)
    ]
    inputs = [np.array(row[3:5])]
    for layer in layers[:-1]:
        inputs.append(ACTIVATE[activation](layer @ [*inputs[-1], 1]))
    output = expit(layers[-1] @ [*inputs[-1], 1])
    e, after = (row[5] - output) * output * (1 - output), []
    for layer, x in zip(layers[::-1], inputs[::-1], strict=True):
        w = layer[:, :-1] + 0.5 * (np.outer(e, x) - 0.25 * layer[:, :-1])
        pulled = np.sign(w) * (abs(w) - 0.5 * 0.3).clip(0)
        after = [*np.column_stack([pulled, layer[:, -1] + 0.5 * e]).ravel(), *after]
        e = SLOPES[said[1]](x) * (e @ layer[:, :-1])
    assert row[-20:] == pytest.approx(after)


def own_sheet(count, points, **settings):
    experiment = Experiment({"dataset": "own", "lr": 1} | settings, OwnPoints.from_json(points))
    sheet = worksheet.sheet(experiment.scene, experiment.new_run(), 0, count)
    return sheet, [dict(zip(sheet["columns"], row, strict=True)) for row in sheet["rows"]]


def test_the_multiclass_perceptrons_sheet_has_a_score_for_each_class_whatever_the_notation():
    inputs = {"names": ["b", "z", "update"], "values": [[-2, 3, 1]]}
    points = {"rows": [[-2, 3, 2]], "classes": ["A", "B", "C"], "inputs": inputs}
    weights = [-2, 2, 1, 0, 0, 3, 4, 0, 1, 4, -2, 0]
    sheet, [row] = own_sheet(1, points, weights=weights, learn_bias="off", notation="signed-error")
    assert list(row)[3:7] == ["x₁ (b)", "x₂ (z)", "x₃ (update)", "y"]
    assert list(row.values())[6:] == ["C", 11, 13, 8, 0, 1, 0, "yes", -2, 2, 1, 0, 2, 0, 3, 0, -1, 7, -1, 0]
    assert list(row)[-1] == "C b"
    assert "On a mistake, each class gets w ← w + η (y − ŷ) x and b stays" in sheet["rule"]


def test_softmaxs_sheet_has_the_chances():
    sheet = sheet_of(5, dataset="species", activation="sigmoid")
    assert sheet["rule"].startswith("Softmax: each class's ŷ is its e^z")
    before = sheet["start"]
    for row in sheet["rows"]:
        assert row[6:9] == pytest.approx(np.reshape(before, (3, 3)) @ [*row[3:5], 1])
        assert row[9:12] == pytest.approx(softmax(row[6:9]))
        before = row[-9:]


def test_a_numbers_sheet_has_the_residual():
    points = {"rows": [[2, 0, 7.5], [1, 0, 3]], "target": "price"}
    sheet, [row] = own_sheet(1, points, w1=1, b=0.5, lr=0.1, batch=1, order="fixed")
    assert [row[name] for name in ("y", "ŷ", "y − ŷ", "w₁", "b")] == [7.5, 2.5, 5, 2, 1]
    assert not re.search("class|mistake", sheet["rule"])


def test_hundreds_of_weights_are_one_length_on_a_sheet_and_all_there_in_the_csv(monkeypatch):
    settings = {"dataset": "spiral", "hidden": [8, 8, 8], "batch": 1}
    sheet = sheet_of(2, **settings)
    assert (sheet["columns"][-2:], sheet["start"]) == (["update", "‖Δw‖"], [])
    monkeypatch.setattr(tables, "MAX_CELLS", 400)
    steps = visits_csv(read_document({"version": VERSION, "settings": settings}, None))
    _, *rows = csv.reader(io.StringIO("".join(step for step in steps if isinstance(step, str))))
    first, second = (np.array(row[-177:], dtype=float) for row in rows)
    assert sheet["rows"][1][-1] == pytest.approx(np.linalg.norm(second - first))


def test_the_csv_has_a_row_for_each_change_and_follows_theta():
    edits = [
        {"visit": 2, "settings": {"lr": 2}},
        {"visit": 3, "weights": [1, 2, 3]},
        {"visit": 4, "settings": {"order": "shuffled"}},
    ]
    raw = {"settings": {"dataset": "and", "start": "zero", "lr": 1}, "edits": edits, "view": {"theta": "on"}}
    steps = visits_csv(read_document({"version": VERSION} | raw, None))
    header, *rows = csv.reader(io.StringIO("".join(step for step in steps if isinstance(step, str))))
    assert header[-4:] == ["update", "w₁", "w₂", "θ"]
    assert {len(row) for row in rows} == {len(header)}
    assert [[row[0], *row[-4:]] for row in rows[1:7]] == [
        ["2", "no", "0.0", "0.0", "0.0"],
        ["", "From here on: η = 2.", "", "", ""],
        ["3", "no", "0.0", "0.0", "0.0"],
        ["", "set by hand", "1.0", "2.0", "-3.0"],
        ["4", "no", "1.0", "2.0", "-3.0"],
        ["", "From here on: The order of visits is shuffled.", "", "", ""],
    ]
