"""Recipes for points. Each takes a random generator, a count and a noise level, and returns (X, y).

Coordinates are short decimals, so that the arithmetic on the page can be checked by hand. Links name a
recipe and a seed instead of the points: a change here changes what old links show.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Points = tuple[NDArray[np.float64], NDArray[np.int64]]
# A known truth, and the fits that are compared with it, are drawn through these values of x₁.
PLACES = np.linspace(-1, 1, 201)


def gate(*outputs: int) -> Points:
    return np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]), np.array(outputs)


def diagonal(rng: Generator, n: int, noise: float) -> Points:
    """Class 1 lies above x₁ + x₂ = 0. Noise narrows the empty strip along it, and never closes it."""
    y = _mixed_labels(rng, n)
    strip = 0.2 + 0.5 * max(0.0, 1 - noise)
    X = np.zeros((n, 2))
    while (too_close := abs(X.sum(axis=1)) < strip).any():
        X[too_close] = rng.uniform([-3, -2.5], [3, 2.5], (too_close.sum(), 2)).round(1 if n <= 100 else 2)
    return X * (np.sign(X.sum(axis=1)) * (2 * y - 1))[:, None] + 0.0, y


def blobs(rng: Generator, n: int, noise: float) -> Points:
    y = _mixed_labels(rng, n)
    return _scatter(rng, np.outer(2 * y - 1, [0.9, 0.6]), noise), y


def wide_gap(rng: Generator, n: int, noise: float) -> Points:
    """Two clusters. Each point stays on its own side, however large the noise."""
    y = _mixed_labels(rng, n)
    X = np.outer(2 * y - 1, [1.3, 1.3]) + rng.normal(scale=noise, size=(n, 2))
    shortfall = np.maximum(0.0, 1.0 - (2 * y - 1) * X.sum(axis=1))
    return (X + ((2 * y - 1) * shortfall)[:, None]).round(2) + 0.0, y


def thin_margin(rng: Generator, n: int, gap: float) -> Points:
    """Two classes either side of an empty strip of width `gap`. Only the gap moves as it changes."""
    y = _mixed_labels(rng, n)
    along, across = rng.uniform(-2.4, 2.4, n), rng.uniform(0, 1.2, n)
    for label in (0, 1):
        # Two points of each class sit on the strip's edge, far apart, so that it is the widest there is.
        edge = np.flatnonzero(y == label)[-2:]
        along[edge], across[edge] = np.array([-2.0, 1.6])[: len(edge)] + 0.4 * label, 0.0
    across = 0.4 + (2 * y - 1) * (gap / 2 + across)
    return (np.outer(along, [0.8, -0.6]) + np.outer(across, [0.6, 0.8])).round(4) + 0.0, y


def xor_blobs(rng: Generator, n: int, noise: float) -> Points:
    corners = 1.2 * np.array([[-1, -1], [-1, 1], [1, 1], [1, -1]])
    corner = rng.permutation(np.arange(n) % 4)
    return _scatter(rng, corners[corner], noise), corner % 2


def noisy_labels(rng: Generator, n: int, noise: float) -> Points:
    """Labels drawn from a true logistic model. Noise divides its z."""
    X = rng.normal(size=(n, 2))
    z = (1.4 * X[:, 0] - 0.8 * X[:, 1] + 0.2) / max(noise, 1e-9)
    return X, rng.binomial(1, np.exp(-np.logaddexp(0, -z))).astype(np.int64)


def circle(rng: Generator, n: int, noise: float) -> Points:
    y = _mixed_labels(rng, n)
    radius = np.where(y == 1, np.sqrt(rng.uniform(0, 1, n)), rng.uniform(1.8, 2.4, n))
    angle = rng.uniform(0, 2 * np.pi, n)
    return _scatter(rng, radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), noise), y


def moons(rng: Generator, n: int, noise: float) -> Points:
    y = _mixed_labels(rng, n)
    angle = rng.uniform(0, np.pi, n)
    upper_moon = 1.6 * np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return _scatter(rng, upper_moon * (2 * y - 1)[:, None], noise), y


def spirals(rng: Generator, n: int, noise: float, arms: int = 2, turns: float = 1.75) -> Points:
    """Each class is one arm, with its points evenly spaced in angle."""
    place, y = np.divmod(rng.permutation(n), arms)
    along = 0.08 + 0.92 * (place + 1) / np.ceil(n / arms)
    angle = 2 * np.pi * (turns * along + y / arms)
    return _scatter(rng, 3 * along[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), noise), y


def wave_truth(x: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.sin(np.pi * x)


def wave(rng: Generator, n: int, noise: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A number to predict. The first 15 points are nearly even, so that training on them leaves no hole."""
    even = rng.permutation(np.linspace(-1, 1, 15) + rng.uniform(-0.04, 0.04, 15)).clip(-1, 1)
    first, rest = rng.normal(scale=noise, size=15), rng.normal(scale=noise, size=max(0, n - 15))
    x = np.append(even, rng.uniform(-1, 1, len(rest)))[:n].round(2) + 0.0
    y = wave_truth(x) + np.append(first, rest)[:n]
    return np.column_stack([x, np.zeros(n)]), y.round(2) + 0.0


def _mixed_labels(rng: Generator, n: int) -> NDArray[np.int64]:
    return rng.permutation(np.arange(n) % 2)


def _scatter(rng: Generator, centres: NDArray[np.float64], noise: float) -> NDArray[np.float64]:
    return (centres + rng.normal(scale=noise, size=centres.shape)).round(2) + 0.0
