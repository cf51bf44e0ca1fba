"""The optimum of logistic regression: where the sigmoid rule is heading."""

import math

import numpy as np
from numpy.typing import NDArray

from ..arithmetic import sigmoid
from .conditioning import REDUNDANT, SAMPLE_ROWS, centred, column_sizes, independent_columns
from .decimals import signed_by_class
from .line import Line
from .separability import has_finite_optimum

# About ten steps are usual. Under a faint penalty on separable points, each step adds about 1 to the scores.
MAX_STEPS = 800
# On a table with more numbers than this, `penalised_scores` starts from a sample's optimum and stops sooner.
LARGE_TABLE = 200_000
FEW_WEIGHTS = 7


def logistic_optimum(X: NDArray, y: NDArray, l2: float = 0.0, bias: float | None = None) -> Line | None:
    """Minimise the mean cross-entropy + (l2/2)‖w‖², by Newton's method. The bias is not penalised.

    None where no finite optimum exists. Where redundant columns leave a choice, takes the shortest w.
    With a `bias`, only w is free.
    """
    if not has_finite_optimum(X, y, l2=l2, learn_bias=bias is None):
        return None
    if bias is not None:
        return Line(_weights_for(bias, X, y, l2), bias)
    # Centring on the exact decimals takes far longer than the solving, and standardized columns need none.
    is_centred = (abs(X.mean(axis=0)) < 1e-12 * column_sizes(X)).all()
    offsets, centre = (X, np.zeros(X.shape[1])) if is_centred else centred(X)
    # A penalty well above rounding error makes the optimum unique, even with redundant columns.
    is_unique = is_centred and l2 > 1e-9 * X.var(axis=0).max()
    columns, to_weights = (X, np.eye(X.shape[1])) if is_unique else _without_redundancy(offsets)
    inputs = np.column_stack([columns, np.ones(len(X))])
    penalty = math.sqrt(l2) * np.column_stack([to_weights, np.zeros(len(to_weights))])
    solution = _newton(signed_by_class(inputs, y), penalty, np.zeros(inputs.shape[1]))
    weights = to_weights @ solution[:-1]
    return Line(weights, float(solution[-1] - weights @ centre))


def penalised_scores(signed_points: NDArray, l2: float) -> NDArray:
    """Each point's score at the optimum, under a penalty above 0 on every weight, the bias included.

    A row is a point with a 1 appended, negated for class 0. This stays in floats, for columns of size near 1.
    """
    size = signed_points.shape[1]
    penalty, theta, slack = math.sqrt(l2) * np.eye(size), np.zeros(size), 1e-4
    if signed_points.size > LARGE_TABLE:
        sample, slack = signed_points[:: 1 + len(signed_points) // (2 * SAMPLE_ROWS * size)].copy(), 0.5
        # A sample may be separable where the whole is not, and this penalty keeps its guess modest.
        theta = _newton(sample, math.sqrt(l2 + 0.01 / len(sample)) * np.eye(size), theta, slack=slack)
    return signed_points @ _newton(signed_points, penalty, theta, slack=slack)


def _weights_for(bias: float, X: NDArray, y: NDArray, l2: float) -> NDArray:
    """A large bias saturates the sigmoid and stalls Newton's method, so the bias is doubled up in stages."""
    if not X.any():
        return np.zeros(X.shape[1])
    columns, to_weights = _without_redundancy(X)
    points, penalty = signed_by_class(columns, y), math.sqrt(l2) * to_weights
    theta = np.zeros(columns.shape[1])
    for halvings in range(max(math.frexp(bias)[1], 0), -1, -1):
        theta = _newton(points, penalty, 2 * theta, (2 * y - 1) * math.ldexp(bias, -halvings))
    return to_weights @ theta


def _without_redundancy(offsets: NDArray) -> tuple[NDArray, NDArray]:
    """Independent columns of size 1, and the matrix from their weights to the shortest equivalent w."""
    sizes = column_sizes(offsets)
    scaled = offsets / sizes
    kept = scaled[:, independent_columns(scaled)]
    recipes = np.linalg.lstsq(kept, scaled)[0]  # every column as a mix of the kept ones
    recipes[np.abs(recipes) < REDUNDANT] = 0  # rounding error, which columns of unlike size would magnify
    mixing = recipes * sizes
    row_sizes = np.abs(mixing).max(axis=1)
    return kept, np.linalg.pinv(mixing / row_sizes[:, None], rtol=0) / row_sizes


def _newton(
    points: NDArray, penalty: NDArray, theta: NDArray, offsets: NDArray | float = 0.0, slack: float = 0.0
) -> NDArray:
    """Find the θ that minimises mean(log(1 + e^−(point·θ + offset))) + ‖penalty θ‖²/2.

    General optimisers stop when the gradient is small, which on nearly separable points happens far from
    the optimum. This stops when the scores no longer move, or move by less than `slack`.
    """

    def loss(theta: NDArray) -> float:
        return float(np.logaddexp(0, -(points @ theta) - offsets).mean() + np.sum((penalty @ theta) ** 2) / 2)

    sizes, reached = np.abs(points), loss(theta)
    for _ in range(MAX_STEPS):
        scores = points @ theta + offsets
        errors = sigmoid(-scores)
        gradient = penalty.T @ (penalty @ theta) - errors @ points / len(points)
        curvature = errors * sigmoid(scores) / len(points)
        step = _solve_squared(points * np.sqrt(curvature)[:, None], penalty, -gradient)

        # Halve a step that overshoots. Near the optimum the loss is flat to rounding, so allow for that.
        ceiling = reached * (1 + 1e-12)
        while (reached := loss(theta + step)) > ceiling:
            step /= 2
        theta = theta + step
        if np.all(np.abs(points @ step) <= slack + 1e-10 * (1 + sizes @ np.abs(theta))):
            break
    return theta


def _solve_squared(weighted: NDArray, penalty: NDArray, target: NDArray) -> NDArray:
    """Solve (weightedᵀ weighted + penaltyᵀ penalty) x = target.

    Forming that sum, the Hessian, is quick but loses half the digits. So it is used only for a wide table
    that is well conditioned, and a QR decomposition otherwise.
    """
    if weighted.shape[1] > FEW_WEIGHTS:
        hessian = weighted.T @ weighted + penalty.T @ penalty
        sizes = np.sqrt(hessian.diagonal()) + 1e-150
        balanced = hessian / sizes / sizes[:, None]
        if np.linalg.eigvalsh(balanced)[0] > 1e-9:
            return np.linalg.solve(balanced, target / sizes) / sizes
    root = np.vstack([weighted, penalty])
    sizes = column_sizes(root)
    inverse = np.linalg.pinv(np.linalg.qr(root / sizes, mode="r"))
    return inverse @ (inverse.T @ (target / sizes)) / sizes
