"""A good line where the best is too costly to find: a local search, which is the same on every run.

The count of mistakes is a staircase, with no slope to follow. So the search starts from the least-squares
line and from a few random ones, and improves each by exact line searches in weight space.
"""

import numpy as np
from numpy.typing import NDArray

from .conditioning import centred, whitened
from .steps import Steps

RANDOM_LINES = 96
STARTS = 4
POLISH_STEPS = 200


def good_splits(
    places: NDArray, surplus: NDArray, through_origin: bool = False
) -> Steps[list[NDArray[np.bool_]]]:
    """Where a few good lines say 1, the best first. `surplus` is how many more 1s than 0s each place has."""
    inputs = whitened(
        places if through_origin else np.column_stack([centred(places)[0], np.ones(len(places))])
    )
    rng = np.random.default_rng(0)

    def gain(theta: NDArray) -> int:
        return int(surplus @ (inputs @ theta > 0))

    # Moving along these weights slides a line without turning it. One through the origin can only turn.
    constant = rng.normal(size=inputs.shape[1]) if through_origin else inputs.mean(axis=0)
    least_squares = surplus @ inputs
    cuts, found = [], []
    for direction in [least_squares, *rng.normal(size=(RANDOM_LINES, inputs.shape[1]))]:
        cuts.append(_best_along(inputs, surplus, direction, constant))
        yield
    for theta in sorted(cuts, key=gain)[-STARTS:]:
        found.append((yield from _polish(inputs, surplus, theta, rng)))
    return [inputs @ theta > 0 for theta in sorted(found, key=gain, reverse=True)]


def _polish(inputs: NDArray, surplus: NDArray, theta: NDArray, rng: np.random.Generator) -> Steps[NDArray]:
    """Rotate the line about some of the points nearest to it, each time to its best angle."""
    dimensions = inputs.shape[1]
    for _ in range(POLISH_STEPS):
        count = min(3 * dimensions, len(inputs))
        near = np.sort(np.argpartition(np.abs(inputs @ theta), count - 1)[:count])
        pivots = inputs[rng.choice(near, size=max(dimensions - 2, 0), replace=False)]
        direction = rng.normal(size=dimensions)
        direction -= 0.999 * np.linalg.lstsq(pivots, pivots @ direction)[0]  # their scores barely move
        theta = _best_along(inputs, surplus, theta, direction)
        yield
    return theta


def _best_along(inputs: NDArray, surplus: NDArray, theta: NDArray, direction: NDArray) -> NDArray:
    """The best of the weights θ cos t + direction sin t. Each point changes side once in half a turn."""
    scores, rates = inputs @ theta, inputs @ direction
    sides = np.where(scores > 0, 1, -1)
    crossings = np.arctan2(np.abs(scores), -sides * rates)
    order = np.argsort(crossings)
    crossings = crossings[order]
    # Class 1's lead on the positive side, after each crossing. Turning the line round negates it.
    leads = surplus @ sides - 2 * np.cumsum((surplus * sides)[order])
    widths = np.diff(crossings, append=crossings[0] + np.pi)
    # Prefer the widest of equal gaps, and ignore those that may be nothing but rounding.
    best = np.argmax(np.where(widths > 1e-9, np.abs(leads) + widths / 4, -1))
    turn = crossings[best] + widths[best] / 2
    moved = (theta * np.cos(turn) + direction * np.sin(turn)) * (1 if leads[best] >= 0 else -1)
    length = np.linalg.norm(moved)
    return moved / length if length > 0 else direction
