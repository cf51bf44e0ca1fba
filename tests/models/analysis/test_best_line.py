"""The fewest mistakes, against brute force in exact arithmetic."""

from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from perceptron_lab.models.analysis import best_line, fewest_mistakes, max_margin
from perceptron_lab.models.analysis.best_line import EXACT_LIMIT

GATE = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
WRITINGS = {
    "whole": lambda grid: grid.astype(float),
    "tenths": lambda grid: (grid * [1, 3] + [1, 7]) / 10,
    "unlike units": lambda grid: (grid + 3) * [7000, 1] / [1, 100_000],
    "far decimals": lambda grid: (grid + 10**12) / 10,
}


def brute_force(X, y):
    """Take the line through every two places, and cut the points that lie on it in every way."""
    points = np.array([[Fraction(repr(value)) for value in row] for row in X.tolist()])
    points = (points * max(value.denominator for value in points.flat) * 10**20 // 1).astype(object)
    fewest = min(y.sum(), len(y) - y.sum())
    for a, b in permutations({tuple(point) for point in points}, 2):
        offsets = points - np.array(a, dtype=object)
        run, rise = b[0] - a[0], b[1] - a[1]
        across, along = offsets[:, 1] * run - offsets[:, 0] * rise, offsets[:, 0] * run + offsets[:, 1] * rise
        for on_line in (along >= 0, along > 0, along <= 0, along < 0):
            fewest = min(fewest, np.count_nonzero(np.where(across == 0, on_line, across > 0) != y))
    return fewest


def checked(X, y):
    """The result, once its line has been seen to do what it claims."""
    best = fewest_mistakes(X, y)
    scores = X @ best.line.weights + best.line.bias
    assert scores.all()
    assert best.line.weights.any()
    assert np.count_nonzero((scores > 0) != y) == best.mistakes
    return best


def small_grids(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        n = rng.integers(1, 14)
        yield rng.integers(rng.integers(1, 7, size=2), size=(n, 2)), rng.integers(2, size=n)


def noisy_points(n, dimensions, flipped):
    rng = np.random.default_rng(n)
    X = rng.normal(size=(n, dimensions))
    y = (X.sum(axis=1) > 0.4).astype(int)
    y[:flipped] ^= 1
    return X, y


@pytest.mark.parametrize("write", WRITINGS.values(), ids=WRITINGS)
def test_agrees_with_brute_force_on_grids(write):
    for grid, y in small_grids(70):
        best = checked(write(grid), y)
        assert (best.mistakes, best.exact) == (brute_force(write(grid), y), True)


def test_agrees_with_brute_force_on_arbitrary_floats():
    rng = np.random.default_rng(1)
    for _ in range(15):
        X, y = rng.normal(size=(16, 2)), rng.integers(2, size=16)
        best = checked(X, y)
        assert (best.mistakes, best.exact) == (brute_force(X, y), True)


@pytest.mark.parametrize("write", [lambda grid: grid / 7 + np.pi, lambda grid: grid + 1e15])
def test_claims_no_more_than_is_true_at_the_limit_of_floats(write):
    for grid, y in small_grids(30):
        best, fewest = checked(write(grid), y), brute_force(write(grid), y)
        assert best.mistakes >= fewest
        assert best.exact == (best.mistakes == fewest)


def test_stays_near_the_best_among_points_that_differ_by_rounding():
    rng = np.random.default_rng(4)
    grid = rng.integers(6, size=(500, 2))
    y = (grid.sum(axis=1) > grid.max() * rng.normal(1, 0.2, size=500)).astype(int)
    best = checked(grid + 1e-15 * rng.integers(3, size=(500, 2)), y)
    assert best.mistakes <= checked(grid.astype(float), y).mistakes + 0.01 * len(y)


def test_finds_a_gap_that_angles_in_floats_cannot_see():
    X = np.array([[0, 0], [1, 1e-15], [2, 0], [1, 1], [1, -1], [0, 1], [2, 1], [1, 0.5]])
    best = checked(X, np.array([0, 1, 0, 1, 0, 1, 1, 0]))
    assert (best.mistakes, best.exact) == (1, True)


def test_xor_costs_one_mistake_with_a_line_well_clear_of_the_points():
    best = checked(GATE, np.array([0, 1, 1, 0]))
    assert (best.mistakes, best.exact) == (1, True)
    assert np.abs(best.line.scores(GATE)).min() == pytest.approx(1 / (2 * np.sqrt(2)))


def test_separable_points_get_the_widest_margin_at_any_size():
    X, y = noisy_points(3000, 4, flipped=0)
    best = checked(X, y)
    assert (best.mistakes, best.exact) == (0, True)
    assert np.array_equal(best.line.weights, max_margin(X, y).line.weights)


def test_one_dimension_is_exact_at_any_size():
    rng = np.random.default_rng(2)
    X, y = rng.normal(size=(2500, 1)), rng.integers(2, size=2500)
    wrong = ((X.T > X) != y).sum(axis=1)
    best = checked(X, y)
    assert (best.mistakes, best.exact) == (min(wrong.min(), len(y) - wrong.max()), True)


def test_exact_up_to_the_limit_and_an_estimate_beyond():
    X, y = noisy_points(EXACT_LIMIT + 1, 2, flipped=100)
    exact, estimate = checked(X[:-1], y[:-1]), checked(X, y)
    assert exact.exact
    assert not estimate.exact
    assert exact.mistakes <= estimate.mistakes <= 100


@pytest.mark.parametrize("dimensions", [3, 6])
def test_a_single_mistake_is_proved_in_any_dimension(dimensions):
    best = checked(*noisy_points(400, dimensions, flipped=1))
    assert (best.mistakes, best.exact) == (1, True)


def test_the_estimate_is_repeatable_and_near_the_truth(monkeypatch):
    rng = np.random.default_rng(3)
    X = rng.uniform(-1, 1, size=(400, 2))
    y = (X[:, 0] * X[:, 1] > 0).astype(int)
    fewest = checked(X, y).mistakes
    monkeypatch.setattr(best_line, "EXACT_LIMIT", 0)
    first, second = checked(X, y), checked(X, y)
    assert np.array_equal(first.line.weights, second.line.weights)
    assert fewest <= first.mistakes <= fewest + 0.01 * len(y)
