"""A student's whole loop, which shows only its last weights. So it is run on longer and longer prefixes."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import count, permutations
from types import FrameType
from typing import Any, ClassVar

import numpy as np

from ....datasets.wording import counted
from ....models.arithmetic import Floats
from ...experiment.experiment import Experiment
from ..one_update import Numbers, Question
from ..slips import Slip, slips_in_code
from .calling import CodeError, Locals, first_line_where, require_finite, result_of, silenced, watching
from .diagnosis import Changes
from .fitting import CannotCall, Fitted, Fitter
from .trial import MOST_VISITS, Course, Mismatch, Trial
from .whole_loop import LoopQuestion, loop_slips

MOST_PREFIXES, MOST_EPOCHS = 48, 20
RUNAWAY = 1e9
# Points, epochs and rate. The counts of points are powers of 2, so that a mean is exact too.
PROBE_RUNS = [(4, 1, 1.25), (4, 3, 0.375), (4, 1, 0.375), (2, 4, 0.75), (8, 2, 0.125), (4, 5, 0.125)]
ENDLESS = "Your loop does not end. It must stop after `epochs` epochs, even if some points are still wrong."
IN_ORDER = "check needs them in the order given, so turn any shuffling off."


class EndlessLoop(BaseException):
    """Not an `Exception`, so that the student's own `except` lets it through."""


@dataclass(frozen=True)
class Attempt:
    question: LoopQuestion
    answer: Floats | None
    fault: CodeError | None = None

    @property
    def is_right(self) -> bool:
        return self.answer is not None and self.question.gives(self.answer)


