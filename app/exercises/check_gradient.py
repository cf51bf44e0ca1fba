"""`check_gradient`: a student's gradient, held to central differences of their own loss."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...models.arithmetic import Floats
from ...models.engine.problem import Indices
from ..experiment.settings.parameters import InputError
from .checking.calling import CodeError, as_numbers, result_of, short, silenced
from .checking.result import Result

MOST_ENTRIES = 500  # of one array. A larger one is sampled.

TRIES = 3


@dataclass(frozen=True)
class Slopes:
    """Central differences of the loss along one array, each with how far a right gradient may be from it."""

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


def check_gradient(
    loss: Callable[[Any], Any], gradient: Callable[[Any], Any], weights: Any, *, quiet: bool = False
) -> Result:
    """`loss(weights)` is a number, and `gradient(weights)` has the shape of `weights`.

    The weights are an array, or a list or dict of arrays. The result is shown at once, unless `quiet`.
    """
    if not (callable(loss) and callable(gradient)):
        raise InputError("check_gradient needs the two functions themselves, and then the weights.")
    try:
        with silenced():
            hint = _hint(loss, gradient, weights)
    except CodeError as fault:
        hint = str(fault)
    result = Result(hint is None, hint, hint or "Your gradient agrees with central differences of your loss.")
    if not quiet:
        result.show()
    return result


def _hint(loss: Callable[[Any], Any], gradient: Callable[[Any], Any], weights: Any) -> str | None:
    at, hint = dict(_arrays(weights, weights)), None

    def loss_at(arrays: dict[str, Floats]) -> float:
        returned = result_of(lambda: loss(_shaped_like(weights, iter(arrays.values()))))
        if (value := as_numbers(returned)) is None or value.size != 1 or not np.isfinite(value).all():
            raise CodeError(f"Your loss must be one finite number, and it is {short(returned)}.")
        return value.item()

    if loss_at(at) != loss_at(at):
        return "Your loss changes from call to call. Turn off anything random, such as dropout or batches."
    # At a kink, such as a ReLU's, right code may differ from any difference. So weights nearby are tried too.
    for attempt in range(TRIES):
        returned = result_of(lambda at=at: gradient(_shaped_like(weights, iter(at.values()))))
        yours, differences = dict(_arrays(weights, returned, is_gradient=True)), Differences(loss_at, at)
        slopes = {name: differences.along(name) for name in at}
        at = differences.nearby(attempt + 1)
        if not attempt and any(one.has_kink for one in slopes.values()):
            continue
        if not (wrong := [name for name in at if not slopes[name].match(yours[name])]):
            return None
        lines = [_difference(name, yours[name], slopes[name]) for name in wrong[:4]]
        if right := [name for name in at if name not in wrong]:
            lines.append(f"It is right for {', '.join(right)}.")
        if attempt:
            lines.append("The loss has a kink at your weights, so these numbers are for weights nearby.")
        hint = hint or "\n".join(lines)
    return hint


def _difference(name: str, yours: Floats, slopes: Slopes) -> str:
    given, right = yours.ravel()[slopes.places], slopes.values
    worst = np.argmax(abs(given - right) * (abs(given - right) > slopes.allowed))
    entry = [int(index) for index in np.unravel_index(slopes.places[worst], yours.shape)] or ""
    numbers = f"For {name}{entry} your gradient is {given[worst]:.6g}, and the slope is {right[worst]:.6g}."
    if not given.any():
        return f"{numbers} All of yours for {name} is 0."
    if yours.shape == yours.T.shape and slopes.match(yours.T):
        return f"{numbers} Yours is transposed."
    if slopes.match(-yours):
        return f"{numbers} The sign is reversed: a gradient points uphill, and the update subtracts it."
    factor = float(np.sum(given * right) / np.sum(right**2)) if right.any() else 0
    # One entry is some multiple of any other, so there only a whole number means anything.
    if factor and np.count_nonzero(abs(right) > 10 * slopes.allowed) < 2:
        factor = round(factor) or 1 / round(1 / factor)
    if not (factor and slopes.match(yours / factor)):
        return numbers
    times = round(max(abs(factor), 1 / abs(factor)), 2)
    advice = " Is there a ½ in only one of the two, or a square's 2?" * bool(times == 2)
    advice += " Is one of the two a sum, and the other a mean?" * bool(times > 2 and times % 1 == 0)
    sign = ", so its sign is reversed too" * bool(factor < 0)
    return f"{numbers} Yours is off by a constant factor of {factor:.4g}{sign}.{advice}"


def _arrays(
    weights: Any, given: Any, name: str = "weights", is_gradient: bool = False
) -> Iterator[tuple[str, Floats]]:
    """Each array of `given`, which is laid out as `weights` is, with its name."""
    if isinstance(weights, dict):
        for key, part in weights.items():
            # Many courses call the gradient for W "dW".
            found = given.get(key, given.get(f"d{key}")) if isinstance(given, dict) else None
            yield from _arrays(part, found, f"{name}[{key!r}]", is_gradient)
    elif isinstance(weights, list | tuple):
        if not (isinstance(given, list | tuple) or np.ndim(given)) or len(given) != len(weights):
            raise CodeError(f"Your gradient for {name} must have {len(weights)} parts, not {short(given)}.")
        for place, part in enumerate(weights):
            yield from _arrays(part, given[place], f"{name}[{place}]", is_gradient)
    elif (array := as_numbers(given)) is None or not np.isfinite(array).all():
        fault = f"{name} must hold finite numbers, and it is {short(given)}."
        raise CodeError(f"Your gradient for {fault}") if is_gradient else InputError(fault)
    elif array.shape != (shape := np.shape(weights)) and not array.size == np.size(weights) == 1:
        advice = " It may be transposed." * (array.shape == shape[::-1])
        raise CodeError(f"Your gradient for {name} has shape {array.shape}, and must have {shape}.{advice}")
    else:
        yield name, array.reshape(shape)


def _shaped_like(weights: Any, arrays: Iterator[Floats]) -> Any:
    """Copies, since the student's code may change them in place."""
    if isinstance(weights, dict):
        return {key: _shaped_like(part, arrays) for key, part in weights.items()}
    if isinstance(weights, list | tuple):
        return getattr(weights, "_make", type(weights))(_shaped_like(part, arrays) for part in weights)
    return np.array(next(arrays))[()]
