"""The logistic optimum, against reference values, closed forms and scikit-learn."""

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import expit
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.linear_model import LogisticRegression

from perceptron_lab.models.analysis import logistic_optimum

GATE = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])


def noisy_labels():
    rng = np.random.default_rng(26)
    X = rng.normal(size=(600, 2))
    y = rng.binomial(1, expit(1.4 * X[:, 0] - 0.8 * X[:, 1] + 0.2))
    return X[:400], y[:400]


def parameters(line):
    return np.append(line.weights, line.bias)


@pytest.mark.parametrize(
    ("l2", "expected"), [(0.0025, [1.6316, -0.7832, 0.3980]), (0.1, [0.8537, -0.4216, 0.3443])]
)
def test_noisy_labels(l2, expected):
    assert parameters(logistic_optimum(*noisy_labels(), l2)) == pytest.approx(expected, abs=5e-5)


@pytest.mark.parametrize("l2", [0, 1e-4, 0.1])
@pytest.mark.parametrize(
    ("load", "columns"),
    [
        (load_iris, [0, 1]),
        (load_iris, [0, 1, 2, 3]),
        (load_wine, [7, 12]),
        (load_wine, [0, 4]),
        (load_breast_cancer, [3, 4]),
        (load_breast_cancer, [19, 23]),
        (load_breast_cancer, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_agrees_with_scikit_learn_on_raw_columns(load, columns, l2):
    X, kinds = load(return_X_y=True)
    X, y = X[:, columns], (kinds == 1).astype(int)
    oracle = LogisticRegression(C=1 / (l2 * len(y)) if l2 else np.inf, solver="newton-cholesky", tol=1e-13)
    oracle.fit(X, y)
    expected = np.append(oracle.coef_, oracle.intercept_)
    assert parameters(logistic_optimum(X, y, l2)) == pytest.approx(expected, rel=1e-8)


def test_gates():
    assert logistic_optimum(GATE, np.array([0, 0, 0, 1])) is None
    assert parameters(logistic_optimum(GATE, np.array([0, 1, 1, 0]))) == pytest.approx([0, 0, 0], abs=1e-15)


@pytest.mark.parametrize("l2", [1e3, 1e-3, 1e-12, 1e-40])
def test_separable_points_under_any_penalty(l2):
    expected = brentq(lambda w: expit(-w) - l2 * w, 0, 200, xtol=1e-16)
    line = logistic_optimum(np.array([[-1.0], [1.0]]), np.array([0, 1]), l2)
    assert parameters(line) == pytest.approx([expected, 0], rel=1e-10)


def test_units_and_origin_do_not_matter():
    X, y = noisy_labels()
    grid = np.rint(X * 10)
    expected = logistic_optimum(grid, y).weights
    assert logistic_optimum(grid * [1e12, 1e-12], y).weights * [1e12, 1e-12] == pytest.approx(expected, 1e-10)
    assert logistic_optimum(grid + 1e15, y).weights == pytest.approx(expected, rel=1e-10)
    assert logistic_optimum((grid + 1e13) / 10, y).weights / 10 == pytest.approx(expected, rel=1e-10)


def test_a_distant_point_on_its_own_side_changes_nothing():
    X, y = noisy_labels()
    line = logistic_optimum(np.vstack([X, [1e15, 0]]), np.append(y, 1))
    assert parameters(line) == pytest.approx(parameters(logistic_optimum(X, y)), rel=1e-8)


def test_redundant_columns_share_the_weight():
    X, y = noisy_labels()
    first, second = np.rint(X * 10).T
    w1, w2, b = parameters(logistic_optimum(np.column_stack([first, second]), y))
    line = logistic_optimum(np.column_stack([first, 2 * first, np.full(400, 7.0), second / 1e9]), y)
    assert parameters(line) == pytest.approx([w1 / 5, 2 * w1 / 5, 0, w2 * 1e9, b], rel=1e-10)


def test_redundant_columns_under_a_penalty():
    X, y = noisy_labels()
    X = np.column_stack([X, X @ [3, -2]])
    oracle = LogisticRegression(C=1 / (0.1 * 400), solver="newton-cholesky", tol=1e-13).fit(X, y)
    assert logistic_optimum(X, y, 0.1).weights == pytest.approx(oracle.coef_[0], rel=1e-8)


def test_one_place_gives_the_log_odds():
    line = logistic_optimum(np.full((4, 2), 0.3), np.array([1, 1, 1, 0]))
    assert parameters(line) == pytest.approx([0, 0, np.log(3)], rel=1e-12)