class StudentLoop:
    # The ways to group points that this kind of code can follow.
    batches: ClassVar[Sequence[Changes]] = (
        {"batch": 1},
        {"batch": "all", "reduction": "mean"},
        {"batch": "all", "reduction": "sum"},
    )

    def __init__(self, code: Any, features: int, needs_bias: bool, needs_zero_start: bool) -> None:
        self._fitter = Fitter(code, features, needs_bias)
        self._features, self._needs_zero_start = features, needs_zero_start
        # The code sees only the labels of a rule, so these need finding only once for each notation.
        self._start, self._is_bias_first = cache(self._find_start), cache(self._find_bias_first)

    def follow(self, experiment: Experiment, rule: Course) -> Trial:
        problem, start = experiment.scene.problem, self._start(rule.notation)
        if fault := self._why_not_comparable(rule):
            return Trial(experiment, rule, [], 0, Mismatch(None, None, None, fault=fault), is_loop=True)
        whole = LoopQuestion(start, problem.X.tolist(), problem.y.tolist(), 1, rule)
        agreed, first = self._first_difference(whole, experiment.settings.epochs)
        path = [np.array(weights) for weights in agreed.outcome().path]
        if first is None or self._is_rounding_at_a_tie(first):
            return Trial(experiment, rule, path, agreed.visits, None, is_loop=True)

        asked, visit, n = first.question, agreed.visits + 1, len(whole.y)
        question = None
        if asked.visits == visit and rule.batch == 1:
            question = Question(path[-1].tolist(), asked.X[-1], asked.y[-1], rule)
        given = f"all {counted(n, 'point')}, for {counted(asked.epochs, 'epoch')}"
        if len(asked.y) != n:
            given = f"the points of the first {counted(asked.visits, 'visit')}, as one epoch"
            given = "the first point, for one epoch" if asked.visits == 1 else given
        expected, fault = np.array(asked.outcome().path[-1]), first.fault and str(first.fault)
        mismatch = Mismatch(visit, expected, first.answer, question, fault, asked.visits, given)
        return Trial(experiment, rule, path, asked.visits, mismatch, is_loop=True)

    def answer(self, question: LoopQuestion, seed: int = 0) -> Floats:
        """The last weights, bias last."""
        return self._bias_last(self._fit(question, question.rule.lr, seed), question.rule.notation)

    def probes(self, rule: Course) -> list[LoopQuestion]:
        start = self._start(rule.notation)
        return [
            replace(probe, start=start, rule=replace(rule, lr=probe.rule.lr))
            for probe in _probes(self._features)
        ]

    def slips(self, rule: Course) -> Iterator[Slip]:
        yield from slips_in_code(rule, self._features)
        yield from loop_slips(rule)

    def calling_mistake(self, rule: Course) -> str | None:
        """A hint if the loop is right, except for the order of its visits."""
        attempts = [self._attempt(probe) for probe in self.probes(rule) if probe.visits == len(probe.y) == 4]
        orders = [lambda n, epochs, order=order: [order] for order in permutations(range(4))]
        is_reordered = not all(attempt.is_right for attempt in attempts) and all(
            one.answer is not None and any(one.question.gives(one.answer, schedule=order) for order in orders)
            for one in attempts
        )
        return f"Your loop visits the points in another order. {IN_ORDER}" if is_reordered else None

    def _first_difference(self, whole: LoopQuestion, epochs: int) -> tuple[LoopQuestion, Attempt | None]:
        """The longest run on which the loop is right, and the shortest on which it is wrong, if any."""
        agreed, failed = replace(whole, epochs=0), []
        for question in _growing_runs(whole, epochs):
            if (attempt := self._attempt(question)).is_right:
                agreed, failed = question, []
                continue
            failed.append(attempt)
            # A right loop may refuse a few points, or misread labels that are all of one class.
            if len(question.y) == len(whole.y) or (not attempt.fault and len(set(question.y)) > 1):
                break
        if not failed:
            return agreed, None
        first = next(attempt for attempt in failed if bool(attempt.fault) == bool(failed[-1].fault))
        if first is not failed[0] or first.answer is None or whole.rule.batch != 1:
            return agreed, first

        # To find the visit within a later epoch, repeat the points as one long epoch, and bisect that.
        unrolled = cache(lambda visits: self._attempt(_prefix(whole, visits)))
        visits = range(agreed.visits + 1, first.question.visits + 1)
        if len(visits) == 1 or not np.array_equal(unrolled(visits[-1]).answer, first.answer):  # pyright: ignore
            return agreed, first
        if agreed.visits and not unrolled(agreed.visits).is_right:
            return agreed, first
        visit = visits[bisect_left(visits, True, key=lambda visit: not unrolled(visit).is_right)]
        return _prefix(whole, visit - 1), unrolled(visit)

    def _attempt(self, question: LoopQuestion, seed: int = 0) -> Attempt:
        try:
            return Attempt(question, self.answer(question, seed))
        except CodeError as fault:
            return Attempt(question, None, fault)

    def _is_rounding_at_a_tie(self, attempt: Attempt) -> bool:
        """Floats may put a z of 0 to either side. The loop is then judged on numbers that are exact."""
        question, rule = attempt.question, attempt.question.rule
        is_exact = _are_exact([*np.ravel(question.X), *question.start, rule.lr])
        if is_exact or attempt.fault or not question.outcome().meets_a_tie:
            return False
        # At the run's own rate, if floats hold it: a book whose rate is 1 may leave the rate out.
        probes = [
            replace(probe, rule=rule) if _are_exact([rule.lr]) else probe for probe in self.probes(rule)
        ]
        return all(self._attempt(probe).is_right for probe in probes)

    def _why_not_comparable(self, rule: Course) -> str | None:
        """Why this code cannot be compared with any run."""
        start, question = self._start(rule.notation), _inseparable(self._features, rule)
        # A random start may change with the seed. A loop that starts from zero must not use the seed at all.
        first, second = (self._attempt(question, seed) for seed in (0, 0 if any(start) else 1))
        if isinstance(first.fault, CannotCall) or str(first.fault) == ENDLESS:
            return str(first.fault)
        if any(start) and self._needs_zero_start:
            return "Your loop does not start from zero, as this run asks."
        if not (first.answer is None or second.answer is None or np.array_equal(first.answer, second.answer)):
            if any(start):
                return "Your loop gives other weights each time it runs. Start from zero, or set a seed."
            return f"Your loop takes the points at random. {IN_ORDER}"
        if start != self._start(rule.notation, scale=3):
            return "Your loop's start depends on the points, and check tries many points. Start from zero."
        return None

    def _fit(self, question: LoopQuestion, lr: float, seed: int = 0) -> Fitted:
        X, labels = np.array(question.X), np.array([*map(question.rule.given, question.y)])
        # Enough for a loop in plain Python that also scores every point at every visit.
        most_lines = 200_000 + 20 * (self._features + 2) * question.visits * (len(labels) + 10)
        lines_run = count()
        shapes = f"check gives one point a row: X has shape {X.shape}, and y has {labels.shape}."

        def stop_if_endless(frame: FrameType) -> None:
            if next(lines_run) > most_lines:
                raise EndlessLoop

        def call() -> tuple[Any, Any]:
            with _seeded(seed), silenced():
                return self._fitter.train(X.copy(), labels.copy(), float(lr), question.epochs)

        try:
            with watching(stop_if_endless):
                trained = result_of(call, shapes)
        except EndlessLoop:
            raise CodeError(ENDLESS) from None

        def is_broadcast(names: Locals) -> bool:
            is_square = (getattr(value, "shape", None) == (len(X), len(X)) for value in names.values())
            return len(X) > self._features and any(is_square)

        try:
            fitted = result_of(partial(self._fitter.read, *trained))
        except CannotCall:
            raise
        except CodeError as fault:
            raise CodeError(f"{fault}{first_line_where(call, is_broadcast)}") from None
        require_finite(fitted.weights, call)
        return fitted

    def _bias_last(self, fitted: Fitted, notation: str) -> Floats:
        is_turned = fitted.is_joined and self._is_bias_first(notation)
        return np.roll(fitted.weights, -1) if is_turned else fitted.weights

    def _find_start(self, notation: str, scale: float = 1) -> Numbers:
        """Its starting weights, from a call that cannot move them. Zero, if no such call works."""
        question = _inseparable(self._features, Course(notation=notation))
        X, y, flipped = np.multiply(question.X, scale).tolist(), question.y, [1 - y for y in question.y]

        def weights(lr: float, epochs: int, y: Numbers) -> Numbers:
            fitted = self._fit(replace(question, X=X, y=y, epochs=epochs), lr)
            return self._bias_last(fitted, notation).round(20).tolist()

        # A loop may refuse a rate of 0 or no epochs, or ignore either. If it trains, the labels matter.
        for idle in ((0.0, 0), (1e-30, 1), (question.rule.lr, 0)):
            with suppress(CodeError):
                first, again, on_other_labels = (weights(*idle, labels) for labels in (y, y, flipped))
                if first == on_other_labels or first != again:
                    return first
        return question.start

    def _find_bias_first(self, notation: str) -> bool:
        """Whether the bias is the vector's first entry. On points far from the origin, it moves the least."""
        question = _inseparable(self._features, Course(notation=notation))
        far = [[value] * self._features for value in (16.0, -24.0, 20.0, -12.0)]
        with suppress(CodeError):
            ends = [
                self._fit(replace(question, X=far, y=y, epochs=1), 2.0**-8).weights
                for y in ([1, 0, 1, 0], [0, 1, 0, 1])
            ]
            first, *_, last = abs(ends[0] - ends[1])
            return bool(first < last)
        return False


