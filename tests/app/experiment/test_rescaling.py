"""Far points, and columns that are nearly alike, do not keep the sigmoid from its optimum."""

import json
import re

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import log_loss

from perceptron_lab.app.cli import printing
from perceptron_lab.app.experiment.document.document import STARTS_AGAIN, read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.exports.script import script
from perceptron_lab.app.reports import experiment_from, train, training_report
from perceptron_lab.app.service.requests.questions import best_line, optimum
from perceptron_lab.models import LogisticRegression
from perceptron_lab.models.analysis.steps import finished
from perceptron_lab.models.engine.frames import WEIGHTS
from support.acting import after
from support.samples.awkward import KINDS, awkward, least_loss

X, Y = awkward("far cell")
POINTS = OwnPoints.from_json({"rows": np.column_stack([X, Y]).tolist(), "from_file": True})
SIGMOID = {"activation": "sigmoid"}


def document_with(settings, version=2, **parts):
    return read_document({"version": version, "settings": {"dataset": "own"} | settings} | parts, POINTS)


def own_units(document, weights):
    return document.experiment.scene.scaling.in_own_units(np.array(weights)).tolist()


def loss_of(weights, X, y):
    return np.logaddexp(0, (1 - 2 * y) * (X @ weights[:-1] + weights[-1])).mean()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_the_sigmoid_reaches_the_optimum(kind, seed):
    X, y = awkward(kind, seed)
    report = train(X=X, y=y, **SIGMOID)
    assert report["rescaling"]
    assert loss_of([*report["weights"], report["bias"]], X, y) == pytest.approx(least_loss(X, y), abs=1e-3)


@pytest.mark.parametrize("kind", ["far cell", "far rows", "alike"])
def test_so_does_the_estimator_beside_a_constant_and_a_repeated_column(kind):
    X, y = awkward(kind)
    wide = np.column_stack([X, np.full(len(y), 7.0), 2 * X[:, 1]])
    model = LogisticRegression().fit(wide, y)
    assert log_loss(y, model.predict_proba(wide)) == pytest.approx(least_loss(X, y), abs=1e-6)
    assert (model.status_, model.coef_[0, 2]) == ("converged", 0)
    assert model.history_[-1] == pytest.approx(np.append(model.coef_, model.intercept_))
    # The bold rate suits the first rows alone.
    assert model.lr_ >= model.partial_fit(wide[:20], y[:20]).lr_


@pytest.mark.parametrize("l2", [0, 1e-4, 0.1])
@pytest.mark.parametrize("kind", KINDS)
def test_from_any_start_each_update_comes_nearer_to_the_optimum(kind, l2):
    X, y = awkward(kind)
    start = dict(zip(["w1", "w2", "b"], np.random.default_rng(1).normal(0, 30, 3).tolist(), strict=True))
    experiment, _ = experiment_from(
        {"X": X, "y": y, "suit": "rescaled", "l2": l2, "epochs": 300} | start | SIGMOID
    )
    frames = np.vstack([chunk.frames for chunk in experiment.new_run().chunks()])
    distances = np.linalg.norm(
        frames[:, WEIGHTS] - optimum(experiment.scene, "sigmoid", l2)["weights"], axis=1
    )
    assert np.diff(distances).max() < 1e-6 < distances[0] - distances[-1]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
def test_the_forecast_sees_past_a_very_far_value(kind, seed):
    X, y = awkward(kind, seed, far=999_999)
    problem = experiment_from({"X": X, "y": y})[0].scene.problem
    assert np.logaddexp(0, -problem.best_scores(1e-18)).mean() == pytest.approx(least_loss(X, y), abs=1e-4)


def test_many_columns_that_are_alike_converge_in_few_epochs():
    X, y = load_breast_cancer(return_X_y=True)
    model = LogisticRegression(epochs=2000).fit(X[:, :10], y)
    assert model.status_ == "converged"
    assert log_loss(y, model.predict_proba(X[:, :10])) == pytest.approx(least_loss(X[:, :10], y), abs=1e-8)


def test_separable_points_are_rescaled_only_for_a_far_value():
    y = (X[:, 0] - 20 > (X[:, 1] - 20) / 2).astype(int)
    assert not train(X=X[1:], y=y[1:], **SIGMOID)["rescaling"]
    report = train(X=X, y=y, **SIGMOID)
    assert report["rescaling"]
    assert report["train"]["loss"] < 0.1 < 0.3 < train(X=X, y=y, standardize="on", **SIGMOID)["train"]["loss"]


