"""Central differences of a loss, each with how far a right gradient may lie from it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ....models.arithmetic import Floats
from ....models.engine.problem import Indices

MOST_ENTRIES = 500  # of one array. A larger one is sampled.


@dataclass(frozen=True)
class Slopes:
    places: Indices  # in the flattened array
    values: Floats
    allowed: Floats
    has_kink: bool

    def match(self, gradient: Floats) -> bool:
        return bool((abs(gradient.ravel()[self.places] - self.values) <= self.allowed).all())


class Differences:
    def __init__(self, loss: Callable[[dict[str, Floats]], float], at: dict[str, Floats]) -> None:
        self._loss, self._at, self._here = loss, at, loss(at)
        # The code may use float32 anywhere, so measure its rounding error. Along a short line, a smooth
        # loss's fourth differences are almost nothing else.
        rng = np.random.default_rng(0)
        along = {name: rng.uniform(size=w.shape) * (abs(w) + 0.01) for name, w in at.items()}
        line = [loss({name: at[name] + 1e-4 * step * along[name] for name in at}) for step in range(1, 16)]
        size = abs(self._here) or 1.0
        epsilon = np.finfo(np.float32 if np.array_equal(np.array(line, np.float32), line) else float).eps
        self._rounding = max(float(np.median(abs(np.diff(line, 4)))), float(epsilon) * size)
        self._precision = min((self._rounding / size) ** 0.5, 1e-3)

    def along(self, name: str) -> Slopes:
        places = np.random.default_rng(0).permutation(self._at[name].size)[:MOST_ENTRIES]
        error, values, bend = np.reshape([self._best_slope(name, place) for place in places], (-1, 3)).T
        scale = abs(values).max(initial=0)
        allowed = error + 1e-4 * abs(values) + (1e-6 + 10 * self._precision) * scale
        return Slopes(places, values, allowed, bool((bend > 0.01 * scale + 10 * (error - bend)).any()))

    def nearby(self, seed: int) -> dict[str, Floats]:
        """Random weights near these, but far enough to leave a kink behind."""
        rng, least = np.random.default_rng(seed), 200 * self._precision
        return {
            name: w + (0.05 * (abs(w) + (w == 0)) + least) * rng.normal(size=w.shape)
            for name, w in self._at.items()
        }

    def _best_slope(self, name: str, place: int) -> tuple[float, float, float]:
        """A short step suffers from rounding, and a long one from kinks. The one with less error counts."""
        short, half, (error, slope, bend) = (
            self._slope(name, place, n * self._precision) for n in (2, 20, 40)
        )
        return min(short, (error + 4 * abs(slope - half[1]), slope, bend))

    def _slope(self, name: str, place: int, share: float) -> tuple[float, float, float]:
        """Its uncertainty, the slope itself, and how far the slopes to the left and right differ."""
        array = self._at[name]
        step = np.zeros(array.shape)
        step.flat[place] = h = share * max(1, abs(array.flat[place]))
        below, above = (self._loss(self._at | {name: array + side * step}) for side in (-1, 1))
        bend = abs(above - 2 * self._here + below) / h
        return bend + 4 * self._rounding / h, (above - below) / (2 * h), bend
