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


# The highest degree for one input, and for two.
MAX_DEGREES = (15, 8)
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _written(powers: tuple[int, int], inputs: Sequence[str], sign: str) -> list[str]:
    return [x + f"{sign}{power}" * (power > 1) for x, power in zip(inputs, powers, strict=True) if power]


def _name_of(powers: tuple[int, int]) -> str:
    """Such as x1^2x2. The squares keep their names in FEATURES, x1sq and x2sq."""
    name = "".join(_written(powers, ("x1", "x2"), "^"))
    return name.replace("^2", "sq") if sum(powers) == 2 else name


def _product(powers: tuple[int, int]) -> Feature:
    symbol = "".join(_written(powers, ("x₁", "x₂"), "")).translate(SUPERSCRIPTS)
    code = " * ".join(_written(powers, ("x1", "x2"), "**"))
    return Feature(symbol, "", lambda x1, x2, noise: x1 ** powers[0] * x2 ** powers[1], code)


# The powers of x₁ and x₂ in each product, in the order of scikit-learn's PolynomialFeatures.
POWERS = [
    (degree - second, second)
    for degree in range(1, MAX_DEGREES[0] + 1)
    for second in range(degree + 1)
    if degree <= MAX_DEGREES[1] or second in (0, degree)
]
ALL_FEATURES = {_name_of(powers): _product(powers) for powers in POWERS} | FEATURES


def max_degree(names: Sequence[str]) -> int:
    """1 where these features hold neither x₁ nor x₂."""
    return (1, *MAX_DEGREES)[len({"x1", "x2"} & set(names))]


def up_to_degree(names: Sequence[str], degree: int) -> list[str]:
    """Every product of the x₁ and x₂ among these features, and then the other features."""
    products = [
        _name_of((first, second))
        for first, second in POWERS
        if first + second <= degree and ("x1" in names or not first) and ("x2" in names or not second)
    ]
    return list(dict.fromkeys([*products, *names] if degree > 1 else names))


def build_features(X: Floats, noise: Floats, names: Sequence[str]) -> Floats:
    return np.column_stack([ALL_FEATURES[name].build(X[:, 0], X[:, 1], noise) for name in names])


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
        """As `standardizing`, to about six digits, from sums of squares wherever those do not cancel."""
        with np.errstate(all="ignore"):
            mean, square = np.ones(len(X)) @ X / len(X), np.einsum("ij,ij->j", X, X) / len(X)
            spread = np.sqrt(square - mean**2)
            cancelled = ~(spread**2 > 1e-8 * square + 1e-200)
        careful = cls.standardizing(X[:, cancelled])
        mean[cancelled], spread[cancelled] = careful.mean, careful.scale
        return cls(mean, spread)

    @property
    def is_mixed(self) -> bool:
        return self.mixing is not None

    @property
    def factors(self) -> Floats:
        """A row for each input: what multiplies each feature in it, and then its constant term."""
        return self.in_own_units(np.eye(len(self.mean), len(self.mean) + 1))

    def digits_lost(self, degree: int = 1) -> int:
        """Far from zero, the terms of w·x + b nearly cancel, and so a weight needs this many more digits."""
        factors = 1 / self.scale if self.mixing is None else self.factors[:, :-1]
        return int(degree * np.log10(abs(factors * self.mean).max(initial=1.0)))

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
