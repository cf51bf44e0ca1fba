"""The straight line (or flat plane) that every solver here returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .decimals import as_whole_numbers, with_constant


@dataclass(frozen=True, eq=False)
class Line:
    """Says 1 where w·x + b > 0."""

    weights: NDArray[np.float64]
    bias: float

    def scores(self, X: NDArray) -> NDArray[np.float64]:
        """w·x + b for each row of X."""
        return X @ self.weights + self.bias

    def is_clear_of(self, X: NDArray) -> bool:
        """Whether every point is off the line, and on the same side in floats as in exact arithmetic."""
        scores = self.scores(X)
        doubtful = np.abs(scores) <= 1e-14 * (np.abs(X) @ np.abs(self.weights) + abs(self.bias))
        whole, unit = as_whole_numbers(X[doubtful])
        coefficients, _ = as_whole_numbers(np.append(self.weights, self.bias))
        exact_scores = with_constant(whole, unit) @ coefficients
        return bool(scores.all()) and np.array_equal(np.sign(exact_scores), np.sign(scores[doubtful]))
