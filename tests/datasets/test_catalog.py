"""The built-in datasets, and the split into training and test points."""

import hashlib

import numpy as np
import pytest

from perceptron_lab.app.reports import train
from perceptron_lab.datasets import DATASETS, DataError, make_dataset
from perceptron_lab.datasets.dataset import MAX_POINTS, split
from perceptron_lab.models.analysis import is_separable, max_margin

GENERATED = [name for name, entry in DATASETS.items() if "n" in entry.options]
GATES = {"or": [0, 1, 1, 1], "and": [0, 0, 0, 1], "nand": [1, 1, 1, 0], "xor": [0, 1, 1, 0]}
# A link names a recipe and a seed, so a changed fingerprint means that old links show other points.
# The first is under the defaults, and the second under OTHER_SHAPE.
FINGERPRINTS = {
    "diagonal": ("c57369d0adb4", "ec7b47613e04"),
    "blobs": ("7a6a469269d8", "32208ae97be0"),
    "xor-blobs": ("29beb0f2baf5", "688547132857"),
    "wide-gap": ("91a30eaf1b4e", "15e14701724c"),
    "thin-margin": ("c725b4a868cc", "32f0b08c1656"),
    "noisy-labels": ("76a9800de62c", "60a5fcf92674"),
    "circle": ("1739a4798e6b", "e549959c5eb0"),
    "moons": ("b11897d5798b", "53149e799547"),
    "penguins": ("df5bfda372d2", "df5bfda372d2"),
    "spiral": ("a6651d0d5bc2", "bd2aa473eccc"),
    "three-spirals": ("92c3333d94b1", "04bc3c69319e"),
    "species": ("7e0757c05887", "7e0757c05887"),
    "flippers": ("dddd83c08aa1", "dddd83c08aa1"),
    "wave": ("715b6679fa79", "8bac4e852468"),
    "digits": ("633ecd43ca24", "633ecd43ca24"),
}
OTHER_SHAPE = {"n": 333, "noise": 0.7, "gap": 0.05, "seed": 7}


def fingerprint(points):
    return hashlib.sha256(repr([points.X.round(8).tolist(), points.y.tolist()]).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", [name for name in DATASETS if name not in GATES])
def test_old_links_keep_their_points(name):
    made = fingerprint(make_dataset(name)), fingerprint(make_dataset(name, **OTHER_SHAPE))
    assert made == FINGERPRINTS[name]


@pytest.mark.parametrize("name", GATES)
def test_gates_are_truth_tables_whatever_the_options(name):
    points = make_dataset(name, **OTHER_SHAPE)
    assert (points.X.tolist(), points.y.tolist()) == ([[0, 0], [0, 1], [1, 0], [1, 1]], GATES[name])


@pytest.mark.parametrize("noise", [0, 0.5, 1, 2, 10])
@pytest.mark.parametrize("n", [2, 3, 44, 101, 1000])
@pytest.mark.parametrize("name", ["diagonal", "wide-gap"])
def test_no_noise_closes_the_gap_along_the_diagonal(name, n, noise):
    for seed in range(50):
        points = make_dataset(name, n=n, noise=noise, seed=seed)
        assert ((2 * points.y - 1) * points.X.sum(axis=1)).min() > 0.19


@pytest.mark.parametrize("gap", [0.002, 0.3, 2])
@pytest.mark.parametrize("seed", range(5))
def test_the_thin_margin_is_half_its_gap(gap, seed):
    points = make_dataset("thin-margin", gap=gap, seed=seed)
    widest = max_margin(points.X, points.y)
    assert widest is not None
    assert widest.margin == pytest.approx(gap / 2, abs=1e-4)


@pytest.mark.parametrize("name", ["blobs", "xor-blobs", "noisy-labels", "circle", "moons"])
def test_no_line_parts_the_hard_datasets(name):
    points = make_dataset(name)
    assert not is_separable(points.X, points.y)


@pytest.mark.parametrize(("n", "noise"), [(2, 0), (7, 10), (MAX_POINTS, 0), (MAX_POINTS, 10)])
@pytest.mark.parametrize("name", GENERATED)
def test_generators_work_at_the_ends_of_their_ranges(name, n, noise):
    points = make_dataset(name, n=n, noise=noise)
    assert (points.X.shape, points.y.shape) == ((n, 2), (n,))
    assert np.isfinite(points.X).all()
    assert np.isfinite(points.y).all()
    assert points.predicts_number or set(points.y.tolist()) <= set(range(len(points.class_names)))


def test_noisy_labels_follow_their_stated_recipe():
    rng = np.random.default_rng(26)
    X = rng.normal(size=(600, 2))
    y = rng.binomial(1, 1 / (1 + np.exp(-(1.4 * X[:, 0] - 0.8 * X[:, 1] + 0.2))))
    points = make_dataset("noisy-labels")
    assert np.array_equal(points.X, X)
    assert np.array_equal(points.y, y)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"dataset": "helix"}, DataError, "not 'helix'"),
        ({"n": 1}, DataError, "n must be from 2 to 10,000"),
        ({"n": MAX_POINTS + 1}, DataError, "n must be from 2 to 10,000"),
        ({"size": 5}, TypeError, "no option 'size'"),
    ],
)
def test_bad_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        make_dataset(**options)


@pytest.mark.parametrize(
    ("arguments", "trained", "test"),
    [
        ((5, 0, None, None), [0, 1, 2, 3, 4], []),
        ((5, 2, None, None), [0, 1, 2], [3, 4]),
        ((5, 0.4, 2, None), [0, 1], [3, 4]),
        ((5, 0.01, 99, None), [0, 1, 2, 3], [4]),
        ((10, 3, None, 0), [1, 2, 3, 4, 7, 8, 9], [0, 5, 6]),
        ((10, 0.3, 4, 5), [0, 1, 3, 9], [5, 6, 8]),
    ],
)
def test_old_links_keep_their_split(arguments, trained, test):
    assert [rows.tolist() for rows in split(*arguments)] == [trained, test]


def test_a_larger_training_set_holds_the_smaller_and_meets_the_same_test_points():
    (few, test), (many, same_test) = (split(100, 0.3, size, seed=1) for size in (10, 50))
    assert set(few) < set(many)
    assert test.tolist() == same_test.tolist()
    assert not set(many) & set(test)


@pytest.mark.parametrize("holdout", [5, 6, 0.95])
def test_a_holdout_must_leave_points_to_train_on(holdout):
    with pytest.raises(ValueError, match="leaves none of the 5 points"):
        train(n=5, holdout=holdout)
