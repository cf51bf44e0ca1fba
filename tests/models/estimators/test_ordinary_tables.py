"""With only the activation chosen, scikit-learn's bundled tables end near the lowest loss."""

from functools import cache

import numpy as np
import pytest
from sklearn import datasets, linear_model
from sklearn.metrics import log_loss
from sklearn.preprocessing import scale

from perceptron_lab.app.reports import train
from perceptron_lab.models import Adaline, LinearRegression, LogisticRegression
from perceptron_lab.models.analysis import has_finite_optimum

CASES = [
    ("iris", None),
    ("iris", (0, 1, 3)),
    ("wine", None),
    ("wine", (0, 6)),
    ("wine", (0, 6, 9, 11, 12)),
    ("breast_cancer", None),
    ("breast_cancer", (0, 2, 3)),
    ("breast_cancer", tuple(range(10))),
    ("digits", None),
]


@cache
def table(name, columns):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    return X[:, columns or slice(None)], y


def lowest_cross_entropy(X, y):
    columns = scale(np.linalg.qr(scale(X[:, np.ptp(X, axis=0) > 0]))[0])  # uncorrelated, for speed
    optimum = linear_model.LogisticRegression(C=1e9, tol=1e-7, max_iter=5000).fit(columns, y)
    return log_loss(y, optimum.predict_proba(columns))


def half_square(model, X, targets):
    return ((targets - (X @ model.coef_.T + model.intercept_).reshape(targets.shape)) ** 2).sum() / 2 / len(X)


@pytest.mark.parametrize(("name", "columns"), CASES)
def test_the_sigmoid_and_softmax(name, columns):
    X, y = table(name, columns)
    near = lowest_cross_entropy(X, y) + 0.01
    assert log_loss(y, LogisticRegression().fit(X, y).predict_proba(X)) < near
    assert train(X=X, y=y, inputs="all", activation="sigmoid")["train"]["loss"] < near


@pytest.mark.parametrize(("name", "columns"), CASES)
def test_adaline(name, columns):
    X, y = table(name, columns)
    targets = np.eye(y.max() + 1)[y] if y.max() > 1 else y
    least = half_square(linear_model.LinearRegression().fit(X, targets), X, targets)
    assert half_square(Adaline().fit(X, y), X, targets) == pytest.approx(least)
    # Pictures are learned one at a time, and so keep jittering.
    near = pytest.approx(least, abs=0.01 if name == "digits" else 1e-9)
    assert train(X=X, y=y, inputs="all", activation="linear")["train"]["loss"] == near


def test_iris_keeps_a_weight_for_each_column_and_gets_a_true_ending():
    X, y = table("iris", None)
    report = train(X=X, y=y, inputs="all", activation="sigmoid")
    assert (report["status"], report["rescaling"], report["settings"]["optimizer"]) == (
        "settled",
        [],
        "momentum",
    )
    assert "as low as matters" in report["ending"]
    spelled = train(X=X, y=y, inputs="all", activation="sigmoid", standardize="on", **report["settings"])
    assert spelled["weights"] == report["weights"]


def test_all_ten_digits_end_near_the_penalised_optimum_in_few_updates():
    X, y = table("digits", None)
    best = linear_model.LogisticRegression(C=1 / 1.797, solver="newton-cholesky").fit(X / 16, y)
    lowest = log_loss(y, best.predict_proba(X / 16)) + 0.0005 * (best.coef_**2).sum()
    report = train(dataset="digits", digits="all", holdout=0, activation="sigmoid", l2=0.001)
    assert (report["status"], report["updates"] < 500) == ("converged", True)
    loss = report["train"]["loss"] + 0.0005 * np.square(report["weights"]).sum()
    assert loss == pytest.approx(lowest, abs=1e-4)


def test_a_penalty_keeps_its_meaning_on_columns_of_very_unlike_sizes():
    X, y = table("breast_cancer", None)
    theirs = linear_model.LogisticRegression(solver="newton-cholesky", tol=1e-12).fit(X, y)
    np.testing.assert_allclose(LogisticRegression(l2=1 / len(y)).fit(X, y).coef_, theirs.coef_, atol=1e-3)


@pytest.mark.parametrize("columns", [[2], [4, 5], [0, 2, 3, 8], list(range(10))])
def test_a_number(columns):
    X, y = datasets.load_diabetes(return_X_y=True, scaled=False)
    X = X[:, columns]
    theirs = linear_model.LinearRegression().fit(X, y)
    np.testing.assert_allclose(LinearRegression().fit(X, y).coef_, theirs.coef_, rtol=1e-4)
    assert train(X=X, y=y, inputs="all")["train"]["r2"] == pytest.approx(theirs.score(X, y))


@pytest.mark.parametrize(("rows", "columns"), [(300, 100), (25_000, 9)])
def test_wide_and_long_tables_of_columns_that_are_nearly_alike(rows, columns):
    rng = np.random.default_rng(0)
    X = (rng.normal(size=(rows, 1)) + 0.3 * rng.normal(size=(rows, columns))) * rng.uniform(1, 99, columns)
    number = scale(X) @ rng.normal(size=columns) + rng.normal(size=rows)
    theirs = linear_model.LinearRegression().fit(X, number)
    np.testing.assert_allclose(LinearRegression().fit(X, number).predict(X), theirs.predict(X), atol=1e-5)
    y = 1 * (number > 0)
    assert log_loss(y, LogisticRegression().fit(X, y).predict_proba(X)) < lowest_cross_entropy(X, y) + 0.01


def test_a_sample_cannot_hide_a_rare_column_that_tells_the_class():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(3000, 9)), rng.integers(2, size=3000)
    assert has_finite_optimum(X, y)
    X[:, 0] = np.arange(3000) == 1
    assert not has_finite_optimum(X, y)


def test_with_no_optimum_it_stops_once_the_loss_has_settled_and_says_how_to_repeat_that():
    X, y = table("wine", None)
    model = LogisticRegression().fit(X, y)
    assert (model.status_, model.epochs_) == ("settled", 100_000)
    assert model.n_iter_ < 2000
    np.testing.assert_array_equal(LogisticRegression(epochs=model.epochs_).fit(X, y).coef_, model.coef_)
