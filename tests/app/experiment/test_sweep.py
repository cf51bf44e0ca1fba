"""The sweep and other samples, against scikit-learn's pipeline."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from perceptron_lab.app.cli import main
from perceptron_lab.app.experiment.complexity import SAMPLE_STREAM, Study
from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.reports import sweep, train
from perceptron_lab.datasets import DATASETS, make_dataset

EIGHT = pd.DataFrame({"x": range(8), "y": [1, 3, 4, 3.5, 2, 1.5, 2.5, 5]})


class MeanRidge(Ridge):
    """λ goes with the mean loss, so its alpha grows with the points."""

    def fit(self, X, y):
        fitted = Ridge(alpha=self.alpha * len(y)).fit(X, y)
        self.coef_, self.intercept_ = fitted.coef_, fitted.intercept_
        return self


def pipeline(degree, model):
    return make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), model)


def test_the_eight_points():
    found = sweep(over="degree", values=[1, 3, 7], folds=4, data=EIGHT, standardize="on")
    assert (list(found), found["values"], found["best"]) == (
        ["values", "train", "validation", "best"],
        [1, 3, 7],
        3,
    )
    assert found["train"] == pytest.approx([1.16449, 0.20462, 0], abs=1e-5)
    assert found["validation"][:2] == pytest.approx([1.70993, 0.58989], abs=1e-5)
    tamed = sweep("l2", [0.01], 4, data=EIGHT, degree=7)
    assert [*tamed["train"], *tamed["validation"]] == pytest.approx([0.56812, 1.76948], abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("over", "values"), [("degree", [1, 4, 8]), ("l2", [1e-4, 1]), ("train_size", [12, 30])]
)
def test_a_number_is_validated_as_scikit_learn_does(seed, over, values):
    given = {"dataset": "wave", "n": 50, "seed": seed}
    points, held = make_dataset(**given), {"degree": 5, "l2": 0.0, "train_size": 30}
    folded, held_out = (sweep(over, values, folds, holdout=20, **given, **held) for folds in (4, None))
    for at, value in enumerate(values):
        degree, l2, size = (held | {over: value}).values()
        X, y = points.X[:size, :1], points.y[:size]
        model = pipeline(degree, MeanRidge(l2) if l2 else LinearRegression()).fit(X, y)
        left_out = cross_val_predict(model, X, y, cv=PredefinedSplit(np.arange(size) % 4))
        tested = model.predict(points.X[30:, :1])
        assert folded["train"][at] == pytest.approx(root_mean_squared_error(y, model.predict(X)))
        assert folded["validation"][at] == pytest.approx(root_mean_squared_error(y, left_out))
        assert held_out["validation"][at] == pytest.approx(root_mean_squared_error(points.y[30:], tested))


@pytest.mark.parametrize("seed", range(2))
def test_classes_are_validated_by_the_sigmoids_loss(seed):
    given = {"dataset": "moons", "n": 60, "noise": 0.5, "seed": seed}
    points = make_dataset(**given)
    found = sweep("degree", [2, 5], 3, l2=0.01, **given)
    for degree, error in zip(found["values"], found["validation"], strict=True):
        model = pipeline(degree, LogisticRegression(C=1 / (0.01 * 40), solver="newton-cholesky", tol=1e-12))
        folds = PredefinedSplit(np.arange(60) % 3)
        chances = cross_val_predict(model, points.X, points.y, cv=folds, method="predict_proba")
        assert error == pytest.approx(log_loss(points.y, chances))


def test_folds_never_read_the_test_points():
    alone, with_test = ({"dataset": "wave", "n": 15 + more, "holdout": more} for more in (0, 60))
    assert sweep(folds=5, **alone) == sweep(folds=5, **with_test)


def test_each_value_is_what_a_jump_there_gives():
    given = {"dataset": "flippers", "holdout": 100, "l2": 0.1}
    found = sweep("degree", [1, 3], **given)
    reports = [train(degree=degree, start="optimum", **given) for degree in (1, 3)]
    assert found["validation"] == pytest.approx([report["test"]["rmse"] for report in reports])


def test_classes_that_can_be_parted_leave_a_gap():
    found = sweep("degree", [1, 4], 3, dataset="moons")
    assert (found["train"][1], found["validation"][1], found["best"]) == (None, None, 1)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"over": "lr"}, "over must be one of degree, l2, train_size"),
        ({"values": []}, "at least one value"),
        ({"values": [0]}, "degree must be a whole number from 1 to 15"),
        ({"values": [2, 9], "dataset": "moons", "folds": 3}, "at most 8 for two inputs"),
        ({"over": "train_size", "values": [5, 16]}, "at most 15 for these points"),
        ({"folds": 16}, "there are 15 training points"),
        ({"folds": -1}, "folds must be a whole number"),
        ({"holdout": 0}, "2 or more folds, or a holdout"),
        ({"hidden": 3}, "a hidden layer"),
        ({"l1": 0.1}, "an L1 penalty"),
        ({"dataset": "species", "folds": 3}, "more than two classes"),
        ({"dataset": "digits", "folds": 3}, "one or two inputs"),
    ],
)
def test_a_sweep_that_cannot_be_made_is_refused_with_its_cause(given, cause):
    with pytest.raises(InputError, match=cause):
        sweep(**{"dataset": "wave"} | given)


def test_the_command_prints_what_the_function_gives(capsys):
    words = ["sweep", "--dataset", "wave", "--values", "1,5,14", "--folds", "5"]
    assert main([*words, "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == sweep("degree", np.array([1, 5, 14]), 5, dataset="wave")
    assert main(words[:-2]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0].split() == ["degree", "training", "RMSE", "validation", "RMSE"]
    assert lines[-1] == "The best is degree = 5."


def test_a_fold_is_fitted_without_its_points():
    experiment = Experiment({"dataset": "wave", "degree": 3})
    weights, scene = np.array(Study(experiment, {}).weights_without(1, 5)), experiment.scene
    X, y, is_kept = scene.dataset.X[:15, :1], scene.dataset.y[:15], np.arange(15) % 5 != 1
    expected = pipeline(3, LinearRegression()).fit(X[is_kept], y[is_kept]).predict(X)
    assert scene.predicted(weights, scene.problem.X) == pytest.approx(expected)


def test_bias_and_variance_sum_to_the_fits_mean_squared_distance_from_the_truth():
    found = Study(Experiment({"dataset": "wave", "degree": 4}), {}).samples()
    places = np.linspace(-1, 1, 201)
    draws = [DATASETS["wave"].make(seed=[1, SAMPLE_STREAM, k], n=15, noise=0.25) for k in range(20)]
    fits = [pipeline(4, LinearRegression()).fit(one.X[:, :1], one.y) for one in draws]
    curves = np.array([fit.predict(places[:, None]) for fit in fits])
    assert found["curves"] == pytest.approx(curves, abs=6e-4)
    assert found["variance"] == pytest.approx(curves.var(axis=0).mean())
    assert found["bias2"] + found["variance"] == pytest.approx(
        np.mean((curves - np.sin(np.pi * places)) ** 2)
    )
    with pytest.raises(InputError, match="whose truth is known"):
        Study(Experiment({"dataset": "flippers"}), {}).samples()


def test_the_lectures_claims_about_other_degrees():
    swept = sweep(dataset="wave")
    assert swept["validation"][0] == pytest.approx(0.533, abs=5e-4)
    assert swept["validation"][13] > 10 * swept["validation"][0]
    assert (np.diff(swept["train"]) < 1e-9).all()
    assert (np.diff(sweep("l2", dataset="wave", degree=14)["train"]) > 0).all()
    splits = [Study(Experiment({"dataset": "wave", "degree": degree}), {}).samples() for degree in (1, 3, 12)]
    assert np.argmin([split["bias2"] + split["variance"] for split in splits]) == 1
    network = {"dataset": "wave", "hidden": "16,16", "optimizer": "adam", "lr": 0.01, "batch": "all"}
    assert np.argmin([train(**network, epochs=epochs)["test"]["rmse"] for epochs in (1, 100, 600)]) == 1
