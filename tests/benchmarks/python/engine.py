"""The engine and the estimators, with frames recorded, against a textbook loop and against scikit-learn."""

import math
import subprocess
import sys
import warnings
from collections.abc import Callable
from functools import partial
from itertools import product
from statistics import median
from time import perf_counter, process_time

import numpy as np
from sklearn import datasets, linear_model
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from perceptron_lab import models
from perceptron_lab.datasets import Dataset, make_dataset
from perceptron_lab.models.engine.frames import WEIGHTS, Chunk
from perceptron_lab.models.engine.problem import Problem
from perceptron_lab.models.engine.run import Run
from perceptron_lab.models.engine.threads import one_thread
from perceptron_lab.models.network import Network
from perceptron_lab.models.rules import Rule

VISITS = 100_000
REPEATS = 7
LR = 0.1

# Takes the points, the activation and the epochs. Returns w₁, w₂ and b.
Trainer = Callable[[Dataset, str, int], list[float]]


def last_chunk(points: Dataset, activation: str, epochs: int) -> Chunk:
    """Goes through all of `Run.chunks`, so every frame is recorded."""
    return Run(
        Problem(Network.of(2), points.X, points.y), np.zeros(3), Rule(activation, LR), epochs
    ).last_chunk()


def engine(points: Dataset, activation: str, epochs: int) -> list[float]:
    return last_chunk(points, activation, epochs).frames[-1, WEIGHTS].tolist()


def textbook(points: Dataset, activation: str, epochs: int) -> list[float]:
    """It records nothing, and its rows are taken from the array once, not in every epoch."""
    w, b, is_step = np.zeros(points.X.shape[1]), 0.0, activation == "step"
    rows = list(zip(points.X, points.y.tolist(), strict=True))
    for _ in range(epochs):
        for x, y in rows:
            z = np.dot(w, x) + b
            y_hat = (1 if z > 0 else 0) if is_step else 1 / (1 + math.exp(-z))
            if y != y_hat:
                step = LR * (y - y_hat)
                w += step * x
                b += step
    return [*w, b]