def _are_exact(numbers: Numbers) -> bool:
    """Whether floats hold their sums and products exactly."""
    return not any(number * 64 % 1 for number in numbers)


def _growing_runs(whole: LoopQuestion, epochs: int) -> Iterator[LoopQuestion]:
    n = len(whole.y)
    if whole.rule.batch == 1:
        yield from (_prefix(whole, visits) for visits in range(1, min(n, MOST_PREFIXES)))
    yield whole
    for passes in range(2, min(epochs, MOST_EPOCHS, MOST_VISITS // n) + 1):
        longer = replace(whole, epochs=passes)
        if not max(map(abs, longer.outcome().path[-1])) < RUNAWAY:
            return
        yield longer


def _prefix(whole: LoopQuestion, visits: int) -> LoopQuestion:
    """The run's first visits, as one epoch."""
    points = [visit % len(whole.y) for visit in range(visits)]
    return replace(whole, X=[whole.X[point] for point in points], y=[whole.y[point] for point in points])


def _inseparable(features: int, rule: Course) -> LoopQuestion:
    """Points that no line gets right, so that no loop may stop early."""
    X = [np.resize(x, features).tolist() for x in ([1.0, 2.0], [-1.5, 0.5], [1.0, 2.0], [2.0, -0.25])]
    return LoopQuestion([0.0] * (features + 1), X, [1, 0, 0, 1], 3, replace(rule, lr=0.125))


@cache
def _probes(features: int) -> list[LoopQuestion]:
    """Short runs, each with points of both classes."""
    rng, probes = np.random.default_rng(0), []
    for n, epochs, lr in PROBE_RUNS * 8:
        X = rng.integers(-4, 5, (n, features)) / 2
        y = rng.permutation([0, 1, *rng.integers(2, size=n - 2)])
        probes.append(LoopQuestion((), X.tolist(), y.tolist(), epochs, Course(lr=lr)))
    return probes


@contextmanager
def _seeded(seed: int) -> Iterator[None]:
    """The global generators start alike in every call, and are left as they were found."""
    states = random.getstate(), np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
