"""ROC AUC and average precision, against scikit-learn."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from perceptron_lab.models.analysis import average_precision, roc_auc


@pytest.mark.parametrize("levels", [1, 2, 5, 10**9])
@pytest.mark.parametrize("seed", range(5))
def test_agrees_with_scikit_learn_with_and_without_ties(seed, levels):
    rng = np.random.default_rng(seed)
    scores, y = rng.integers(levels, size=50) / 7, rng.integers(2, size=50)
    assert roc_auc(scores, y) == pytest.approx(roc_auc_score(y, scores), abs=1e-14)
    assert average_precision(scores, y) == pytest.approx(average_precision_score(y, scores), abs=1e-14)


def test_scores_of_any_size():
    scores, y = np.array([-np.inf, -1e308, 1e308, np.inf, np.inf]), np.array([0, 0, 1, 1, 1])
    assert roc_auc(scores, y) == average_precision(scores, y) == 1


@pytest.mark.parametrize(("labels", "precision"), [([], None), ([0, 0], None), ([1, 1], 1)])
def test_a_missing_class(labels, precision):
    scores, y = np.arange(len(labels), dtype=float), np.array(labels, dtype=int)
    assert roc_auc(scores, y) is None
    assert average_precision(scores, y) == precision
