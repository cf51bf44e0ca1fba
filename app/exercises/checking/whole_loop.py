"""A whole training loop, run rightly or with the slips that only a loop can have."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from operator import add
from typing import Any

from numpy.typing import ArrayLike

from ..one_update import (
    ROUNDING_ALLOWED,
    Numbers,
    Way,
    dot,
    error_at,
    is_within,
    moved,
    nudges,
    rounding,
    size_of_score,
)
from ..slips import Slip
from .trial import Course

# From the numbers of points and of epochs, the points that each epoch visits.
Schedule = Callable[[int, int], Iterable[Sequence[int]]]
OfErrors = Callable[[list[float]], bool]  # of the epoch's errors so far


@dataclass(frozen=True)
class LoopWay(Way):
    """How a loop is written. The defaults are the right way, and a slip changes some of them."""

    schedule: Schedule = lambda n, epochs: [range(n)] * epochs
    resets_w: bool = False
    resets_b: bool = False
    uncleared: str | None = None  # the sum that is kept from one point to the next
    clears_each_epoch: bool = False
    leaves_epoch: OfErrors | None = None  # asked after each visit
    leaves_loop: OfErrors | None = None  # asked after each epoch
    divides: bool = False  # each point's own update, by the number of points
    moves_b_once: bool = False  # after each epoch, by its last point


@dataclass(frozen=True)
class Outcome:
    path: list[Numbers]  # the start, and the weights after each move
    allowed: Numbers  # how far the last may be off in a right program
    meets_a_tie: bool


@dataclass(frozen=True, eq=False)
class LoopQuestion:
    """One call of a loop. A `way` holds fields of `LoopWay`."""

    start: Numbers
    X: Sequence[Numbers]
    y: Numbers
    epochs: int
    rule: Course

    @property
    def visits(self) -> int:
        return len(self.y) * self.epochs

    def gives(self, answer: ArrayLike, **way: Any) -> bool:
        outcome = self.outcome(**way)
        return is_within(answer, outcome.path[-1], outcome.allowed)

    def outcome(self, **fields: Any) -> Outcome:
        way, rule, start = LoopWay(**fields), self.rule, self.start
        is_batch, zeros = rule.batch != 1, [0.0] * len(start)
        share = 1 / len(self.y) if way.divides or (is_batch and rule.reduction == "mean") else 1
        path, allowed, meets_a_tie = [start], [ROUNDING_ALLOWED * abs(weight) for weight in start], False
        weights, pending, carried, first_bias = start, zeros, 0.0, start[-1]
        # In a batch, each group of weights that moves by itself takes a pass over all the points.
        passes = [replace(way, groups=[group]) for group in way.groups] if is_batch and way.groups else [way]

        for points, in_pass in product(way.schedule(len(self.y), self.epochs), passes):
            weights = [*(start if way.resets_w else weights)[:-1], (start if way.resets_b else weights)[-1]]
            if way.clears_each_epoch:
                pending, carried, first_bias = zeros, 0.0, weights[-1]
            errors: list[float] = []
            for place, point in enumerate(points, 1):
                x, y, bias = self.X[point], self.y[point], weights[-1]
                extra = carried + (first_bias - bias if way.uncleared == "b, then w·x" else 0.0)
                z = way.score(extra + dot(weights, x), bias)
                errors.append(error_at(z, y, rule, way))
                meets_a_tie |= rule.is_step and len(path) > 1 and abs(z) <= size_of_score(allowed, x)
                pending = list(map(add, pending, nudges(weights, x, y, rule, in_pass, extra)))
                if way.moves_b_once and place < len(points):
                    pending[-1] = 0.0
                if way.uncleared not in (None, "nudges"):
                    carried += dot(weights, x) + (bias if way.uncleared == "w·x + b" else 0.0)
                if any(pending) and (not is_batch or place == len(points)):
                    path.append(moved(weights, (share * move for move in pending), way))
                    allowed = list(map(add, allowed, rounding(weights, path[-1], x, y, rule)))
                    weights, pending = path[-1], pending if way.uncleared == "nudges" else zeros
                if way.leaves_epoch and way.leaves_epoch(errors):
                    break
            if errors and way.leaves_loop and way.leaves_loop(errors):
                break
        return Outcome(path if weights == path[-1] else [*path, weights], allowed, meets_a_tie)


SCHEDULES: dict[str, Schedule] = {
    "The first point is skipped. Every epoch visits every point, and the rows count from 0.": (
        lambda n, epochs: [range(1, n)] * epochs
    ),
    "The last point is skipped. Every epoch visits every point.": lambda n, epochs: [range(n - 1)] * epochs,
    "Every second point is skipped. Every epoch visits every point.": (
        lambda n, epochs: [range(0, n, 2)] * epochs
    ),
    "Only the last point counts. Inside the loop, every point must update the same weights.": (
        lambda n, epochs: [[n - 1]] * epochs
    ),
    "The loop ends after its first point. Is the return inside the loop?": lambda n, epochs: [[0]],
    "Each point is repeated before the next is visited. The loop over the epochs belongs outside.": (
        lambda n, epochs: [[point] * epochs for point in range(n)]
    ),
    "Your loop makes `epochs` visits. An epoch is a visit to every point.": (
        lambda n, epochs: [[visit % n for visit in range(epochs)]]
    ),
}
UNCLEARED = dict.fromkeys(
    ("w·x", "w·x + b", "b, then w·x"), "The sum for z is not cleared: it must start afresh at each point."
) | {"nudges": "The sum of the updates is not cleared, so old updates are made again."}


def loop_slips(rule: Course) -> Iterator[Slip]:
    yield Slip("There is one epoch too few.", {"schedule": lambda n, epochs: [range(n)] * (epochs - 1)})
    yield Slip("There is one epoch too many.", {"schedule": lambda n, epochs: [range(n)] * (epochs + 1)})
    yield Slip(
        "Either the weights are reset each epoch, or only one epoch is run. "
        "Set them before the loop over the epochs, and return after it.",
        {"schedule": lambda n, epochs: [range(n)]},
    )
    yield Slip("w is reset each epoch. Set it once, before the loop.", {"resets_w": True})
    yield Slip("The bias is reset each epoch. Set it once, before the loop.", {"resets_b": True})
    for kind, words in UNCLEARED.items():
        yield from (Slip(words, {"uncleared": kind, "clears_each_epoch": clears}) for clears in (False, True))
    if rule.batch != 1:
        return
    yield from (Slip(words, {"schedule": schedule}) for words, schedule in SCHEDULES.items())
    yield Slip("Each point's update is divided by the number of points.", {"divides": True})
    yield Slip("The bias is updated once an epoch, outside the loop over the points.", {"moves_b_once": True})
    if rule.is_step:
        for words, leaves_epoch, leaves_loop in EARLY_STOPS:
            yield Slip(words, {"leaves_epoch": leaves_epoch, "leaves_loop": leaves_loop})


def _last_is_right(errors: list[float]) -> bool:
    return errors[-1] == 0


def _last_is_wrong(errors: list[float]) -> bool:
    return errors[-1] != 0


WHEN = "It may stop only after a whole epoch with no mistake."
# Each slip's words, when it leaves an epoch, and when it leaves the loop.
EARLY_STOPS: list[tuple[str, OfErrors | None, OfErrors | None]] = [
    (f"The loop stops after one right point. {WHEN}", _last_is_right, None),
    (f"The loop stops after one right point. {WHEN}", _last_is_right, _last_is_right),
    (f"The loop stops if an epoch's last point is right. {WHEN}", None, _last_is_right),
    (f"The loop stops when errors add up to 0, but +1 and −1 cancel. {WHEN}", None, lambda es: not sum(es)),
    ("An epoch ends at its first mistake. It must go on to the next point.", _last_is_wrong, None),
    (f"The loop stops at its first mistake. {WHEN}", _last_is_wrong, _last_is_wrong),
]
