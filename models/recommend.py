"""A scaling, a rate, a batch and an epoch limit under which the sigmoid and Adaline do well on measured data.

One point at a time, those two jitter about their optimum for ever. With all the points in each update, the
rule is plain gradient descent, and the loss falls at every step if η is below 2 / (its greatest curvature).
The solver of the optimum only measures here: the weights come from the rule alone.

Work in format 2 does not hold these values, so for one neuron on up to six features they must not change.
"""

from typing import NamedTuple

import numpy as np

from .arithmetic import Floats, Labels
from .engine.problem import MOST_INPUTS_SOLVED, Problem, widest_spread
from .engine.threads import one_thread
from .features import Scaling
from .network import HIDDEN_ACTIVATIONS, Network
from .rules import Rule

FEW_INPUTS = 6
# Without an optimum the run cannot converge, and the boundary has long since settled by this many.
EPOCHS_WITHOUT_OPTIMUM = 1000
# Most runs converge long before this limit.
USUAL_EPOCHS = 100_000
MOST_EPOCHS = 1_000_000
SOFTMAX_EPOCHS = (10_000, 30_000, 100_000, 300_000)
# Rows times columns times classes. The most of those epochs then take some seconds.
SMALL_TABLE = 20_000
# Quick, and safely short of 2.
RATE_TIMES_CURVATURE = 1.5
# A forecast this near the lowest loss is as good as there.
NEAR = 0.005
# Without an optimum the loss falls slowly on any points, so only a poor fit counts as short of it.
NEAR_WITHOUT_OPTIMUM = 0.1
# With no optimum, a run has settled at a loss this low, or once doubling its epochs gains this little.
SETTLED_LOSS, SETTLED_GAIN = 0.009, 0.001
# A direction in which the columns differ by less than this holds nothing but rounding.
LEAST_STRENGTH = 1e-9
# Standardized columns are nearly alike if some mix of them, of length 1, has less than this variance.
LEAST_VARIANCE = 0.05
# A mixing has a number for each pair of columns, and stored work holds it.
MOST_MIXED_COLUMNS = 64
# With fewer rows for each column, the weak directions of a wide table are mostly noise.
ROWS_FOR_A_COLUMN = 20
# A shorter list is an exercise, whose order is part of the question.
FEWEST_TO_SHUFFLE = 50
# In mixed rows the class changes every few rows. In sorted ones it changes in under this share of them.
SORTED_SHARE = 0.05
NETWORK_BATCH, NETWORK_EPOCHS = 10, 500
SIGMOID = Rule("sigmoid")


class Pace(NamedTuple):
    lr: float
    epochs: int


@one_thread()
def whole_batch_pace(problem: Problem, rule: Rule) -> Pace:
    """For a model with no hidden layer, under this rule's activation and penalty."""
    epochs = _usual_epochs(problem, rule)
    if problem.model.classes > 2 and problem.is_rescaled and rule.activation == "sigmoid" and not rule.l2:
        return _pace_of_softmax(problem, rule)
    is_forecast = _can_forecast(problem, rule) and rule.head() is SIGMOID.head() and rule.learn_bias
    if not (problem.is_rescaled and is_forecast):
        return Pace(safe_rate(problem, rule), epochs)
    # The loss may rise on the way, but every step brings the weights nearer to the optimum.
    spread = widest_spread(problem.signed_points * np.sqrt(_curvature_shares(problem, rule.l2)))
    lr = _rate(problem, spread, rule)
    while epochs < MOST_EPOCHS and not rule.l2 and not _gets_near(problem, lr, epochs):
        epochs *= 10
    return Pace(lr, epochs)


def safe_rate(problem: Problem, rule: Rule) -> float:
    """With whole batches at this rate, the loss falls at every step."""
    return _rate(problem, problem.widest_spread, rule)


def single_point_rate(problem: Problem, rule: Rule) -> float:
    """For pictures, one at a time.

    Softmax nearly always parts them, and then a high rate does no harm. Adaline's errors never vanish, so it
    jitters in proportion to its rate.
    """
    square_length = float((problem.X**2).sum(axis=1).mean()) + 1
    factor = 0.03 if rule.activation == "linear" else 3.0 if problem.model.classes > 2 else 1.0
    return _rate(problem, square_length / factor, rule)


