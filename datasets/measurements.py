"""The real data that comes with the lab. bundled/LICENSE.txt has its credits and licences."""

import csv
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from .dataset import NO_SECOND_COLUMN, Dataset

ORDER_SEED = 0
SPECIES = ("Adelie", "Chinstrap", "Gentoo")
BRIGHTEST_PIXEL = 16


@cache
def penguins() -> Dataset:
    """Gentoo against the other two species, by bill depth and body mass."""
    X, y = _measured("bill_depth_mm", "body_mass_g"), 1 * (_species() == SPECIES.index("Gentoo"))
    return _shared(Dataset(X, y, ("bill depth (mm)", "body mass (g)"), ("Adélie or Chinstrap", "Gentoo")))


@cache
def species() -> Dataset:
    X, axes = _measured("bill_length_mm", "bill_depth_mm"), ("bill length (mm)", "bill depth (mm)")
    return _shared(Dataset(X, _species(), axes, ("Adélie", "Chinstrap", "Gentoo")))


@cache
def flippers() -> Dataset:
    """A penguin's body mass, to predict from its flipper's length."""
    length, mass = _measured("flipper_length_mm", "body_mass_g").T
    X = np.column_stack([length, np.zeros(len(length))])
    return _shared(Dataset(X, mass, ("flipper length (mm)", NO_SECOND_COLUMN), (), "body mass (g)"))


def digits(digits: list[int] | str) -> Dataset:
    """Each pixel is from 0 to 1. Pictures are not drawn in the plane, so X is all zeros."""
    labels, pixels = _all_digits()
    chosen = np.arange(10) if isinstance(digits, str) else np.unique(digits)
    kept = np.isin(labels, chosen)
    return Dataset(
        np.zeros((np.count_nonzero(kept), 2)),
        chosen.searchsorted(labels[kept]).astype(np.int64),
        class_names=tuple(map(str, chosen.tolist())),
        inputs=pixels[kept],
        input_names=tuple(f"pixel {number}" for number in range(1, pixels.shape[1] + 1)),
    )


def _rows(name: str) -> list[dict[str, str]]:
    text = (files(__package__ or "") / "bundled" / name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


@cache
def _penguin_rows() -> list[dict[str, str]]:
    """The file lists one species after another, and a learner should meet them mixed."""
    rows = _rows("penguins.csv")
    return [rows[place] for place in np.random.default_rng(ORDER_SEED).permutation(len(rows))]


def _measured(*columns: str) -> NDArray[np.float64]:
    return np.array([[float(row[column]) for column in columns] for row in _penguin_rows()])


def _species() -> NDArray[np.int64]:
    return np.array([SPECIES.index(row["species"]) for row in _penguin_rows()], dtype=np.int64)


@cache
def _all_digits() -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    rows = _rows("digits.csv")
    pixels = [[int(pixel, BRIGHTEST_PIXEL + 1) for pixel in row["pixels"]] for row in rows]
    return np.array([int(row["digit"]) for row in rows]), np.array(pixels) / BRIGHTEST_PIXEL


def _shared(points: Dataset) -> Dataset:
    """Makes the arrays read-only, since every caller gets the same cached ones."""
    points.X.flags.writeable = points.y.flags.writeable = False
    return points
