"""The exported script, run, prints the engine's weights."""

import json
import re

import numpy as np
import pytest

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.exports.script import script
from perceptron_lab.app.reports import train
from perceptron_lab.models.engine.frames import INDEX, VISITS, WEIGHTS
from perceptron_lab.models.rules import NOTATIONS, ORDERS, TIES
from perceptron_lab.models.starts import STARTS


def printed(document, capsys):
    exec(script(document)["text"], {})
    return [json.loads(line.split(":")[-1]) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"dataset": "wave", "degree": 12, "start": "optimum", "epochs": 3},
        {"dataset": "moons", "degree": 3, "epochs": 2},
        {"dataset": "and", "start": "zero", "tie": "one"},
        {"dataset": "xor", "tie": "mistake", "notation": "signed-error", "learn_bias": "off"},
        {"dataset": "blobs", "order": "random", "batch": 7, "l2": 0.01, "epochs": 9},
        {"dataset": "penguins", "activation": "sigmoid", "holdout": 0.3, "epochs": 3},
        {"dataset": "circle", "activation": "linear", "lr": 0.01, "features": "x1sq,x2sq,noise", "epochs": 5},
        {"activation": "linear", "lr": 9},
        {"dataset": "digits"},
        {"dataset": "moons", "hidden": 4, "order": "shuffled", "l2": 0.01, "epochs": 20},
    ],
    ids=str,
)
def test_the_whole_run(settings, capsys):
    weights = printed(read_document({"version": 1, "settings": settings}, None), capsys)[-1]
    report = train(**settings)
    expected = [*report["weights"], report["bias"]]
    assert weights[-len(expected) :] == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("seed", range(30))
def test_any_network_on_any_kind_of_points(seed, capsys):
    rng = np.random.default_rng(seed)
    X, classes = rng.integers(-9, 10, (9, 3)) / 10, [0, 2, 4][seed % 3]
    y = np.arange(9) % classes if classes else rng.integers(20, size=9)
    raw = {"rows": np.column_stack([X[:, :2], y]).tolist()} | ({} if classes else {"classes": []})
    raw |= {"inputs": {"names": ["x₁", "x₂", "c"], "values": X.tolist()}} if seed % 2 else {}
    hidden = rng.integers(1, 4, rng.choice([0, 0, 1, 3])).tolist()
    choices = {
        "activation": ["sigmoid", "linear", *["step"] * 2 * (not hidden)],
        "hidden_activation": ["tanh", "relu", "sigmoid", "linear"],
        "loss": ["cross-entropy", "squared"],
        "l1": [0, 0.01],
        "l2": [0, 0.1],
        "batch": [1, 4],
        "standardize": ["on", "off"],
    }
    settings = {name: rng.choice(values) for name, values in choices.items()}
    work = {"version": 3, "settings": settings | {"dataset": "own", "hidden": hidden, "epochs": 6}}
    document = read_document(work, OwnPoints.from_json(raw))
    expected = document.experiment.new_run().last_chunk().frames[-1, WEIGHTS]
    assert printed(document, capsys)[0] == pytest.approx(expected, rel=1e-8, abs=1e-12)


def test_every_class_of_a_table_has_its_weights_in_the_columns_own_units(capsys):
    X = np.random.default_rng(0).normal([5, 300, -0.2], [1, 80, 0.01], (30, 3))
    names = ["a: b", 'the "é" kind', "{c}"]
    points = {"rows": np.column_stack([X[:, :2], np.arange(30) % 3]).tolist(), "classes": names}
    points |= {"inputs": {"names": ["x₁", "x₂", "c"], "values": X.tolist()}, "from_file": True}
    settings = {"dataset": "own", "activation": "sigmoid", "standardize": "on", "epochs": 4}
    document = read_document({"version": 4, "settings": settings}, OwnPoints.from_json(points))
    scaled, *own = map(np.array, printed(document, capsys))
    scaled, own = scaled.reshape(3, 4), np.array(own)
    z = (X - X.mean(axis=0)) / X.std(axis=0) @ scaled[:, :3].T + scaled[:, 3]
    assert X @ own[:, :3].T + own[:, 3] == pytest.approx(z)
    exec(script(document)["text"], {})
    assert [line.split(" in the")[0] for line in capsys.readouterr().out.splitlines()[1:]] == names


def test_a_plain_run_is_a_short_script_with_only_what_it_uses():
    text = script(read_document({"version": 1, "settings": {}}, None))["text"]
    assert len(text.splitlines()) <= 30
    assert "w = w + lr * (y - y_hat) * x" in text
    assert not re.search("def |l2|batch|order|spread|exp", text)


@pytest.mark.parametrize("seed", range(40))
def test_ties_among_short_decimals_fall_as_in_the_engine(seed, capsys):
    rng = np.random.default_rng(seed)
    rows = [[*(rng.integers(-3, 4, 2) / 10).tolist(), int(rng.integers(2))] for _ in range(5)]
    choices = {"tie": TIES, "notation": NOTATIONS, "order": ORDERS, "batch": [1, 1, 2], "start": STARTS}
    settings = {name: str(rng.choice(list(values))) for name, values in choices.items()}
    work = {"version": 1, "settings": settings | {"dataset": "own", "epochs": 1 + seed}}
    document = read_document(work, OwnPoints.from_json({"rows": rows}))
    expected = document.experiment.new_run().last_chunk().frames[-1, WEIGHTS]
    assert printed(document, capsys) == [pytest.approx(expected, rel=1e-9, abs=0)]


def test_every_moment_of_an_edited_run(capsys):
    edits = [
        {"visit": 3, "weights": [1, -2, 0.5]},
        {"visit": 9, "settings": {"activation": "sigmoid", "batch": 3}},
    ]
    work = {"version": 1, "settings": {"dataset": "xor", "epochs": 5}, "edits": edits}
    frames = np.vstack(
        [chunk.frames[1:] for chunk in read_document(work, None).experiment.new_run().chunks()]
    )
    assert len(frames) > 8
    for frame in frames:
        moment = {"frame": int(frame[INDEX]), "visit": int(frame[VISITS])}
        assert printed(read_document(work | {"moment": moment}, None), capsys) == [
            pytest.approx(frame[WEIGHTS])
        ]


def test_a_columns_name_stays_text(capsys):
    names = ['"""\nraise SystemExit', "{{ 1/0 }}\\"]
    points = OwnPoints.from_json({"rows": [[0, 1, 0], [1, 0, 1]], "axes": names, "from_file": True})
    found = {}
    exec(script(read_document({"version": 1, "settings": {"dataset": "own"}}, points))["text"], found)
    assert found["columns"] == names
