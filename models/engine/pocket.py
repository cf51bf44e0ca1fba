"""The pocket: the best weights that a run has passed through."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arithmetic import ROUNDING, Floats
from ..rules import Rule
from ..scores import verdicts
from .frames import INDEX, VISITS, WEIGHTS
from .problem import Problem

SCORES_AT_ONCE = 200_000


@dataclass(frozen=True)
class Record:
    frame: int
    mistakes: int
    weights: list[float]


class Pocket:
    """Keeps each frame with fewer mistakes than all before it, so that it knows the best up to any frame."""

    def __init__(self, problem: Problem, rule_at: Callable[[int], Rule], threshold: float) -> None:
        self.problem, self.rule_at, self.threshold = problem, rule_at, threshold
        self.frames_seen = 0
        self._records: list[Record] = []

    def consider(self, frames: Floats) -> None:
        """Frames must come in order, with none left out. Repeats are passed over."""
        frames = frames[frames[:, INDEX] >= self.frames_seen]
        model, X, y = self.problem.model, self.problem.X, self.problem.y
        size = 1 + SCORES_AT_ONCE // (1 + len(y))
        for first in range(0, len(frames), size):
            some = frames[first : first + size]
            rules = [self.rule_at(visits) for visits in some[:, VISITS].astype(int).tolist()]
            for frame, rule, at_least in zip(some, rules, self._sure_mistakes(some, rules), strict=True):
                if self._is_record(at_least):
                    said = verdicts(model, frame[WEIGHTS], X, y, rule, self.threshold)
                    if self._is_record(mistakes := int(np.count_nonzero(said != y))):
                        self._records.append(Record(int(frame[INDEX]), mistakes, frame[WEIGHTS].tolist()))
        self.frames_seen += len(frames)

    def best_up_to(self, frame: int) -> Record:
        return next(record for record in reversed(self._records) if record.frame <= frame)

    def _is_record(self, mistakes: int) -> bool:
        return not self._records or mistakes < self._records[-1].mistakes

    def _sure_mistakes(self, frames: Floats, rules: list[Rule]) -> list[int]:
        """A lower bound on each frame's mistakes. It is quick for many frames at once, and rules out most."""
        if not self.problem.model.is_neuron:
            return [0] * len(frames)
        weights, points = frames[:, WEIGHTS].copy(), self.problem.signed_points
        near_tie = 2 * ROUNDING * (abs(weights) @ self.problem.largest_inputs)
        weights[:, -1] -= [rule.head().cut(self.threshold) for rule in rules]
        return [int(np.count_nonzero(wrong)) for wrong in weights @ points < -near_tie[:, None]]
