"""Other units for the sigmoid, on points where standardizing would leave it crawling.

One far value, such as 9999 for "missing", squeezes the other points together. Two columns that are nearly
alike hide their difference. The solver only measures that here: the weights come from the rule alone.
Stored work leaves the result out, so a change to it needs a new format version.
"""

import numpy as np

from .arithmetic import Floats, Labels
from .features import Scaling
from .neuron import Neuron
from .problem import Problem
from .suiting import SIGMOID, bending, gets_near, safe_rate, usual_epochs

# A direction in which the columns differ by less than this holds nothing but rounding.
LEAST_STRENGTH = 1e-9


def crawls(problem: Problem) -> bool:
    """Whether the sigmoid, at the safe rate, would still be far from its lowest loss at its epoch limit."""
    return not gets_near(problem, safe_rate(problem, SIGMOID), usual_epochs(problem, SIGMOID))


def scaling_for_sigmoid(X: Floats, y: Labels, is_eager: bool = False) -> Scaling:
    """Standardizing where that is enough, and otherwise a scaling under which the loss is a round bowl.

    `is_eager` takes the second wherever there is an optimum, which it reaches sooner.
    """
    plain = Scaling.standardizing(X)
    problem = Problem(Neuron(X.shape[1]), plain.apply(X), y)
    if not ((is_eager and problem.has_optimum(SIGMOID)) or crawls(problem)):
        return plain
    shares = bending(problem)
    shares /= shares.sum()
    centre = shares @ problem.X
    counted = (problem.X - centre) * np.sqrt(shares)[:, None]
    spread = np.linalg.norm(counted, axis=0)
    spread[spread == 0] = 1.0
    return Scaling(plain.mean + centre * plain.scale, spread * plain.scale, _uncorrelating(counted / spread))


def _uncorrelating(columns: Floats) -> Floats:
    """The mixing that sets columns of length 1 at right angles, while it moves each as little as it can."""
    varying = np.flatnonzero(columns.any(axis=0))
    _, strengths, directions = np.linalg.svd(columns[:, varying], full_matrices=False)
    stretches = 1 / np.where(strengths > LEAST_STRENGTH, strengths, 1.0)
    mixing = np.eye(columns.shape[1])
    mixing[np.ix_(varying, varying)] += directions.T * (stretches - 1) @ directions
    return mixing
