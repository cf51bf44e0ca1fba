"""The points that the samples of old work name, so that their files need not hold them."""

import numpy as np

from support.samples.awkward import KINDS, awkward

NAMES = (*KINDS, "plain", "wide", "sorted", "constant", "one column", "exercise", "separable")
LATER_NAMES = ("drawn", "three classes", "a number", "five inputs", "five inputs, four classes")


def _later_points(name, seed):
    """Drawn points, and the kinds that format 3 added."""
    rng = np.random.default_rng(seed)
    X = (rng.normal(size=(40, 5)) * ([1] * 5 if name == "drawn" else [1, 30, 0.2, 4, 1])).round(2)
    z = X @ [2, -0.05, 3, 0.2, 0] + rng.normal(size=40)
    classes = {"three classes": 3, "five inputs, four classes": 4}.get(name, 2)
    y = (50 + 9 * z).round(1) if name == "a number" else z.argsort().argsort() * classes // 40
    points = {"rows": np.column_stack([X[:, :2], y]).tolist(), "from_file": name != "drawn"}
    if name.startswith("five inputs"):
        points["inputs"] = {"names": list("abcde"), "values": X.tolist()}
    return points | ({"classes": []} if name == "a number" else {})


def points_named(name, seed):
    if name in LATER_NAMES:
        return _later_points(name, seed)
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
