"""A far value does not keep the sigmoid from its optimum, and stored work keeps its rescaling."""

import json

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.metrics import log_loss

from perceptron_lab.app.experiment.document.document import read_document
from perceptron_lab.app.experiment.document.own_points import OwnPoints
from perceptron_lab.app.exports.script import script
from perceptron_lab.app.reports import experiment_from, train
from perceptron_lab.app.service.requests.questions import best_line
from perceptron_lab.models import LogisticRegression
from perceptron_lab.models.analysis.steps import finished
from perceptron_lab.models.engine.frames import WEIGHTS
from support.acting import after
from support.samples.awkward import awkward, least_loss

X, Y = awkward("far cell")
POINTS = OwnPoints.from_json({"rows": np.column_stack([X, Y]).tolist(), "from_file": True})
SIGMOID = {"activation": "sigmoid"}


def document_with(settings, version=2, **parts):
    return read_document({"version": version, "settings": {"dataset": "own"} | settings} | parts, POINTS)


def own_units(document, weights):
    return document.experiment.scene.scaling.in_own_units(np.array(weights)).tolist()


def loss_of(weights, X, y):
    return np.logaddexp(0, (1 - 2 * y) * (X @ weights[:-1] + weights[-1])).mean()


@pytest.mark.parametrize("kind", ["far cell", "far row", "far rows", "far cells"])
def test_momentum_reaches_the_optimum_past_a_9999(kind):
    X, y = awkward(kind, seed=1)
    report = train(X=X, y=y, **SIGMOID)
    assert (report["status"], report["settings"]["optimizer"], report["rescaling"]) == (
        "converged",
        "momentum",
        [],
    )
    assert loss_of([*report["weights"], report["bias"]], X, y) == pytest.approx(least_loss(X, y), abs=1e-3)


def test_so_does_the_estimator_beside_a_constant_and_a_repeated_column():
    wide = np.column_stack([X, np.full(len(Y), 7.0), 2 * X[:, 1]])
    model = LogisticRegression().fit(wide, Y)
    assert log_loss(Y, model.predict_proba(wide)) == pytest.approx(least_loss(X, Y), abs=1e-3)
    assert (model.status_, model.coef_[0, 2]) == ("converged", 0)
    assert model.history_[-1] == pytest.approx(np.append(model.coef_, model.intercept_))


def test_many_columns_that_are_alike_converge():
    X, y = load_breast_cancer(return_X_y=True)
    model = LogisticRegression().fit(X[:, :10], y)
    assert model.status_ == "converged"
    assert log_loss(y, model.predict_proba(X[:, :10])) == pytest.approx(least_loss(X[:, :10], y), abs=1e-8)


def test_separable_points_with_a_far_value():
    y = (X[:, 0] - 20 > (X[:, 1] - 20) / 2).astype(int)
    assert train(X=X, y=y, **SIGMOID)["train"]["loss"] < 0.1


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


def test_the_script_repeats_a_rescaled_run(capsys):
    document = document_with(SIGMOID)
    exec(script(document)["text"], {})
    printed = json.loads(capsys.readouterr().out.splitlines()[-1].split(":")[1])
    last = document.experiment.new_run().last_chunk().frames[-1, WEIGHTS]
    assert printed == pytest.approx(own_units(document, last), rel=1e-8)


@pytest.mark.parametrize("visit", [0, 100])
def test_stored_work_keeps_its_rescaling_through_any_change_of_the_rule(visit):
    document = document_with(SIGMOID)
    assert document.experiment.scene.formulas
    for name, value in (("activation", "step"), ("activation", "linear"), ("lr", 0.3), ("l2", 0.01)):
        later = after(document, name, value, visit)
        assert (later.moment["visit"], later.experiment.scene.id) == (visit, document.experiment.scene.id)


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
    for far, is_named in ((999, False), (999_999, True)):
        X, y = awkward("far cell", far=far)
        assert ("typing error" in experiment_from({"X": X, "y": y} | SIGMOID)[0].notes[0]) == is_named
