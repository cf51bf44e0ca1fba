"""`degree` and `start=optimum`, against scikit-learn and values worked out exactly."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from perceptron_lab.app.experiment.experiment import Experiment
from perceptron_lab.app.experiment.settings.parameters import InputError
from perceptron_lab.app.reports import train
from perceptron_lab.app.service.first_scene import document_from
from perceptron_lab.datasets import make_dataset

EIGHT = {"X": np.arange(8.0)[:, None], "y": [1, 3, 4, 3.5, 2, 1.5, 2.5, 5], "start": "optimum"}


@pytest.mark.parametrize(
    ("dataset", "columns", "degree"), [("wave", 1, 15), ("moons", 2, 8), ("moons", 2, 2)]
)
def test_the_features_are_scikit_learns(dataset, columns, degree):
    scene = Experiment({"dataset": dataset, "degree": degree}).scene
    expected = PolynomialFeatures(degree, include_bias=False).fit_transform(scene.dataset.X[:, :columns])
    assert scene.unscaled == pytest.approx(expected, rel=1e-12)
    assert len(set(scene.names.inputs)) == len(set(scene.features)) == expected.shape[1]


def test_other_features_follow_the_products():
    scene = Experiment({"features": "x2,sinx1", "degree": 3}).scene
    assert scene.names.inputs == ["x₂", "x₂²", "x₂³", "sin x₁"]


@pytest.mark.parametrize(
    ("settings", "rmse"),
    [
        ({"degree": 1}, 1.16449),
        ({"degree": 3}, 0.20462),
        ({"degree": 7}, 0),
        ({"degree": 7, "standardize": "off"}, 0),
        ({"degree": 7, "l2": 0.01}, 0.56812),
    ],
)
def test_the_eight_points(settings, rmse):
    report = train(**EIGHT, **settings)
    assert (report["train"]["rmse"], report["status"]) == (pytest.approx(rmse, abs=1e-5), "converged")


def test_a_polynomials_weights_are_its_coefficients():
    report = train(**EIGHT, degree=3)
    assert [*report["weights"], report["bias"]] == pytest.approx(
        [3.69643, -1.37121, 0.13258, 0.87879], abs=1e-5
    )


def test_with_more_weights_than_points_the_shortest_are_taken():
    experiment = Experiment({"dataset": "wave", "train_size": 6, "degree": 12, "start": "optimum"})
    X, y = experiment.scene.problem.X, experiment.scene.problem.y
    assert experiment.start[:-1] == pytest.approx(np.linalg.pinv(X, rcond=1e-12) @ (y - y.mean()))


@pytest.mark.parametrize("seed", range(3))
def test_the_optimum_is_that_of_the_usual_pipeline(seed):
    for dataset, columns, model in [
        ("wave", 1, Ridge(alpha=0.01 * 40)),
        ("moons", 2, LogisticRegression(C=1 / (0.01 * 40), solver="newton-cholesky", tol=1e-12)),
    ]:
        given = {"dataset": dataset, "n": 40, "seed": seed}
        points = make_dataset(**given)
        pipeline = make_pipeline(PolynomialFeatures(5, include_bias=False), StandardScaler(), model)
        pipeline.fit(points.X[:, :columns], points.y)
        rule = {"activation": "sigmoid", "l2": 0.01, "degree": 5, "holdout": 0, "start": "optimum"}
        expected = np.append(model.coef_, model.intercept_)
        assert Experiment(given | rule).start == pytest.approx(expected, abs=1e-6)


def test_the_optimum_keeps_to_a_fixed_bias():
    report = train(**EIGHT, learn_bias="off", b=1, standardize="off")
    assert (report["weights"], report["bias"]) == (pytest.approx([59 / 140]), 1)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"degree": 9}, "at most 8 for two inputs"),
        ({"start": "optimum"}, "the step has no single best line"),
        ({"start": "optimum", "activation": "sigmoid"}, "An L2 penalty stops that"),
        ({"start": "optimum", "activation": "sigmoid", "dataset": "species"}, "more than two classes"),
        ({"start": "optimum", "dataset": "wave", "l1": 0.1}, "an L1 penalty"),
        ({"start": "optimum", "dataset": "wave", "loss": "absolute"}, "the loss is absolute"),
        ({"start": "optimum", "hidden": 2}, "with a hidden layer"),
        ({"X": [[1e14], [2e14], [4e14]], "y": [0.5, 1.5, 2], "degree": 9}, "too high for numbers as large"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(settings, cause):
    with pytest.raises(InputError, match=cause):
        train(**settings)


def test_on_the_page_a_missing_optimum_is_a_note_so_that_a_slider_can_pass_it():
    settings = {"dataset": "moons", "activation": "sigmoid", "start": "optimum", "degree": 6}
    document = document_from({"version": 4, "settings": settings}, "edit", None)
    assert "would grow for ever" in document.notes[0]
    assert document.to_json()["settings"]["start"] == "optimum"


def test_the_wave_overfits_as_in_the_textbook():
    def held_out(degree):
        given = {"dataset": "wave", "degree": degree, "start": "optimum", "epochs": 1}
        return np.median([train(**given, seed=seed)["test"]["rmse"] for seed in range(9)])

    assert 0.45 < held_out(1) < 0.6
    assert 0.25 < held_out(5) < 0.3
    assert held_out(14) > 3
