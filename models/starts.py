"""Starting weights. They are short decimals, so that the first steps can be followed on paper."""

import numpy as np

from .arithmetic import Floats, Labels
from .neuron import Network, Neuron
from .problem import Problem, Stream

STARTS = ("wrong", "zero", "random")
WRONG_TURN = np.radians(115)


def starting_weights(start: str, problem: Problem, attempt: int = 0) -> Floats:
    """`attempt` picks another random start from the same seed."""
    model, rng = problem.model, np.random.default_rng([problem.seed, Stream.START, attempt])
    if isinstance(model, Network):
        return _random_network(model, problem.X, rng)
    if start == "zero":
        return np.zeros(model.inputs + 1)
    if start == "random":
        return rng.uniform(-1, 1, model.inputs + 1).round(2)
    if start == "wrong":
        # Rescaling leaves far points far, and they would set a start that takes long to undo.
        return _wrong_line(problem.X.clip(-3, 3) if problem.is_rescaled else problem.X, problem.y)
    raise ValueError(f"start must be one of {', '.join(STARTS)}, not {start!r}.")


def _wrong_line(X: Floats, y: Labels) -> Floats:
    """A line through the middle of the points, turned well away from a good one."""
    weights = np.zeros(X.shape[1] + 1)
    plane = X[:, :2] if len(X) else np.zeros((1, min(2, X.shape[1])))
    centre = plane.mean(axis=0)
    # Nudges are as long as the points, so a w of that length turns by a visible angle at each update.
    length = float(np.sqrt(((plane - centre) ** 2).sum(axis=1).mean())) or 1.0
    good = plane[y == 1].mean(axis=0) - plane[y == 0].mean(axis=0) if 0 < y.sum() < len(y) else centre * 0
    if plane.shape[1] == 1:
        direction = np.array([-1.0 if good[0] >= 0 else 1.0])
    else:
        angle = (np.arctan2(good[1], good[0]) if good.any() else np.pi / 4) + WRONG_TURN
        direction = np.array([np.cos(angle), np.sin(angle)])
    decimals = 1 - int(np.floor(np.log10(length * 2)))
    w = (length * direction).round(decimals)
    weights[: len(w)] = w
    weights[-1] = round(float(-w @ centre), 2 * decimals - 1)
    mistakes = np.count_nonzero((Neuron(X.shape[1]).scores(weights, X) > 0) != y)
    return (weights if mistakes >= len(y) / 4 else -weights) + 0.0


def _random_network(network: Network, X: Floats, rng: np.random.Generator) -> Floats:
    """Each unit's line passes near the points: far from them its tanh is flat, and it barely learns."""
    centre = X.mean(axis=0) if len(X) else np.zeros(network.inputs)
    spread = X.std(axis=0) if len(X) else np.ones(network.inputs)
    spread[spread == 0] = 1.0
    shape = (network.hidden, network.inputs)
    W = rng.normal(size=shape) / spread
    biases = -(W * (centre + spread * rng.normal(scale=0.5, size=shape))).sum(axis=1)
    output = np.append(rng.normal(scale=0.5, size=network.hidden), 0.0)
    return np.array([float(f"{weight:.3g}") for weight in np.append(np.column_stack([W, biases]), output)])
