"""The straight line (or flat plane) that every solver here returns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Line:
    """Says 1 where w·x + b > 0."""

    weights: NDArray[np.float64]
    bias: float

    def scores(self, X: NDArray) -> NDArray[np.float64]:
        """w·x + b for each row of X."""
        return X @ self.weights + self.bias
