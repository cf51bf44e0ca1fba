"""Separability and finite optima, against brute force and cases worked by hand."""

from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer, load_iris

from perceptron_lab.models.analysis import has_finite_optimum, is_separable

GATE = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
# Ways to write a grid of whole numbers as decimals, none of which changes what a line can do.
WRITINGS = {
    "whole": lambda grid: grid.astype(float),
    "tenths": lambda grid: (grid * [1, 3] + [1, 7]) / 10,
    "unlike units": lambda grid: (grid + 3) * [7000, 1] / [1, 100_000],
    "far decimals": lambda grid: (grid + 10**13) / 10,
    "very far": lambda grid: grid + 1e15,
}


def small_grids(count, dimensions=2, side=4):
    rng = np.random.default_rng(dimensions)
    for _ in range(count):
        n = rng.integers(2, 6 + dimensions)
        yield rng.integers(side, size=(n, dimensions)), rng.integers(2, size=n)


def separable_by_brute_force(grid, y):
    """On a 4 by 4 grid, a separating line's normal can be taken from whole numbers up to 6."""
    normals = np.mgrid[-6:7, -6:7].reshape(2, -1)
    heights = grid @ normals
    return bool((heights[y == 0].max(axis=0, initial=-99) < heights[y == 1].min(axis=0, initial=99)).any())


def runs_away_by_brute_force(grid, y):
    """Try every line along or across a pair of points, through each point, for one that harms none."""
    signs = 2 * y - 1
    for a, b in combinations(grid, 2):
        for normal in (b - a, (b - a)[::-1] * [1, -1]):
            for through in grid:
                helps = signs * ((grid - through) @ normal)
                if helps.any() and ((helps >= 0).all() or (helps <= 0).all()):
                    return True
    return len(set(y)) == 1


@pytest.mark.parametrize("write", WRITINGS.values(), ids=WRITINGS)
def test_agrees_with_brute_force(write):
    for grid, y in small_grids(150):
        assert is_separable(write(grid), y) == separable_by_brute_force(grid, y)
        assert has_finite_optimum(write(grid), y) != runs_away_by_brute_force(grid, y)


@pytest.mark.parametrize("dimensions", [1, 3, 6])
def test_other_dimensions_agree_with_a_linear_program(dimensions):
    for grid, y in small_grids(60, dimensions, side=2 if dimensions > 1 else 5):
        points = np.column_stack([grid, np.ones(len(y))]) * (2 * y - 1)[:, None]
        program = linprog(np.zeros(dimensions + 1), -points, -np.ones(len(y)), bounds=(None, None))
        assert is_separable(grid / 10, y) == program.success


def test_a_gap_in_the_last_digit_counts():
    y = np.array([0, 0, 1])
    assert not is_separable(np.array([[0.1, 0.3], [0.3, 0.9], [0.2, 0.6]]), y)
    assert is_separable(np.array([[0.1, 0.3], [0.3, 0.9], [0.2, np.nextafter(0.6, 1)]]), y)


def test_classes_that_only_touch_have_no_line_and_no_optimum():
    X = np.array([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9], [0.0, 1.0]])
    y = np.array([0, 1, 0, 1])
    assert not is_separable(X, y)
    assert not has_finite_optimum(X, y)
    assert has_finite_optimum(X, y, l2=0.01)


def test_one_class_needs_a_fixed_bias_for_an_optimum():
    y = np.ones(4, dtype=int)
    assert not has_finite_optimum(GATE, y, l2=1.0)
    assert has_finite_optimum(GATE, y, l2=1.0, learn_bias=False)
    assert not has_finite_optimum(GATE, y, learn_bias=False)
    assert has_finite_optimum(GATE - 0.5, y, learn_bias=False)


def test_a_fixed_bias_can_give_separable_points_an_optimum():
    X, y = np.array([[1.0], [2.0]]), np.array([0, 1])
    assert not has_finite_optimum(X, y)
    assert has_finite_optimum(X, y, learn_bias=False)


@pytest.mark.parametrize("learn_bias", [True, False])
def test_many_columns_give_the_same_answer_as_few(learn_bias):
    mixing = np.random.default_rng(0).integers(-3, 4, size=(2, 12))
    for grid, y in small_grids(60):
        expected = has_finite_optimum(grid / 10, y, learn_bias=learn_bias)
        assert has_finite_optimum(grid @ mixing / 10, y, learn_bias=learn_bias) == expected


def test_real_data():
    X, y = load_iris(return_X_y=True)
    assert [is_separable(X, (y == kind).astype(int)) for kind in range(3)] == [True, False, False]
    X, y = load_breast_cancer(return_X_y=True)
    assert not has_finite_optimum(X, y)  # all 30 measurements together do separate the classes
    assert has_finite_optimum(X[:, :10], y)