def scikit_learn(points: Dataset, activation: str, epochs: int) -> list[float]:
    loss = "perceptron" if activation == "step" else "log_loss"
    model = linear_model.SGDClassifier(
        loss, penalty=None, learning_rate="constant", eta0=LR, max_iter=epochs, tol=None, shuffle=False
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(points.X, points.y)
    return [*model.coef_[0], *model.intercept_]


def seconds(train: Trainer, points: Dataset, activation: str, epochs: int) -> float:
    """A run that ends early is made again, so that each timing covers about as many visits."""
    began = process_time()
    for _ in range(VISITS // (epochs * len(points.y))):
        train(points, activation, epochs)
    return process_time() - began


def two_inputs():
    rows = []
    for activation in ("step", "sigmoid"):
        for n in (200, 10_000):
            points = make_dataset("blobs", n=n)
            trainers = (engine, textbook, scikit_learn)
            # This warms all three up. Only the sigmoid's weights compare: under the step, ties round apart.
            ours, *theirs = (train(points, activation, 2) for train in trainers)
            assert activation == "step" or np.allclose(theirs, ours)
            # The engine stops at a cycle, so the others get as many epochs as it makes.
            epochs = last_chunk(points, activation, VISITS // n).end.visits // n
            # Taking turns puts a busy moment of the machine on all three alike.
            rounds = [
                [seconds(train, points, activation, epochs) for train in trainers] for _ in range(REPEATS)
            ]
            what = f"engine, point visits a second, {activation}, {n:,} points"
            rows += [
                (what, "a lean textbook loop", median(lean / own for own, lean, _ in rounds), "1 or more"),
                (what, "scikit-learn's compiled loop", median(c / own for own, _, c in rounds), "none"),
            ]
    return rows


def times_as_fast(ours, theirs, repeats=REPEATS):
    def timed(work):
        began = process_time()
        work()
        return process_time() - began

    return median(timed(theirs) / timed(ours) for _ in range(repeats))


def noisy_rows(n, columns, noise, classes=2):
    """The labels follow a linear rule, but for the noise. With no classes they are numbers."""
    rng = np.random.default_rng(0)
    X, directions = rng.normal(size=(n, columns)), rng.normal(size=(columns, classes if classes > 2 else 1))
    z = X @ (directions / np.linalg.norm(directions, axis=0))
    z += noise * rng.normal(size=z.shape)
    return X, z.argmax(axis=1) if classes > 2 else 1 * (z[:, 0] > 0) if classes else z[:, 0]


def digits(n=1797, side=8):
    """Other sizes are the same digits, three times as large and moved at random."""
    X, y = datasets.load_digits(return_X_y=True)
    if side == 8:
        return X / 16, y
    rng, pictures = np.random.default_rng(0), np.zeros((n, side, side))
    for picture, pixels in zip(pictures, np.resize(X / 16, (n, 8, 8)), strict=True):
        top, left = rng.integers(1, side - 24, size=2)
        picture[top : top + 24, left : left + 24] = np.kron(pixels, np.ones((3, 3))) * rng.uniform(
            0.7, 1, (24, 24)
        )
    return pictures.reshape(n, -1), np.resize(y, n)


def more_inputs():
    for columns in (2, 3, 10, 64):
        for kind, noise in (("overlapping", 0.7), ("separable", 0.0)):
            X, y = noisy_rows(10_000, columns, noise)
            ours = partial(models.Perceptron(start="zero", epochs=10).fit, X, y)
            ratio = times_as_fast(ours, partial(textbook, Dataset(X, y), "step", ours().n_iter_))
            yield (
                f"`Perceptron`, 10,000 {kind} rows of {columns} columns",
                "a lean textbook loop",
                ratio,
                "1 or more",
            )


def same_epochs():
    """Both make the same number of visits."""
    fixed = {"max_iter": 10, "tol": None, "shuffle": False}
    sgd = linear_model.SGDClassifier("log_loss", penalty=None, learning_rate="constant", eta0=0.01, **fixed)
    for X, y in (digits(), digits(2500, 28)):
        for name, ours, theirs in (
            (
                "multiclass perceptron",
                models.Perceptron(start="zero", epochs=10),
                linear_model.Perceptron(**fixed),
            ),
            ("softmax", models.LogisticRegression(start="zero", lr=0.01, epochs=10), sgd),
        ):
            ratio = times_as_fast(partial(ours.fit, X, y), partial(theirs.fit, X, y), repeats=3)
            what = f"{name}, one point at a time, {len(X):,} × {X.shape[1]}"
            yield what, "scikit-learn's compiled loop, for each class in turn", ratio, "none"
    points = make_dataset("moons", n=250)
    ours = models.Network(hidden=(8, 8, 8), epochs=50)
    theirs = MLPClassifier((8, 8, 8), "tanh", solver="sgd", batch_size=10, max_iter=50, n_iter_no_change=50)
    ratio = times_as_fast(partial(ours.fit, points.X, points.y), partial(theirs.fit, points.X, points.y), 3)
    yield "`Network`, 8,8,8, 250 points in batches of 10", "`MLPClassifier`, alike", ratio, "2 or more"


def with_nothing_set():
    """Each stops by its own rule, so this is the wait for a result, and not the speed of a visit."""
    pairs = (
        (models.Adaline(), linear_model.RidgeClassifier(), 10, 1800),
        (models.LinearRegression(), linear_model.LinearRegression(), 0, 10_000),
        (models.Network(), MLPClassifier(8, random_state=0), 10, 1800),
    )
    for ours, theirs, classes, usual in pairs:
        for n in (usual, 10 * usual):
            X, y = noisy_rows(n, 64, 0.7, classes)
            ratio = times_as_fast(partial(ours.fit, X, y), partial(theirs.fit, X, y), repeats=3)
            what = f"`{type(ours).__name__}()`, {n:,} × 64" + (f", {classes} classes" if classes else "")
            yield what, f"scikit-learn's `{type(theirs).__name__}`", ratio, "none"


def logistic_regression():
    """At equal loss: ours may be no more than 0.0001 above scikit-learn's."""
    shapes = [(1000, 10, 2), (5000, 2, 2), (10_000, 64, 2), (4000, 20, 3), (1800, 64, 10)]
    for (usual, columns, classes), times, l2 in product(shapes, (1, 10), (0, 0.001)):
        X, y = noisy_rows(times * usual, columns, 0.7, classes)
        ours = models.LogisticRegression(l2=l2)
        theirs = linear_model.LogisticRegression(C=1 / (l2 * len(y)) if l2 else np.inf, max_iter=1000)
        ratio = times_as_fast(partial(ours.fit, X, y), partial(theirs.fit, X, y), repeats=3)
        own, their = (
            log_loss(y, one.predict_proba(X)) + l2 / 2 * (one.coef_**2).sum() for one in (ours, theirs)
        )
        assert own < their + 1e-4
        what = f"`LogisticRegression(l2={l2})`, {len(y):,} × {columns}, {classes} classes"
        yield what, "scikit-learn's solver", ratio, "0.5 or more"


def digits_from_start_to_exit():
    flags = "train --dataset digits --digits all --holdout 0 --activation sigmoid --l2 0.001"
    script = (
        "from sklearn import datasets, linear_model; X, y = datasets.load_digits(return_X_y=True); "
        "linear_model.LogisticRegression(C=1 / 1.797, max_iter=1000).fit(X / 16, y)"
    )

    def timed(*arguments):
        began = perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return perf_counter() - began

    ratio = median(
        timed("-c", script) / timed("-m", "perceptron_lab.app.cli", *flags.split()) for _ in range(3)
    )
    yield "`train`, all ten digits, softmax, `l2=0.001`", "a scikit-learn script", ratio, "2 or more"


def overlapping_classes():
    X, y = noisy_rows(10_000, 10, 0.7, 3)
    ours, theirs = models.Perceptron(epochs=5), linear_model.Perceptron(max_iter=5, tol=None, shuffle=False)
    ratio = times_as_fast(partial(ours.fit, X, y), partial(theirs.fit, X, y), repeats=3)
    yield "multiclass `Perceptron`, 10,000 × 10, three overlapping classes", "scikit-learn's", ratio, "none"


def measure() -> list[tuple[str, str, float, str]]:
    """Rows of (what, baseline, ratio, target). A ratio above 1 means that the lab is the faster."""
    with one_thread(), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        parts = [two_inputs, more_inputs, same_epochs, overlapping_classes, with_nothing_set]
        return [row for part in [*parts, logistic_regression, digits_from_start_to_exit] for row in part()]


if __name__ == "__main__":
    for what, baseline, ratio, target in measure():
        print(f"{what}: {ratio:.2f} times {baseline} (target: {target})")
