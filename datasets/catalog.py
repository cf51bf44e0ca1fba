"""The built-in datasets. To add one, write its recipe and give it a line in `TOPICS`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from . import generators
from .dataset import MAX_POINTS, NO_SECOND_COLUMN, DataError, Dataset
from .generators import Points
from .measurements import digits, flippers, penguins, species


@dataclass(frozen=True)
class Entry:
    title: str
    make: Callable[..., Dataset]  # takes `options` by name
    options: dict[str, Any] = field(default_factory=dict)  # the settings that shape the points, with defaults
    defaults: dict[str, Any] = field(default_factory=dict)  # its own defaults for other settings
    is_gate: bool = False
    is_measured: bool = False  # real data, in real units
    takes_recommendations: bool = False  # of a rate, a batch and an epoch limit, as a data file does
    truth: Callable[[Any], Any] | None = None  # the number to predict at each x₁, without its noise


def _gate(title: str, *outputs: int) -> Entry:
    return Entry(title, lambda: Dataset(*generators.gate(*outputs)), is_gate=True)


def _sampled(
    title: str, recipe: Callable[..., Points], defaults: dict[str, Any] | None = None, **options: Any
) -> Entry:
    def make(seed: int, **shape: Any) -> Dataset:
        X, y = recipe(np.random.default_rng(seed), **shape)
        return Dataset(X, y, class_names=tuple(f"class {label}" for label in range(max(2, y.max() + 1))))

    return Entry(title, make, {"seed": 0} | options, defaults or {})


def _wave(seed: int | list[int], **shape: Any) -> Dataset:
    return Dataset(*generators.wave(np.random.default_rng(seed), **shape), ("x₁", NO_SECOND_COLUMN), ())


# By what they teach, as the page's gallery groups them.
TOPICS = {
    "One line is enough": {
        "diagonal": _sampled("Diagonal", generators.diagonal, n=44, noise=0.5),
        "or": _gate("OR", 0, 1, 1, 1),
        "and": _gate("AND", 0, 0, 0, 1),
        "nand": _gate("NAND", 1, 1, 1, 0),
        "wide-gap": _sampled("Wide gap", generators.wide_gap, n=40, noise=0.5),
        "thin-margin": _sampled("Thin margin", generators.thin_margin, {"epochs": 2000}, n=40, gap=0.3),
        "penguins": Entry("Penguins", penguins, is_measured=True),
    },
    "No line will do": {
        "xor": _gate("XOR", 0, 1, 1, 0),
        "xor-blobs": _sampled("Scattered XOR", generators.xor_blobs, n=100, noise=0.4),
        "circle": _sampled("Circle", generators.circle, n=120, noise=0.1),
        "moons": _sampled("Moons", generators.moons, n=120, noise=0.15),
        "spiral": _sampled("Spiral", generators.spirals, n=250, noise=0.03),
    },
    "Noise and overfitting": {
        "blobs": _sampled("Noisy blobs", generators.blobs, n=100, noise=0.9),
        "noisy-labels": _sampled(
            "Noisy labels", generators.noisy_labels, {"holdout": 1 / 3}, n=600, noise=1.0, seed=26
        ),
    },
    "Many classes": {
        "species": Entry("Three species", species, is_measured=True, takes_recommendations=True),
        "three-spirals": _sampled(
            "Three spirals", partial(generators.spirals, arms=3, turns=1), n=240, noise=0.05
        ),
        "digits": Entry("Digits", digits, {"digits": [3, 8]}, is_measured=True, takes_recommendations=True),
    },
    "Regression": {
        "flippers": Entry("Flippers", flippers, is_measured=True, takes_recommendations=True),
        "wave": Entry(
            "Wave",
            _wave,
            {"seed": 1, "n": 75, "noise": 0.25},
            {"holdout": 0.8, "standardize": "on"},
            takes_recommendations=True,
            truth=generators.wave_truth,
        ),
    },
}
DATASETS = {name: entry for entries in TOPICS.values() for name, entry in entries.items()}


def make_dataset(dataset: str = "diagonal", **options: Any) -> Dataset:
    """A built-in dataset. Of `n`, `noise`, `gap`, `seed` and `digits`, it takes those that shape it."""
    if dataset not in DATASETS:
        raise DataError(f"dataset must be one of {', '.join(DATASETS)}, not {dataset!r}.")
    if unknown := options.keys() - {"n", "noise", "gap", "seed", "digits"}:
        raise TypeError(f"make_dataset has no option {min(unknown)!r}.")
    entry = DATASETS[dataset]
    shape = {name: own if options.get(name) is None else options[name] for name, own in entry.options.items()}
    if not 2 <= shape.get("n", 2) <= MAX_POINTS:
        raise DataError(f"n must be from 2 to {MAX_POINTS:,}, not {shape['n']}.")
    return entry.make(**shape)
