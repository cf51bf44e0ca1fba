"""The pocket: the best weights that a run has passed through."""

from dataclasses import dataclass

import numpy as np

from .arithmetic import Floats
from .frames import INDEX, WEIGHTS
from .problem import Problem
from .rules import Rule
from .scores import verdicts


@dataclass(frozen=True)
class Record:
    frame: int
    mistakes: int


class Pocket:
    """Keeps each frame that beats all before it, so that it can answer for any moment."""

    def __init__(self, problem: Problem, rule: Rule, threshold: float) -> None:
        self.problem, self.rule, self.threshold = problem, rule, threshold
        self.frames_seen = 0
        self._records: list[Record] = []

    def consider(self, frame: Floats) -> None:
        """Frames must come in order, with none left out. Repeats are passed over."""
        if frame[INDEX] < self.frames_seen:
            return
        X, y = self.problem.X, self.problem.y
        said = verdicts(self.problem.model, frame[WEIGHTS], X, y, self.rule, self.threshold)
        mistakes = int(np.count_nonzero(said != y))
        if not self._records or mistakes < self._records[-1].mistakes:
            self._records.append(Record(self.frames_seen, mistakes))
        self.frames_seen += 1

    def best_up_to(self, frame: int) -> Record:
        return next(record for record in reversed(self._records) if record.frame <= frame)
