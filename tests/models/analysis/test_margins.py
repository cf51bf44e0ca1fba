"""The maximum margin and the mistake bound, against hand values and scikit-learn."""

import numpy as np
import pytest
from sklearn.svm import SVC

from perceptron_lab.models.analysis import max_margin, mistake_bound

GATE = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])


def separable_points(seed, n, dimensions, gap):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, dimensions))
    normal = rng.normal(size=dimensions)
    heights = X @ normal / np.linalg.norm(normal) - 0.3
    clear = np.abs(heights) > gap
    return X[clear], (heights[clear] > 0).astype(int)


@pytest.mark.parametrize(
    ("labels", "bound", "support"),
    [([0, 1, 1, 1], 27, [0, 1, 2]), ([0, 0, 0, 1], 51, [1, 2, 3]), ([1, 1, 1, 0], 51, [1, 2, 3])],
)
def test_gates(labels, bound, support):
    widest, theorem = max_margin(GATE, np.array(labels)), mistake_bound(GATE, np.array(labels))
    assert widest.margin == pytest.approx(1 / (2 * np.sqrt(2)), rel=1e-15)
    assert widest.support.tolist() == support
    assert theorem.bound == bound
    assert theorem.radius == pytest.approx(np.sqrt(3), rel=1e-15)


def test_xor_has_neither():
    assert max_margin(GATE, np.array([0, 1, 1, 0])) is None
    assert mistake_bound(GATE, np.array([0, 1, 1, 0])) is None


@pytest.mark.parametrize("dimensions", [1, 2, 3, 6])
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_a_hard_margin_svm(seed, dimensions):
    X, y = separable_points(seed, 80, dimensions, gap=0.2)
    svm = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
    length = np.linalg.norm(svm.coef_)
    widest = max_margin(X, y)
    # libsvm keeps its kernel values in single precision.
    assert widest.margin == pytest.approx(1 / length, rel=1e-4)
    assert widest.line.weights == pytest.approx(svm.coef_[0] / length, abs=1e-4)
    assert widest.line.bias == pytest.approx(svm.intercept_[0] / length, abs=1e-4)
    assert widest.support.tolist() == sorted(svm.support_)


@pytest.mark.parametrize("margin", [1e-4, 1e-8])
def test_finds_a_planted_thin_margin_among_many_points(margin):
    rng = np.random.default_rng(0)
    y = np.append([0, 0, 1], rng.integers(2, size=9997))
    along = np.append([-0.5, 0.5, 0.1], rng.uniform(-1, 1, 9997))
    across = (2 * y - 1) * (margin + np.append([0, 0, 0], rng.uniform(0, 1, 9997)))
    widest = max_margin(np.outer(along, [0.8, -0.6]) + np.outer(across, [0.6, 0.8]), y)
    assert widest.margin == pytest.approx(margin, abs=1e-15)
    assert widest.line.weights == pytest.approx([0.6, 0.8], abs=1e-14)
    assert widest.support.tolist() == [0, 1, 2]


def test_the_margin_does_not_depend_on_the_origin():
    widest = max_margin(GATE + 1e15, np.array([0, 0, 0, 1]))
    assert widest.margin == pytest.approx(1 / (2 * np.sqrt(2)), rel=1e-15)


@pytest.mark.parametrize("seed", range(8))
def test_the_bound_is_consistent_and_holds_for_a_perceptron(seed):
    X, y = separable_points(seed, 40, 1 + seed % 4, gap=0.1)
    points = np.column_stack([X, np.ones(len(y))]) * (2 * y - 1)[:, None]
    theorem = mistake_bound(X, y)
    assert np.linalg.norm(theorem.direction) == pytest.approx(1, rel=1e-14)
    assert theorem.gamma == pytest.approx((points @ theorem.direction).min(), rel=1e-12)
    assert theorem.bound == pytest.approx((np.linalg.norm(points, axis=1).max() / theorem.gamma) ** 2)

    # Mirrored points force an SVM's line through the origin.
    svm = SVC(kernel="linear", C=1e6, tol=1e-9).fit(np.vstack([points, -points]), np.repeat([1, 0], len(y)))
    assert theorem.gamma == pytest.approx(1 / np.linalg.norm(svm.coef_), rel=1e-4)

    weights, updates = np.zeros(points.shape[1]), 0
    while len(wrong := points[points @ weights <= 0]):
        weights, updates = weights + wrong[0], updates + 1
    assert updates <= theorem.bound
