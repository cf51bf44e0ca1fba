"""`sweep` against scikit-learn's `validation_curve`, on the same folds."""

import numpy as np
from benchmarks.python.engine import times_as_fast
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from perceptron_lab.app.reports import sweep
from perceptron_lab.datasets import make_dataset

FOLDS, L2 = 5, 0.001


def compared(dataset, n):
    points = make_dataset(dataset, n=n)
    if points.predicts_number:
        X, model, scoring, l2, most = points.X[:, :1], LinearRegression(), "neg_mean_squared_error", 0, 15
    else:
        model = LogisticRegression(C=FOLDS / (L2 * n * (FOLDS - 1)), solver="newton-cholesky")
        X, scoring, l2, most = points.X, "neg_log_loss", L2, 8
    degrees = range(1, most + 1)
    pipeline = make_pipeline(PolynomialFeatures(include_bias=False), StandardScaler(), model)
    folds = PredefinedSplit(np.arange(n) % FOLDS)
    varied = {"param_name": "polynomialfeatures__degree", "param_range": degrees}
    return times_as_fast(
        lambda: sweep("degree", degrees, FOLDS, X=X, y=points.y, l2=l2, standardize="on"),
        lambda: validation_curve(pipeline, X, points.y, cv=folds, scoring=scoring, **varied),
        repeats=5,
    )


def measure():
    for dataset, usual in (("wave", 75), ("blobs", 100)):
        for n in (usual, 10 * usual):
            what = f"speed of a sweep of the degree, {n:,} points of {dataset}"
            yield what, "scikit-learn's `validation_curve`", compared(dataset, n), "2 or more"
