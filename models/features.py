"""From a point (x₁, x₂) to the inputs of the model: features are built, then standardized."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .arithmetic import Floats

# A narrower column counts as constant: a weight in its own units would be too large for a float.
LEAST_RANGE = 1e-304


@dataclass(frozen=True)
class Feature:
    symbol: str
    weight_symbol: str
    build: Callable[[Floats, Floats, Floats], Floats]  # from x1, x2 and each point's noise
    code: str  # the same, for an exported script


FEATURES = {
    "x1": Feature("x₁", "w₁", lambda x1, x2, noise: x1, "x1"),
    "x2": Feature("x₂", "w₂", lambda x1, x2, noise: x2, "x2"),
    "x1x2": Feature("x₁x₂", "w₁₂", lambda x1, x2, noise: x1 * x2, "x1 * x2"),
    "x1sq": Feature("x₁²", "w₁₁", lambda x1, x2, noise: x1 * x1, "x1 * x1"),
    "x2sq": Feature("x₂²", "w₂₂", lambda x1, x2, noise: x2 * x2, "x2 * x2"),
    "sinx1": Feature("sin x₁", "wₛ₁", lambda x1, x2, noise: np.sin(x1), "np.sin(x1)"),
    "sinx2": Feature("sin x₂", "wₛ₂", lambda x1, x2, noise: np.sin(x2), "np.sin(x2)"),
    "noise": Feature("noise", "wₙ", lambda x1, x2, noise: noise, "noise"),
}


def build_features(X: Floats, noise: Floats, names: Sequence[str]) -> Floats:
    return np.column_stack([FEATURES[name].build(X[:, 0], X[:, 1], noise) for name in names])


@dataclass(frozen=True, eq=False)
class Scaling:
    """Takes `mean` from each column, divides by `scale`, and then multiplies by `mixing` if there is one."""

    mean: Floats
    scale: Floats
    mixing: Floats | None = None

    @classmethod
    def none(cls, columns: int) -> "Scaling":
        return cls(np.zeros(columns), np.ones(columns))

    @classmethod
    def standardizing(cls, X: Floats) -> "Scaling":
        if not len(X):
            return cls.none(X.shape[1])
        lowest, highest = X.min(axis=0), X.max(axis=0)
        is_constant = highest - lowest < LEAST_RANGE
        # The squares of tiny numbers would vanish. Scaling by a power of two changes no digit.
        unit = np.ldexp(1.0, np.frexp(np.maximum(highest, -lowest))[1] - 1)
        spread = (X / unit).std(axis=0) * unit
        return cls(np.where(is_constant, X[0], X.mean(axis=0)), np.where(is_constant, 1.0, spread))

    @classmethod
    def standardizing_quickly(cls, X: Floats) -> "Scaling":
        """The same to about six digits, in two passes. Only columns that need care get it."""
        with np.errstate(all="ignore"):
            mean, square = np.ones(len(X)) @ X / len(X), np.einsum("ij,ij->j", X, X) / len(X)
            spread = np.sqrt(square - mean**2)
            delicate = ~(spread**2 > 1e-8 * square + 1e-200)
        careful = cls.standardizing(X[:, delicate])
        mean[delicate], spread[delicate] = careful.mean, careful.scale
        return cls(mean, spread)

    @classmethod
    def from_numbers(cls, numbers: Sequence[float], columns: int) -> "Scaling":
        """From a stored `rescaling`: the means, the scales, and the mixing's rows."""
        mean, scale, *mixing = np.reshape(numbers, (-1, columns))
        return cls(mean, scale, np.array(mixing))

    @property
    def is_mixed(self) -> bool:
        return self.mixing is not None

    @property
    def factors(self) -> Floats:
        """A row for each input: what multiplies each feature in it, and then its constant term."""
        return self.in_own_units(np.eye(len(self.mean), len(self.mean) + 1))

    @property
    def digits_lost(self) -> int:
        """Far from zero, the terms of w·x + b nearly cancel, and so a weight needs this many more digits."""
        factors = 1 / self.scale if self.mixing is None else self.factors[:, :-1]
        return int(np.log10(abs(factors * self.mean).max(initial=1.0)))

    def apply(self, X: Floats) -> Floats:
        scaled = X - self.mean
        scaled /= self.scale
        return scaled if self.mixing is None else scaled @ self.mixing

    def in_own_units(self, unit: Floats) -> Floats:
        """One unit's weights and bias, or rows of them, rewritten to give the same z on unscaled features."""
        w = (unit[..., :-1] if self.mixing is None else unit[..., :-1] @ self.mixing.T) / self.scale
        return np.concatenate([w, unit[..., -1:] - (w @ self.mean)[..., None]], axis=-1)

    def in_scaled_units(self, unit: Floats) -> Floats:
        """The way back from `in_own_units`."""
        w = unit[..., :-1] * self.scale
        w = w if self.mixing is None else np.linalg.solve(self.mixing, w.T).T.astype(float)
        return np.concatenate([w, unit[..., -1:] + (unit[..., :-1] @ self.mean)[..., None]], axis=-1)
