"""With only the activation chosen, a user's own data trains well."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.reports import analyze, train
from perceptron_lab.app.service.resolved import resolved_json
from perceptron_lab.models.engine.frames import WEIGHTS
from support import acting
from support.acting import after

ONE_TO_TEN = {"a": [1, 9, 2, 8, 3, 10, 1, 7], "b": [2.5, 8, 9, 1, 3, 10, 1, 9], "y": [0, 1, 1, 0, 1, 1, 0, 0]}
OPTIMUM = [-0.0407, 0.3807, -1.8726]
POINTS = OwnPoints.from_json(
    {"rows": list(map(list, zip(*ONE_TO_TEN.values(), strict=True))), "from_file": True}
)


def weights_of(report):
    return [*report["weights"], report["bias"]]


def document_with(settings, **parts):
    return acting.opened(POINTS, settings, **parts)


def ending(document):
    last = document.experiment.new_run().last_chunk()
    return last.status, document.experiment.scene.scaling.in_own_units(last.frames[-1, WEIGHTS]).tolist()


@pytest.mark.parametrize("seed", range(12))
def test_scikit_learns_tables_scaled_and_shifted(seed):
    rng = np.random.default_rng(seed)
    X, y = [datasets.load_breast_cancer, datasets.load_wine][seed % 2](return_X_y=True)
    X, y = scale(X[:, rng.choice(X.shape[1], 2, replace=False)]), y == 1
    least = log_loss(y, LogisticRegression(C=np.inf, tol=1e-10).fit(X, y).predict_proba(X))
    raw = (X + rng.choice([0, 1.5, 1000], 2)) * rng.choice([1e-4, 0.4, 4, 1e5], 2)
    assert train(X=raw, y=y, activation="sigmoid")["train"]["loss"] == pytest.approx(least, abs=1e-6)
    squares = ((LinearRegression().fit(X, y).predict(X) - y) ** 2).mean() / 2
    assert train(X=raw, y=y, activation="linear")["train"]["loss"] == pytest.approx(squares, abs=1e-6)


def test_the_choices_are_reported_and_give_the_same_run_when_spelled_out():
    report = train(data=pd.DataFrame(ONE_TO_TEN), activation="sigmoid")
    assert weights_of(report) == pytest.approx(OPTIMUM, abs=1e-4)
    assert report["settings"] == {"lr": 4, "batch": "all", "order": "fixed", "epochs": 100_000}
    assert "with η = 4 and an epoch limit of 100,000." in report["notes"][-1]
    spelled = train(data=ONE_TO_TEN, activation="sigmoid", standardize="on", **report["settings"])
    assert weights_of(spelled) == weights_of(report)


@pytest.mark.parametrize("given", [{"lr": 0.1}, {"batch": 1}])
def test_a_given_rate_or_batch_keeps_the_textbooks_run(given):
    report = train(data=ONE_TO_TEN, activation="sigmoid", **given)
    assert (report["standardized"], round(report["train"]["loss"], 2)) == (False, 3.02)


@pytest.mark.parametrize("second", [{}, {"year": [7] * 5}, {"year": [2024] * 5}])
def test_one_feature(second):
    table = {"hours": [1, 2, 3, 4, 5], **second, "pass": [0, 1, 0, 1, 1]}
    report = train(data=table, x1="hours", x2=next(iter(second), None), activation="sigmoid")
    assert weights_of(report) == pytest.approx([1.0904, *[0] * len(second), -2.6486], abs=1e-4)


def test_an_activation_chosen_during_the_run_brings_its_own_rate():
    document = after(document_with({}), "activation", "sigmoid", visit=13)
    assert ending(document) == ("converged", pytest.approx(OPTIMUM, abs=1e-4))
    document = after(document, "activation", "linear", visit=80)
    assert ending(document)[0] == "converged"
    opened = resolved_json(after(document, "activation", "step", visit=160))
    assert [change["settings"] for change in opened["changes"]] == [
        {"activation": "sigmoid", "batch": "all", "optimizer": "momentum", "momentum": 0.95},
        {"activation": "linear", "lr": 0.03, "momentum": 0.85},
        {"activation": "step", "lr": 0.1, "batch": 1, "optimizer": "sgd", "momentum": 0.9},
    ]


def test_a_twin_under_another_activation_is_suited_too():
    experiment = document_with({"activation": "sigmoid"}).experiment
    assert experiment.new_run({"activation": "linear"}).last_chunk().status == "converged"
    assert experiment.new_run({"activation": "step"}).rule_at(0).batch == 1


def test_on_the_page_a_new_rate_changes_nothing_else():
    first = document_with({"activation": "sigmoid"})
    second = after(first, "lr", 1)
    for later in (second, after(second, "l2", 0.01)):
        settings = later.experiment.settings
        assert (settings.lr, settings.batch, settings.epochs) == (1, "all", 100_000)
        assert later.experiment.scene.id == first.experiment.scene.id
    assert first.experiment.rule.lr == after(second, "lr", None).experiment.rule.lr == 4


def test_the_labs_values_go_when_their_reason_goes():
    sigmoid = document_with({"activation": "sigmoid"})
    assert after(sigmoid, "dataset", "or").to_json()["settings"] == {"dataset": "or", "activation": "sigmoid"}
    assert after(sigmoid, "activation", "step").to_json()["settings"] == {
        "dataset": "own",
        "activation": "step",
    }
    single = after(sigmoid, "batch", 1)
    assert (single.experiment.rule.lr, single.experiment.settings.epochs) == (0.1, 100)
    assert single.experiment.scene.id == sigmoid.experiment.scene.id
    assert after(single, "batch", "all").experiment.rule.lr == 4


def test_a_pinned_or_dragged_line_stays_put_when_the_sigmoid_is_chosen():
    pins = [{"label": "mine", "weights": [1, -2, 3], "cut": 0}]
    document = document_with({"activation": "sigmoid"}, pins=pins)
    for opened in (document, read_document(document.to_json(), POINTS)):
        pinned = np.array(opened.pins[0]["weights"])
        assert opened.experiment.scene.scaling.in_own_units(pinned) == pytest.approx([1, -2, 3])
    dragged = document_with({"activation": "sigmoid", "w1": 1, "w2": -2, "b": 3})
    assert not dragged.experiment.scene.is_standardized
    assert ending(dragged) == ("converged", pytest.approx(OPTIMUM, abs=1e-4))


@pytest.mark.parametrize("standardize", ["auto", "off"])
@pytest.mark.parametrize("labels", [[0, 0, 1, 1], [0, 1, 0, 1]])
def test_tiny_numbers_give_finite_results(standardize, labels):
    given = {
        "X": np.array([[1, 1], [3, 1], [3, 3], [1, 3]]) * 1e-300,
        "y": labels,
        "standardize": standardize,
    }
    for report in (analyze(**given), train(**given), train(**given, activation="linear")):
        json.dumps(report, allow_nan=False)
    assert analyze(**given)["separable"] == (labels == [0, 0, 1, 1])


def test_a_margin_far_from_the_origin():
    report = analyze(X=[[9e14, 0], [9e14 + 100, 50]], y=[0, 1], standardize="off")
    assert report["max_margin"] == pytest.approx(55.9017)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"X": [[0, 1]]}, "both X and y"),
        ({"X": [[0, 1]], "y": [1], "data": ONE_TO_TEN}, "both X and y, or else data"),
        ({"X": [[0, 1]], "y": [1], "dataset": "or"}, "either dataset or X and y"),
        ({"X": [[0, 1]], "y": [1], "label": "y"}, "label goes with data"),
    ],
)
def test_points_given_in_two_ways_or_by_half_are_refused(given, cause):
    with pytest.raises(ValueError, match=cause):
        train(**given)
