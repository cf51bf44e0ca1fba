"""Optimizers: how a gradient g becomes the direction of a step, w ← w − η × direction. They follow PyTorch.

An optimizer's memory is one flat array, which starts at 0 and is changed in place. It holds t, the number of
updates made, and then a number for each weight under each name in `remembers`.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .arithmetic import Floats


def momentum(g: Floats, memory: Floats, beta: float) -> Floats:
    memory[0] += 1
    v = memory[1:]
    v[:] = beta * v + g
    return v


def adam(g: Floats, memory: Floats, beta: float) -> Floats:
    t = memory[0] = memory.item(0) + 1
    m, s = memory[1:].reshape(2, -1)
    m[:] = 0.9 * m + 0.1 * g
    s[:] = 0.999 * s + 0.001 * g * g
    return m / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)


def _adams_gain(memory: Floats, beta: float) -> Floats:
    t, (_, s) = memory.item(0), memory[1:].reshape(2, -1)
    return 1 / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)


@dataclass(frozen=True)
class Optimizer:
    title: str
    direction: Callable[[Floats, Floats, float], Floats]  # from g, the memory and the setting `momentum`
    formulas: tuple[str, ...]
    remembers: tuple[str, ...] = ()
    # A rate that suits it in small batches, given one that suits the plain rule.
    rate_for: Callable[[float], float] = lambda plain: plain
    # Its step under a steady gradient, as a multiple of the plain rule's. The L1 penalty is applied
    # after the step, so it must be scaled by this too, or the run would settle at a weaker penalty's optimum.
    gain: Callable[[Floats, float], Floats | float] = lambda memory, beta: 1.0
    gain_formula: str = ""
    gain_code: str = ""
    code: str = ""  # `direction`, for an exported script

    @property
    def is_plain(self) -> bool:
        return not self.remembers

    def empty_memory(self, weights: int) -> Floats:
        return np.zeros(0 if self.is_plain else 1 + len(self.remembers) * weights)


OPTIMIZERS = {
    "sgd": Optimizer("The plain rule", lambda g, memory, beta: g, ("w ← w − η g",)),
    "momentum": Optimizer(
        "Momentum",
        momentum,
        formulas=("v ← β v + g", "w ← w − η v"),
        remembers=("v",),
        gain=lambda memory, beta: 1 / (1 - beta),
        gain_formula=" / (1 − β)",
        gain_code=" / (1 - beta)",
        rate_for=lambda plain: float(f"{plain / 5:.1g}"),
        code="""def momentum(name, g):
    v = memory[name] = beta * memory.get(name, 0) + g
    return v""",
    ),
    "adam": Optimizer(
        "Adam",
        adam,
        formulas=(
            "m ← 0.9 m + 0.1 g",
            "s ← 0.999 s + 0.001 g²",
            "w ← w − η m̂ / (√ŝ + 10⁻⁸)",
            "m̂ = m / (1 − 0.9ᵗ)",
            "ŝ = s / (1 − 0.999ᵗ)",
        ),
        remembers=("m", "s"),
        gain=_adams_gain,
        gain_formula=" / (√ŝ + 10⁻⁸)",
        gain_code=" / (np.sqrt(memory[{name}][2] / (1 - 0.999 ** memory[{name}][0])) + 1e-8)",
        rate_for=lambda plain: 0.01,
        code="""def adam(name, g):
    t, m, s = memory.get(name, (0, 0, 0))
    t, m, s = memory[name] = t + 1, 0.9 * m + 0.1 * g, 0.999 * s + 0.001 * g * g
    return m / (1 - 0.9**t) / (np.sqrt(s / (1 - 0.999**t)) + 1e-8)""",
    ),
}
