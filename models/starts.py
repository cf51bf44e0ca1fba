"""Starting weights. They are short decimals, so that the first steps can be followed on paper."""

import numpy as np

from .arithmetic import Floats, Labels, weighted_sum
from .engine.problem import Problem, Stream
from .labels import Label
from .network import HIDDEN_ACTIVATIONS, Network

STARTS = ("wrong", "zero", "random")
WRONG_TURN = np.radians(115)
BIAS_SPREAD = 0.5


def starting_weights(start: str, problem: Problem, attempt: int = 0) -> Floats:
    """`attempt` picks another random start from the same seed."""
    model, rng = problem.model, np.random.default_rng([problem.seed, Stream.START, attempt])
    if start not in STARTS:
        raise ValueError(f"start must be one of {', '.join(STARTS)}, not {start!r}.")
    if start == "zero":
        return np.zeros(model.size)
    if model.hidden:
        return np.array([float(f"{weight:.3g}") for weight in _random_layers(model, problem.X, rng)])
    if start == "random":
        return rng.uniform(-1, 1, model.size).round(2)
    # Outliers survive rescaling, and would give a start so large that it takes long to correct.
    X = problem.X.clip(-3, 3) if problem.is_rescaled else problem.X
    return WRONG_STARTS[model.label.name](X, problem.y, model.label)


def _wrong_slope(X: Floats, y: Floats, label: Label) -> Floats:
    """A line through the middle of the points, which falls along the first input where they rise."""
    weights = np.zeros(X.shape[1] + 1)
    if len(y) and (spread := X[:, 0].std()):
        rises = (X[:, 0] - X[:, 0].mean()) @ (y - y.mean()) >= 0
        weights[0] = float(f"{(-0.5 if rises else 0.5) * y.std() / spread:.1g}")
        weights[-1] = float(f"{y.mean() - weights[0] * X[:, 0].mean():.2g}")
    return weights + 0.0


def _wrong_lines(X: Floats, y: Labels, label: Label) -> Floats:
    return np.concatenate([_wrong_line(X, in_class) for in_class in label.one_against_rest(y)])


WRONG_STARTS = {"two-classes": _wrong_lines, "many-classes": _wrong_lines, "number": _wrong_slope}


def _wrong_line(X: Floats, y: Labels) -> Floats:
    """A line through the middle of the points, turned well away from a good one."""
    weights = np.zeros(X.shape[1] + 1)
    plane = X[:, :2] if len(X) else np.zeros((1, min(2, X.shape[1])))
    centre = plane.mean(axis=0)
    # Updates are as long as the points, so a w of that length turns by a visible angle at each update.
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
    mistakes = np.count_nonzero((weighted_sum(X[:, :2], w, weights[-1]) > 0) != y)
    return (weights if mistakes >= len(y) / 4 else -weights) + 0.0


def _random_layers(network: Network, X: Floats, rng: np.random.Generator) -> Floats:
    """Each first-layer unit's line passes near the points: far from them it is flat, and barely learns."""
    centre = X.mean(axis=0) if len(X) else np.zeros(X.shape[1])
    spread = X.std(axis=0) if len(X) else np.ones(X.shape[1])
    if not _is_small_tanh_layer(network):
        return _layer_by_layer(network, centre, spread, rng)
    spread[spread == 0] = 1.0
    shape = (network.sizes[1], X.shape[1])
    W = rng.normal(size=shape) / spread
    biases = -(W * (centre + spread * rng.normal(scale=0.5, size=shape))).sum(axis=1)
    return np.append(np.column_stack([W, biases]), [*rng.normal(scale=0.5, size=len(W)), 0.0])


def _is_small_tanh_layer(network: Network) -> bool:
    """Stored work holds only a seed, so these shapes must keep the random draws of earlier releases."""
    inputs, *hidden, _ = network.sizes
    is_small = len(hidden) == 1 and hidden[0] <= 8 and inputs <= 6
    return is_small and network.hidden_activation == "tanh" and network.classes == 2


def _layer_by_layer(network: Network, centre: Floats, spread: Floats, rng: np.random.Generator) -> Floats:
    """A unit with more inputs gets smaller weights, so that values keep their size from layer to layer."""
    weights = np.zeros(network.size)
    layers = network.layers(weights)
    variance = HIDDEN_ACTIVATIONS[network.hidden_activation].start_variance
    for layer in layers:
        units, inputs = layer[:, :-1].shape
        layer[:, :-1] = rng.normal(scale=np.sqrt(variance / inputs), size=(units, inputs))
        layer[:, -1] = 0.0 if layer is layers[-1] else rng.normal(scale=BIAS_SPREAD, size=units)
    # An input that hardly varies, such as a corner pixel, must not get a huge weight.
    layers[0][:, :-1] /= np.maximum(spread, spread.mean() or 1.0)
    layers[0][:, -1] -= layers[0][:, :-1] @ centre
    return weights
