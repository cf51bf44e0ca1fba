"""`check` on code from courses on regression, and on slips that it must not misname."""

import re

import numpy as np
import pytest

from perceptron_lab.app import check

LINE = {"activation": "linear", "batch": "all"}
FLIPPERS = {"dataset": "flippers"}


def descent(times=1, reduce=np.mean, b_times=1, kind=float):
    def fit(X, y, lr, epochs):
        X, y, w, b = X.astype(kind), y.astype(kind), np.zeros(X.shape[1], kind), kind(0)
        for _ in range(epochs):
            error = times * (y - X @ w - b)
            w, b = w + lr * reduce(X.T * error, axis=1), b + b_times * lr * reduce(error)
        return w, b

    return fit


def visiting(move, start=lambda X: 0.0):
    def fit(X, y, lr, epochs):
        w, b = np.zeros(X.shape[1]), start(X)
        for _ in range(epochs):
            for x, label in zip(X, y, strict=True):
                w, b = move(w, b, x, label, lr, label - (w @ x + b > 0))
        return w, b

    return fit


def right(w, b, x, y, lr, error):
    return w + lr * error * x, b + lr * error


@pytest.mark.parametrize("kind", [float, np.float32])
def test_least_squares_on_a_number_is_followed(kind):
    own = {"X": [[1, 2], [2, 0.5], [3, 1], [0, 4]], "y": [0.25, -3.5, 7.1, 2.2], "lr": 0.05}
    for points in (FLIPPERS, own):
        assert check(descent(kind=kind), **points)
        assert check(lambda w, b, x, y, lr: (w + lr * (e := y - w @ x - b) * x, b + lr * e), **points)
        assert "bias is not updated" in check(descent(b_times=0, kind=kind), **points).hint
    rounding = check(lambda X, y, lr, epochs: descent()(X, y.astype(int), lr, epochs), **own)
    assert (rounding.ok, rounding.hint) == (False, None)
    assert "<svg" not in rounding._repr_html_()


@pytest.mark.parametrize("asked", [LINE, FLIPPERS], ids=str)
@pytest.mark.parametrize(
    ("fit", "settings"),
    [
        (descent(times=2), {"squared_error": "plain"}),
        (descent(reduce=np.sum), {"reduction": "sum"}),
        (descent(times=2, reduce=np.sum), {"squared_error": "plain", "reduction": "sum"}),
    ],
)
def test_code_that_is_right_but_for_a_constant_is_told_its_setting(fit, settings, asked):
    assert dict(re.findall(r'(\w+)="(\w+)"', check(fit, **asked).hint)) == settings
    assert check(fit, **asked, **settings)
    assert not check(descent(), **asked, **settings)
    with pytest.raises(ValueError, match="reduction must be"):
        check(fit, reduction="total")


def with_costs(keep):
    def fit(X, y, theta, alpha, num_iters):
        costs = []
        for _ in range(num_iters):
            theta = theta - alpha * X.T @ (X @ theta - y) / len(y)
            costs.append(np.mean((X @ theta - y) ** 2) / 2)
        return theta, keep(costs)

    return fit


@pytest.mark.parametrize("keep", [list, np.array])
def test_a_history_of_costs_is_no_bias(keep):
    assert check(with_costs(keep), learn_bias="off", **LINE)
    assert "column of ones" in check(with_costs(keep), **LINE).hint


def test_a_book_whose_rate_is_one_may_leave_the_rate_out():
    fit = visiting(lambda w, b, x, y, lr, _: (w + y * x, b + y) if y * (w @ x + b) <= 0 else (w, b))
    assert check(fit, book="cornell")
    assert "η is left out" in check(fit, book="cornell", lr=0.5).hint


def scored_up_front(X, y, lr, epochs):
    w, b = np.zeros(2), 0.0
    for _ in range(epochs):
        for x, error in zip(X, y - (X @ w + b > 0), strict=True):
            w, b = right(w, b, x, None, lr, error)
    return w, b


def bias_outside(X, y, lr, epochs):
    w, b = np.zeros(2), 0.0
    for _ in range(epochs):
        for x, label in zip(X, y, strict=True):
            w = w + lr * (error := label - (w @ x + b > 0)) * x
        b += lr * error
    return w, b


def one_at_a_time(X, y, lr, epochs):
    A, theta = np.c_[np.ones(len(X)), X], np.zeros(3)
    for j in [0, 1, 2] * epochs:
        theta[j] -= lr * np.mean((A @ theta - y) * A[:, j])
    return theta


def in_a_column(X, y, lr, epochs):
    w = np.zeros((2, 1))
    error = X @ w - y
    return w - lr * X.T @ error, 0.0


def one_epoch(X, y, W, b, learn_rate):
    for x, label in zip(X, y, strict=True):
        W, b = right(W, b, x, label, learn_rate, label - (W @ x + b > 0))
    return W, b


@pytest.mark.parametrize(
    ("code", "settings", "words"),
    [
        (scored_up_front, {}, "predictions are made once an epoch"),
        (bias_outside, {}, "outside the loop over the points"),
        (one_at_a_time, LINE, "computed again after each weight"),
        (in_a_column, LINE, "broadcasts"),
        (in_a_column, LINE, ": error = X @ w - y"),
        (one_epoch, {}, "For a whole epoch, check a loop"),
        (lambda X, y, lr, epochs: (np.zeros(2) @ X, 0), LINE, "one point a row"),
        (visiting(right, lambda X: X.max() + np.random.rand()), {}, "start depends on the points"),
        (visiting(lambda w, b, x, y, lr, e: (lr * e * x, lr * e)), {}, "w = stands for w +="),
        (visiting(lambda w, b, x, y, lr, e: (w + lr * e * x, lr * e)), {}, "b = stands for b +="),
        (visiting(lambda w, b, x, y, lr, e: (w + lr * e * x, b + lr * y)), {}, "bias moves by η y"),
        (visiting(lambda w, b, x, y, lr, e: (w + lr * e * x, b + lr * y * abs(e))), {}, "bias moves by η y"),
    ],
)
def test_the_slip_that_was_made_is_named(code, settings, words):
    assert words in check(code, **settings).hint


def test_a_slip_is_not_taken_for_one_of_another_activation():
    def stale(X, y, lr, epochs):
        return epochs * lr * X.T @ y / len(y), epochs * lr * y.mean()

    result = check(stale, **LINE)
    assert (result.ok, result.hint) == (False, None)
