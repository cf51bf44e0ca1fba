"""The hulls and the evidence drawn on them."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from perceptron_lab.models.analysis import hull_evidence, is_separable


def evidence(zeros, ones):
    return hull_evidence(np.array([*zeros, *ones], dtype=float), np.repeat([0, 1], [len(zeros), len(ones)]))


def nearest_on_outline(point, hull):
    """The distance from a point to the nearest edge of a hull."""
    edges = np.roll(hull, -1, axis=0) - hull
    shares = np.clip(((point - hull) * edges).sum(axis=1) / np.maximum((edges**2).sum(axis=1), 1e-300), 0, 1)
    return np.linalg.norm(hull + shares[:, None] * edges - point, axis=1).min()


def lies_in(point, hull):
    if nearest_on_outline(point, hull) < 1e-12:
        return True
    return len(hull) > 2 and (ConvexHull(hull).equations @ [*point, 1] < 0).all()


def test_hulls_agree_with_qhull():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(300, 2)), rng.integers(2, size=300)
    for label, hull in enumerate(hull_evidence(X, y).hulls):
        expected = X[y == label][ConvexHull(X[y == label]).vertices]
        assert np.array_equal(hull, np.roll(expected, -expected[:, 0].argmin(), axis=0))


def test_the_evidence_is_true_on_small_grids():
    rng = np.random.default_rng(1)
    for _ in range(500):
        n = rng.integers(2, 12)
        X, y = rng.integers(rng.integers(1, 6, size=2), size=(n, 2)) / 10, np.arange(n) % 2
        found = hull_evidence(X, y)
        first, second = found.hulls
        assert (found.shared is None) == (found.gap is not None) == is_separable(X, y)
        ends = found.gap if found.shared is None else [found.shared] * 2
        assert lies_in(ends[0], first)
        assert lies_in(ends[1], second)
        if found.gap is not None:
            distances = [nearest_on_outline(p, b) for a, b in ((first, second), (second, first)) for p in a]
            assert np.linalg.norm(ends[1] - ends[0]) == pytest.approx(min(distances), rel=1e-12)


def test_and_has_a_gap():
    assert evidence([(0, 0), (0, 1), (1, 0)], [(1, 1)]).gap.tolist() == [[0.5, 0.5], [1, 1]]


@pytest.mark.parametrize(
    ("zeros", "ones", "shared"),
    [
        ([(0, 0), (1, 1)], [(0, 1), (1, 0)], [0.5, 0.5]),
        ([(0.1, 0.3), (0.3, 0.9)], [(0.2, 0.6)], [0.2, 0.6]),
        ([(0, 0), (4, 0), (4, 4), (0, 4)], [(1, 1), (7, 1), (7, 7), (1, 7)], [3, 3]),
    ],
    ids=["xor", "point on a segment", "midway between the classes"],
)
def test_the_shared_place(zeros, ones, shared):
    assert evidence(zeros, ones).shared == pytest.approx(shared, rel=1e-14)


def test_hulls_with_many_corners():
    angles = np.linspace(0, 2 * np.pi, 400, endpoint=False)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    assert evidence(ring, ring + np.array([1.5, 0])).shared == pytest.approx([0.75, 0], abs=1e-12)


def test_needs_two_coordinates():
    with pytest.raises(ValueError, match="2 coordinates"):
        hull_evidence(np.zeros((2, 3)), np.array([0, 1]))
