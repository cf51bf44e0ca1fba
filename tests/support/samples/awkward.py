"""Measured data on which standardizing alone leaves the sigmoid far from its optimum."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

KINDS = ("far cell", "far row", "far rows", "far cells", "long tails", "alike")


def awkward(kind, seed=0, far=9999, n=100):
    """Two columns near 20 with a spread of 3, spoiled in one way."""
    rng = np.random.default_rng(seed)
    U = rng.normal(size=(n, 2))
    y = (2 * U[:, 0] - U[:, 1] + rng.logistic(size=n) > 0).astype(int)
    X = (3 * U + 20).round(1)
    if kind == "far cell":
        X[0, 0], y[0] = far, 1
    elif kind == "far row":
        X[0], y[0] = far, seed % 2
    elif kind == "far rows":
        X[:3], y[:3] = far, [0, 1, 1]
    elif kind == "far cells":
        X[[0, 1, 2], [0, 1, 0]], y[:3] = [far, far, -far], [1, 0, 0]
    elif kind == "long tails":
        X = np.exp(U * np.log(far) / 2.5)
        y = (2 * X[:, 0] - X[:, 1] - 1 + rng.logistic(size=n) > 0).astype(int)
    else:
        start = 1.7e9 + 100 * far * U[:, 1]
        X = np.column_stack([start, start + 600 + 100 * U[:, 0]]).round()
    return X, y


def least_loss(X, y):
    """By scikit-learn, on columns at right angles, which give the same lines."""
    columns = np.linalg.qr(X - X.mean(axis=0))[0]
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-13, max_iter=500).fit(columns, y)
    return log_loss(y, model.predict_proba(columns))


def as_csv(X, y):
    return "age,dose,cured\n" + "".join(f"{a},{b},{label}\n" for (a, b), label in zip(X, y, strict=True))


def as_link(X, y, query):
    points = ";".join(f"{a},{b},{label}" for (a, b), label in zip(X, y, strict=True))
    return f'?dataset=own&{query}#v=2&about={{"from_file":true}}&points={points}'