@pytest.mark.parametrize(
    "given",
    [
        {"activation": "step"},
        {"activation": "linear"},
        {"lr": 1},
        {"batch": "all"},
        {"standardize": "on"},
        {"l2": 0.1},
        {"learn_bias": "off"},
    ],
    ids=str,
)
def test_other_runs_keep_the_standardized_units(given):
    scaling = document_with(SIGMOID | given).experiment.scene.scaling
    assert scaling.apply(X) == pytest.approx((X - X.mean(axis=0)) / X.std(axis=0))


def test_format_1_keeps_its_units_and_its_edits():
    edits = [{"visit": 5, "settings": SIGMOID}]
    for document in (document_with(SIGMOID, version=1), document_with({}, version=1, edits=edits)):
        assert document.experiment.scene.scaled_as == "standardized"
    assert document.experiment.edit_records == edits


def test_the_choices_repeat_the_run_in_train_and_in_a_script(capsys):
    report = train(X=X, y=Y, **SIGMOID)
    assert train(X=X, y=Y, suit="rescaled", **SIGMOID, **report["settings"])["weights"] == report["weights"]
    exec(script(document_with(SIGMOID))["text"], {})
    printed = json.loads(capsys.readouterr().out.splitlines()[-1].split(":")[1])
    assert printed == pytest.approx([*report["weights"], report["bias"]], rel=1e-8)


@pytest.mark.parametrize("kind", ["far row", "alike"])
def test_the_printed_formulas_and_weights_have_enough_digits(kind):
    X, y = awkward(kind)
    experiment, notes = experiment_from({"X": X, "y": y} | SIGMOID)
    report = training_report(experiment, notes)
    lines = list(printing.training_text(report, experiment.scene))
    numbers = [re.findall(r"-?\d[\d.e+-]*", re.sub("− ?", "-", line), re.ASCII) for line in lines]
    inputs = np.column_stack([X, np.ones(len(y))]) @ np.array(numbers[:2], dtype=float).T
    assert inputs[1:] == pytest.approx(experiment.scene.inputs[1:], abs=0.02)
    assert loss_of(np.array(numbers[3], dtype=float), X, y) == pytest.approx(least_loss(X, y), abs=1e-3)


def test_lines_stay_put_as_the_units_change_both_ways():
    pins = [{"label": "mine", "weights": [1, -2, 3], "cut": 0}]
    first = document_with({"w1": 0.5, "w2": 1, "b": -1}, pins=pins)
    document = first
    for activation, units in (("sigmoid", "rescaled"), ("sigmoid", "rescaled"), ("linear", "standardized")):
        document = after(document, "activation", activation)
        assert document.experiment.scene.scaled_as == units
        assert own_units(document, document.experiment.start) == pytest.approx(own_units(first, [0.5, 1, -1]))
        assert own_units(document, document.pins[0]["weights"]) == pytest.approx(own_units(first, [1, -2, 3]))


def test_choosing_the_sigmoid_during_a_run_starts_it_again():
    document = after(document_with({}), "activation", "sigmoid", visit=7)
    assert document.notes[0] == STARTS_AGAIN
    assert document.to_json() == document_with(SIGMOID).to_json()
    # The step, and a new rate or penalty, can go on in those units.
    for name, value in (("activation", "step"), ("lr", 0.3), ("l2", 0.01)):
        later = after(document, name, value, visit=7)
        assert (later.moment["visit"], later.experiment.scene.id) == (7, document.experiment.scene.id)


def test_adaline_after_a_rescaled_sigmoid_gets_its_own_recommendation():
    document = after(document_with(SIGMOID), "activation", "linear", visit=7)
    assert document.notes[0] == STARTS_AGAIN
    assert document.to_json() == document_with({"activation": "linear"}).to_json()


def test_the_steps_twin_gets_the_sigmoids_recommendation_and_is_shown_in_the_steps_units():
    document = document_with({})
    twin = document.experiment.new_run(SIGMOID)
    assert next(twin.chunks()).frames[0, WEIGHTS] == pytest.approx(document.experiment.start)
    last = own_units(document, twin.last_chunk().frames[-1, WEIGHTS])
    assert loss_of(last, X, Y) == pytest.approx(least_loss(X, Y), abs=1e-3)


def test_the_best_line_is_given_in_the_rescaled_units():
    scene = document_with(SIGMOID).experiment.scene
    found = finished(best_line(scene))
    said = scene.problem.model.scores(np.array(found["weights"]), scene.inputs) > 0
    assert np.count_nonzero(said != Y) == found["mistakes"]


def test_a_value_beyond_reach_is_named_before_training():
    for far, is_named in ((9999, False), (999_999_999, True)):
        X, y = awkward("far cell", far=far)
        assert ("typing error" in experiment_from({"X": X, "y": y} | SIGMOID)[0].notes[0]) == is_named
