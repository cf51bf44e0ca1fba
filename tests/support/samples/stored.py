"""The points that `tests/app/experiment/format_2_work.json` names, so that the file need not hold them."""

import numpy as np

from support.samples.awkward import KINDS, awkward

NAMES = (*KINDS, "plain", "wide", "sorted", "constant", "one column", "exercise", "separable")


def points_named(name, seed):
    if name in KINDS:
        X, y = awkward(name, seed, n=40)
    else:
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(60, 2)).round(2)
        y = 1 * (X @ [2, -1] + (name != "separable") * rng.logistic(size=60) > 0)
    if name == "wide":
        X = X * [300, 0.01] + [5000, 0]
    elif name == "sorted":
        X, y = X[y.argsort(kind="stable")], np.sort(y)
    elif name in ("constant", "one column"):
        X[:, 1] = 7 * (name == "constant")
    elif name == "exercise":
        X, y = (3 * X[:8]).round(), y[:8]
    axes = ["a", "(no second column)" if name == "one column" else "b"]
    return {"rows": np.column_stack([X, y]).tolist(), "axes": axes, "from_file": True}
