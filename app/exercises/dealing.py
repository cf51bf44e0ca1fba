"""Dealing a fair exercise: a few small points on which the perceptron makes exactly the updates asked for.

Seeds alone are unfair, since one needs a single update and the next sixteen. So thousands of random
exercises are tried at once, and the first of the wanted difficulty is kept.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...datasets import Dataset
from ...models.arithmetic import Floats, tidy
from ...models.rules import TIES, Rule
from ..experiment.settings.parameters import InputError

LARGEST_COORDINATE = 4
LARGEST_DEALT_WEIGHT = 2
FEWEST_POINTS, MOST_POINTS = 3, 8
MOST_VISITS = 32  # as many as fit on a page, with rows to spare
BATCH = 2048
# A trial draws up to TRIAL_BATCHES batches. It needs FEWEST_IN_TRIAL fits, and stops at ENOUGH_IN_TRIAL.
TRIAL_BATCHES, FEWEST_IN_TRIAL, ENOUGH_IN_TRIAL = 32, 10, 100
NEAR_TIE = 1e-9

# w₁, w₂ and b. Each None is dealt too, as a small whole number.
Start = tuple[float | None, float | None, float | None]


@dataclass(frozen=True)
class Exercise:
    points: tuple[tuple[int, ...], ...]  # x₁, x₂ and the class, 0 or 1, in the order of visits
    start: tuple[float, ...]
    updates: int
    epochs: int  # with the last one, which has no mistake
    weights: tuple[float, ...]  # at the end

    def dataset(self) -> Dataset:
        table = np.array(self.points, dtype=np.int64)
        return Dataset(table[:, :2].astype(float), table[:, 2])


class _Difficulty(NamedTuple):
    rule: Rule
    updates: int
    points: int
    start: Start
    starts_wrong: bool


def deal(
    seed: int | Sequence[int],
    rule: Rule,
    updates: int = 3,
    *,
    points: int = 4,
    start: Start = (0, 0, 0),
    starts_wrong: bool = False,
) -> Exercise:
    """Deal an exercise. The number of epochs is the same for every `seed`.

    No z is 0, except the first from a zero start. With `starts_wrong`, half or more are wrong at first.
    """
    if rule.departures() or not (rule.is_step and rule.batch == 1 and rule.order == "fixed"):
        raise InputError(
            "An exercise needs the step function, one point at a time in order, and no penalty or hinge."
        )
    if not FEWEST_POINTS <= points <= MOST_POINTS:
        raise InputError(f"An exercise has from {FEWEST_POINTS} to {MOST_POINTS} points, not {points}.")
    wanted = _Difficulty(rule, updates, points, start, starts_wrong)
    epochs, bits = _usual_epochs(wanted), np.random.PCG64(seed)
    while True:
        X, y, starts = _candidates(bits, wanted)
        taken, weights = _train(X, y, starts, wanted, epochs)
        for at in np.flatnonzero(taken == epochs):
            rows = np.column_stack([X[at, :, :2], y[at]]).astype(int).tolist()
            first, last = (tuple(map(tidy, one[at].tolist())) for one in (starts, weights))
            return Exercise(tuple(map(tuple, rows)), first, updates, epochs, last)


@lru_cache(maxsize=32)
def _usual_epochs(wanted: _Difficulty) -> int:
    """The most common number of epochs among exercises of this kind. No student's seed plays a part."""
    most = MOST_VISITS // wanted.points
    counts, bits = np.zeros(most + 1, dtype=int), np.random.PCG64(0)
    for _ in range(TRIAL_BATCHES):
        taken, _ = _train(*_candidates(bits, wanted), wanted, most)
        counts += np.bincount(taken[taken > 0], minlength=most + 1)
        if counts.max() >= ENOUGH_IN_TRIAL:
            break
    if counts.max() < FEWEST_IN_TRIAL:
        raise InputError(
            f"Too few exercises of {wanted.points} points end after exactly {wanted.updates} updates and "
            f"within {MOST_VISITS} visits, so ask for another number of updates, or another rate or start."
        )
    return int(counts.argmax())


def _candidates(bits: np.random.PCG64, wanted: _Difficulty) -> tuple[Floats, NDArray[np.int64], Floats]:
    """For each of a batch: its points as (x₁, x₂, 1), their classes, half of each, and its start."""

    # NumPy promises the same raw bits in every version, and makes no such promise for a Generator.
    def whole_numbers(largest: int, *shape: int) -> Floats:
        return (bits.random_raw((BATCH, *shape)) % (2 * largest + 1)).astype(float) - largest

    X = np.ones((BATCH, wanted.points, 3))
    X[:, :, :2] = whole_numbers(LARGEST_COORDINATE, wanted.points, 2)
    y = bits.random_raw((BATCH, wanted.points)).argsort(axis=1).astype(np.int64) % 2
    starts = whole_numbers(LARGEST_DEALT_WEIGHT, 3)
    for place, weight in enumerate(wanted.start):
        if weight is not None:
            starts[:, place] = weight
    return X, y, starts


def _train(
    X: Floats, y: NDArray[np.int64], starts: Floats, wanted: _Difficulty, epochs: int
) -> tuple[NDArray[np.int64], Floats]:
    """The epochs that each candidate takes, or 0 if it is not as requested, and its last weights."""
    rule, signs, weights = wanted.rule, 2 * y - 1, starts.copy()
    nudges = rule.lr * rule.error_scale * signs[:, :, None] * X * [1, 1, rule.learn_bias]
    near_tie = NEAR_TIE * (rule.lr + abs(starts).max())
    places = np.sort(X[:, :, 0] * 100 + X[:, :, 1], axis=1)
    is_fair = places.all(axis=1) & np.diff(places, axis=1).all(axis=1)  # none at the origin, and none twice
    if wanted.starts_wrong:
        is_fair &= 2 * (signs * np.einsum("cpk,ck->cp", X, starts) < 0).sum(axis=1) >= wanted.points
    is_zero_start = all(weight == 0 for weight in wanted.start)

    updates, taken = np.zeros(BATCH, dtype=np.int64), np.ones(BATCH, dtype=np.int64)
    for visit in range(epochs * wanted.points):
        epoch, point = divmod(visit, wanted.points)
        margin = signs[:, point] * np.einsum("ck,ck->c", X[:, point], weights)
        is_wrong = margin < 0
        if visit == 0 and is_zero_start:
            # This tie cannot be avoided. It must be a mistake, or the next visit would be a tie as well.
            is_wrong = np.take(TIES[rule.tie], y[:, 0]) != y[:, 0]
            is_fair &= is_wrong
        else:
            is_fair &= abs(margin) > near_tie
        weights += nudges[:, point] * is_wrong[:, None]
        updates += is_wrong
        taken[is_wrong] = epoch + 2
    weights[abs(weights) < near_tie] = 0
    return np.where(is_fair & (updates == wanted.updates) & (taken <= epochs), taken, 0), weights
