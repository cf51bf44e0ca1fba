"""Digits, several classes, a number and the spiral give the values that were worked out independently."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression, Perceptron

from perceptron_lab.app.page import markup
from perceptron_lab.app.reports import train
from perceptron_lab.datasets import make_dataset, measurements


def wrong(scores):
    return scores["n"] - np.trace(scores["confusion"])


def test_the_digits_are_the_published_ones():
    X, y = load_digits(return_X_y=True)
    points = make_dataset("digits", digits="all")
    assert (points.inputs.tolist(), points.y.tolist(), points.image_side) == (
        (X / 16).tolist(),
        y.tolist(),
        8,
    )


def test_the_perceptron_on_two_digits():
    report = train(dataset="digits")
    assert (report["classes"], report["train"]["n"]) == (["3", "8"], 357)
    assert (report["updates"], report["epochs"], report["bias"], sum(report["weights"])) == (102, 16, 0, 8.5)
    report = train(dataset="digits", digits="0,1")
    assert (report["train"]["n"], report["updates"], report["epochs"]) == (360, 6, 3)


def test_the_multiclass_perceptron_on_all_ten():
    report = train(dataset="digits", digits="all", holdout=597)
    assert (report["updates"], report["epochs"], wrong(report["test"])) == (1473, 51, 58)
    assert np.shape(report["weights"]) == (10, 64)


def test_softmax_on_all_ten_rests_at_scikit_learns_optimum():
    X, y = load_digits(return_X_y=True)
    best = LogisticRegression(C=1 / 1.2, solver="newton-cholesky", tol=1e-10).fit(X[:1200] / 16, y[:1200])
    given = {"l2": 0.001, "weights": np.column_stack([best.coef_, best.intercept_]).ravel(), "epochs": 5}
    report = train(dataset="digits", digits="all", holdout=597, activation="sigmoid", **given)
    assert (report["status"], wrong(report["test"])) == ("converged", 47)
    assert report["train"]["loss"] == pytest.approx(0.1119, abs=5e-5)


@pytest.mark.parametrize(("l2", "loss", "mistakes"), [(0, 0.0700, 12), (0.01, 0.1624, 14)])
def test_softmax_on_the_three_species(l2, loss, mistakes):
    report = train(dataset="species", activation="sigmoid", l2=l2, epochs=5000)
    assert (report["train"]["loss"], wrong(report["train"])) == (pytest.approx(loss, abs=2e-4), mistakes)


def test_least_squares_on_the_flippers():
    report = train(dataset="flippers")
    assert report["status"] == "converged"
    assert (report["weights"], report["bias"]) == (
        pytest.approx([49.686], abs=1e-3),
        pytest.approx(-5780.83, abs=0.01),
    )
    assert report["train"] == pytest.approx(
        {"n": 342, "rmse": 393.12, "r2": 0.7590, "loss": 393.12**2 / 2}, rel=1e-4
    )


def test_a_network_predicts_a_number_in_its_own_units():
    report = train(dataset="flippers", hidden=4, epochs=100)
    first, last = report["layers"]
    points = make_dataset("flippers")
    predicted = (
        np.tanh(points.X[:, :1] @ np.transpose(first["weights"]) + first["biases"]) @ last["weights"][0]
    )
    rmse = np.sqrt(((predicted + last["biases"][0] - points.y) ** 2).mean())
    assert rmse == pytest.approx(report["train"]["rmse"])
    assert rmse < 393


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.slow
def test_nine_starts_in_ten_solve_the_spiral(activation):
    shape = {"dataset": "spiral", "hidden": "8,8,8", "hidden_activation": activation}
    solved = [train(**shape, attempt=attempt)["train"]["accuracy"] >= 0.97 for attempt in range(10)]
    assert sum(solved) >= 9


def test_a_books_conventions_give_its_run_and_a_given_value_wins():
    # Short decimals would make ties that scikit-learn's floats miss.
    points = make_dataset("noisy-labels")
    theirs = Perceptron(shuffle=False, tol=None, max_iter=3).fit(points.X, points.y)
    ours = train(dataset="noisy-labels", holdout=0, epochs=3, book="scikit-learn")
    assert [*ours["weights"], ours["bias"]] == pytest.approx([*theirs.coef_[0], *theirs.intercept_])
    assert train(dataset="or", book="daume", lr=2)["weights"] == [4, 4]


def test_a_first_visit_does_not_read_the_digits():
    for remembered in (measurements._all_digits, markup._context):
        remembered.cache_clear()
    assert "Reading handwriting" in markup.page_html("served")
    train()
    assert measurements._all_digits.cache_info().misses == 0