def network_rate(hidden: tuple[int, ...], hidden_activation: str) -> float:
    return HIDDEN_ACTIVATIONS[hidden_activation].rates[len(hidden) > 1]


def has_settled(loss_at_half_the_epochs: float, loss: float) -> bool:
    """Whether a run of whole batches, on points with no optimum, is near the lowest that its loss can go."""
    return loss < SETTLED_LOSS or loss_at_half_the_epochs - loss < SETTLED_GAIN


@one_thread()
def needs_rescaling(
    problem: Problem, rule: Rule, is_eager: bool, most_columns: int = MOST_MIXED_COLUMNS
) -> bool:
    """Whether whole batches, at the safe rate, would still be far from the lowest loss at the epoch limit.

    With `is_eager`, it is enough that rescaling would get there sooner.
    """
    if problem.X.shape[1] > most_columns or not rule.learn_bias or rule.l2 or rule.l1:
        return False
    if not _can_forecast(problem, rule):
        is_wide = problem.X.shape[1] > (2 if rule.activation == "sigmoid" else FEW_INPUTS)
        return is_eager and (is_wide or _are_nearly_alike(problem.X))
    if is_eager and (problem.has_optimum(SIGMOID) or _are_nearly_alike(problem.X)):
        return True
    return not _gets_near(problem, safe_rate(problem, SIGMOID), _usual_epochs(problem, SIGMOID))


@one_thread()
def rescaling_for(problem: Problem, standardizing: Scaling, rule: Rule) -> Scaling:
    """A scaling under which the loss is a round bowl. The problem's points are already standardized.

    One far value, such as 9999 for "missing", squeezes the other points together. Two columns that are nearly
    alike hide their difference.
    """
    rows, columns = problem.X.shape
    shares = _curvature_shares(problem) if _can_forecast(problem, rule) else np.ones(rows)
    shares /= shares.sum()
    centre = shares @ problem.X
    counted = problem.X - centre
    counted *= np.sqrt(shares)[:, None]
    spread = np.sqrt(np.einsum("ij,ij->j", counted, counted))
    spread[spread == 0] = 1.0
    counted /= spread
    mean, scale = standardizing.mean, standardizing.scale
    # Stretching noise would let a classifier fit the rows by it, and do badly on new ones.
    is_noisy = columns > MOST_MIXED_COLUMNS and rows < ROWS_FOR_A_COLUMN * columns
    least = 1.0 if is_noisy and rule.activation == "sigmoid" else LEAST_STRENGTH
    return Scaling(mean + centre * scale, spread * scale, _uncorrelating(counted, least))


def is_exercise(X: Floats) -> bool:
    """A few small whole numbers, spread over the plane, are meant to be followed on paper."""
    return _is_small_and_whole(X) and int((X[:1] != X).any(axis=0).sum()) >= 2


def calls_for_scaling(X: Floats) -> bool:
    """Whether a column is so wide, so narrow or so far from zero that the default rate would be too slow."""
    if _is_small_and_whole(X):
        return False
    spread = X.std(axis=0)
    return bool(((spread < 0.3) | (spread > 5) | (abs(X.mean(axis=0)) > 2 * spread)).any())


def are_sorted(y: Labels) -> bool:
    """Whether the rows come class by class, so that each epoch would end by leaning on the last alone."""
    return len(y) >= FEWEST_TO_SHUFFLE and int(np.count_nonzero(np.diff(y))) < SORTED_SHARE * len(y)


def _pace_of_softmax(problem: Problem, rule: Rule) -> Pace:
    """A class that a line only just parts from the others is slow to learn. A small table can wait for it."""
    lr, classes = safe_rate(problem, rule), range(problem.model.classes)
    if problem.X.size * len(classes) > SMALL_TABLE:
        return Pace(lr, SOFTMAX_EPOCHS[0])
    if problem.has_optimum(rule):
        return Pace(lr, USUAL_EPOCHS)
    neuron = Network.of(problem.X.shape[1])
    each_class = (Problem(neuron, problem.X, 1 * (problem.y == one)) for one in classes)
    parted = [alone for alone in each_class if not alone.has_optimum(SIGMOID)]
    # The two classes at a boundary each move it, which doubles the rate.
    enough = (
        limit
        for limit in SOFTMAX_EPOCHS
        if all(_shortfall(alone, 2 * lr, limit) < 1.5 * NEAR for alone in parted)
    )
    return Pace(lr, next(enough, SOFTMAX_EPOCHS[-1]))


