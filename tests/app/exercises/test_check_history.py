"""A history whose rows are one array is not played as if it were true."""

import warnings

import numpy as np
import pytest

from perceptron_lab.app import Lab
from perceptron_lab.app.experiment.settings.parameters import InputError


def recorded(row_of, weights, first=None):
    history = [first] if first else []
    for _ in range(3):
        weights[0] += 1
        weights[-1] -= 1
        history.append(row_of(weights))
    return history


@pytest.mark.parametrize(
    "history",
    [
        recorded(lambda weights: weights, np.zeros(3)),
        recorded(lambda weights: weights, [0, 0, 0]),
        recorded(lambda weights: (weights, len(weights)), np.zeros(2)),
        recorded(lambda weights: [weights[1:], weights[0]], np.zeros(3)),
        recorded(lambda weights: (weights, weights[0]), np.zeros(2), first=(0, 0, 0)),
    ],
)
def test_rows_that_were_changed_in_place_are_refused(history):
    with pytest.raises(InputError, match=r"the same array.*w\.copy\(\)"):
        Lab(dataset="or", history=history)


def test_rows_that_may_be_true_are_played_with_a_warning():
    with pytest.warns(UserWarning, match="the same array"):
        Lab(dataset="or", history=recorded(lambda weights: weights, np.zeros(3), first=(0, 0, 0)))


def test_rows_that_share_an_array_between_updates_are_played():
    start, end = np.zeros(2), np.ones(2)
    shared = [(start, 0), (start, 0), (end, -0.5), (end, -0.5)]
    with warnings.catch_warnings(action="error", category=UserWarning):
        for history in (shared, np.ones((3, 3)), [(1, 1, -0.5)] * 3, recorded(np.copy, np.zeros(3))):
            lab = Lab(dataset="or", history=history)
            lab.train()
            assert lab.updates == len(history) - 1
