"""Every solver on the sets of points that tend to break solvers."""

import numpy as np
import pytest

from perceptron_lab.models import analysis

pytestmark = pytest.mark.filterwarnings("error")

# Each case: positions along one line, labels, the fewest mistakes, and whether there is a finite optimum.
CASES = {
    "no points": ([], [], 0, False),
    "one point": ([0.3], [1], 0, False),
    "class 0 only": ([0.1, 0.2, 0.7], [0, 0, 0], 0, False),
    "class 1 only": ([0.1, 0.2, 0.7], [1, 1, 1], 0, False),
    "repeated points": ([0.1, 0.1, 0.4, 0.4], [0, 0, 1, 1], 0, False),
    "one point under both labels": ([0.3, 0.3], [0, 1], 1, True),
    "the origin under both labels": ([0.0, -0.0, 0.0], [0, 1, 1], 1, True),
    "touching": ([0.1, 0.2, 0.2, 0.3], [0, 0, 1, 1], 1, False),
    "sandwich": ([0.1, 0.2, 0.3], [0, 1, 0], 1, True),
    "tiny beside huge": ([1e-300, 2e-300, 1e14], [0, 1, 1], 0, False),
    "all tiny": ([1e-200, 2e-200, 3e-200, 4e-200], [0, 1, 0, 1], 1, True),
}
LAYOUTS = {
    "one column": lambda column: [column],
    "collinear": lambda column: [column, -column],
    "constant column": lambda column: [np.full(len(column), 5.5), column],
    "six columns": lambda column: [column, -column, 0 * column] * 2,
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize(("positions", "labels", "fewest", "finite"), CASES.values(), ids=CASES)
def test_gives_a_sensible_result(positions, labels, fewest, finite, layout):
    X, y = np.column_stack(layout(np.array(positions, dtype=float))), np.array(labels, dtype=int)
    separable, both_classes = fewest == 0, len(set(labels)) == 2

    assert analysis.is_separable(X, y) is separable
    assert analysis.has_finite_optimum(X, y) is finite
    assert (analysis.max_margin(X, y) is not None) == (separable and both_classes)
    assert (analysis.mistake_bound(X, y) is not None) == (separable and len(y) > 0)
    for l2, exists in ((0.0, finite), (0.1, both_classes)):
        line = analysis.logistic_optimum(X, y, l2)
        assert (line is not None) == exists
        assert line is None or np.isfinite(line.scores(X)).all()

    best = analysis.fewest_mistakes(X, y)
    assert (best.mistakes, best.exact) == (fewest, True)
    assert best.line.scores(X).all()
    assert np.count_nonzero((best.line.scores(X) > 0) != y) == fewest

    if X.shape[1] == 2:
        evidence = analysis.hull_evidence(X, y)
        assert all(hull.shape[0] <= 2 and hull.shape[1] == 2 for hull in evidence.hulls)
        assert (evidence.gap is not None) == (separable and both_classes)
        assert (evidence.shared is not None) == (not separable)
