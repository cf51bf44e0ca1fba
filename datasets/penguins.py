"""The Palmer penguins (CC0), by Horst, Hill and Gorman and Palmer Station LTER. See bundled/LICENSE.txt."""

import csv
from functools import cache
from importlib.resources import files

import numpy as np

from .dataset import Dataset

ORDER_SEED = 0


@cache
def penguins() -> Dataset:
    """Gentoo against the other two species, by bill depth and body mass."""
    text = (files(__package__ or "") / "bundled" / "penguins.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(text.splitlines()))
    # The file lists one species after another, and a learner should meet them mixed.
    order = np.random.default_rng(ORDER_SEED).permutation(len(rows))
    X = np.array([[float(row["bill_depth_mm"]), float(row["body_mass_g"])] for row in rows])[order]
    y = np.array([row["species"] == "Gentoo" for row in rows], dtype=np.int64)[order]
    # Every caller shares these arrays.
    X.flags.writeable = y.flags.writeable = False
    return Dataset(X, y, ("bill depth (mm)", "body mass (g)"), ("Adélie or Chinstrap", "Gentoo"))