def _can_forecast(problem: Problem, rule: Rule) -> bool:
    is_solved = problem.model.is_neuron and problem.X.shape[1] <= MOST_INPUTS_SOLVED
    return is_solved and rule.activation == "sigmoid"


def _is_small(problem: Problem) -> bool:
    return problem.model.is_neuron and problem.X.shape[1] <= FEW_INPUTS


def _is_small_and_whole(X: Floats) -> bool:
    return len(X) <= 12 and bool((abs(X) <= 20).all() and (X % 1 == 0).all())


def _are_nearly_alike(X: Floats) -> bool:
    varying = X[:, np.ptp(X, axis=0) > 0]
    return varying.shape[1] > 1 and bool(np.linalg.eigvalsh(np.corrcoef(varying.T))[0] < LEAST_VARIANCE)


def _usual_epochs(problem: Problem, rule: Rule) -> int:
    if problem.has_optimum(rule):
        return USUAL_EPOCHS
    # With more classes or inputs, some points often still overlap, and take longer to settle.
    return EPOCHS_WITHOUT_OPTIMUM * (1 if _is_small(problem) else 10)


def _rate(problem: Problem, spread: float, rule: Rule) -> float:
    """Rounded down to one digit."""
    rate = RATE_TIMES_CURVATURE / (rule.head(problem.model.classes).curvature * spread + rule.l2)
    digits, power = f"{rate:.6e}".split("e")
    return float(f"{digits[0]}e{power}")


def _curvature_shares(problem: Problem, l2: float = 0.0) -> Floats:
    """The most that each point bends the sigmoid's loss on a way to the optimum, where 1 is the most of all.

    No chord of the sigmoid that ends at the score z is steeper than 1/4, or than 1/|z|.
    """
    return 4 / np.maximum(4, abs(problem.best_scores(l2 or _faint_penalty(problem))))


def _gets_near(problem: Problem, lr: float, epochs: int) -> bool:
    without_optimum = NEAR_WITHOUT_OPTIMUM if _is_small(problem) else 2 * NEAR
    return _shortfall(problem, lr, epochs) < (NEAR if problem.has_optimum(SIGMOID) else without_optimum)


def _shortfall(problem: Problem, lr: float, epochs: int) -> float:
    """A forecast: stopping early holds the sigmoid back about as a penalty of 1/(η epochs) does."""
    penalties = 1 / (lr * epochs), _faint_penalty(problem)
    reached, lowest = (np.logaddexp(0, -problem.best_scores(l2)).mean() for l2 in penalties)
    return float(reached - lowest)


def _faint_penalty(problem: Problem) -> float:
    """It stands for none. Where it alone keeps the weights finite, it must stay well above rounding."""
    return 1e-18 if problem.has_optimum(SIGMOID) else 1e-11


def _uncorrelating(columns: Floats, least_strength: float) -> Floats:
    """The mixing that sets columns of length 1 at right angles, while it moves each as little as it can.

    It leaves alone the directions that are weaker than `least_strength`.
    """
    varying = np.flatnonzero(columns.any(axis=0))
    squares, directions = np.linalg.eigh((columns.T @ columns)[np.ix_(varying, varying)])
    strengths, directions = np.sqrt(squares.clip(0)), directions.T
    # Squaring loses half the digits, so weak directions need the slower way.
    if max(strengths.min(initial=1.0), least_strength) < 1e-3:
        _, strengths, directions = np.linalg.svd(
            np.linalg.qr(columns[:, varying], mode="r"), full_matrices=False
        )
    stretches = 1 / np.where(strengths > least_strength, strengths, 1.0)
    mixing = np.eye(columns.shape[1])
    mixing[np.ix_(varying, varying)] += directions.T * (stretches - 1) @ directions
    return mixing
