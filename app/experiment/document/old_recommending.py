"""What the lab recommended up to format 3, for work that does not hold those values. None of it may change.

Where the plain rule would be slow, it mixed the inputs into a `rescaling`. The setting `suit` asked for
recommendations even beside a given rate or batch.
"""

from functools import lru_cache

import numpy as np

from ....models import recommend
from ....models.arithmetic import Floats
from ....models.engine.problem import MOST_INPUTS_SOLVED, Problem
from ....models.features import Scaling
from ....models.heads import SOFTMAX
from ....models.network import Network
from ....models.rules import Rule
from ..recommending import STANDARDIZED, Recommender, Values
from ..scene import Scene
from .own_points import OwnPoints

SIGMOID = Rule("sigmoid")


class OldRecommender(Recommender):
    def __init__(
        self, chosen: Values, edits: list[Values], scene: Scene, points: OwnPoints, suit: object
    ) -> None:
        super().__init__(chosen, edits, scene, points)
        # Lesson cards are read as format 2, and may hold what it never had.
        self._is_newer = "optimizer" in chosen or chosen.get("loss") in ("hinge", "absolute")
        self._is_rescaled = suit == "rescaled"
        self._is_forced = self._applies and suit in ("on", "rescaled")
        self._is_wanted |= self._is_forced

    def units(self, is_mid_run: bool) -> tuple[Values, Values]:
        held, wanted = super().units(is_mid_run)
        if not self._chooses_units or "rescaling" in held or self._is_newer:
            return held, wanted
        if self._is_forced:
            held = wanted = STANDARDIZED
        last = len(self._stages) - 1
        rules = [self._rule_in(stage) for stage in range(last + 1)]
        had_sigmoid = any(rule.activation == "sigmoid" for rule in rules)
        if self._is_rescaled and had_sigmoid and (self._is_forced or rules[-1].activation == "sigmoid"):
            # It was rescaled for the sigmoid, and a rate or a penalty that came later leaves that alone.
            tried, rule, is_open = STANDARDIZED, SIGMOID, True
        else:
            tried, rule, is_open = wanted, rules[-1], self._wants_pace(last) and "lr" not in self._given[last]
        is_eager = not (self._scene.problem.model.is_neuron and self._scene.features)
        if is_open and _needs_rescaling(self.scene_in(tried).problem, rule, is_eager):
            scene, wanted = self.scene_in(STANDARDIZED), STANDARDIZED
            if _needs_rescaling(scene.problem, rule, is_eager):
                wanted = wanted | {"rescaling": _rescaling(scene.problem, scene.scaling, rule)}
        return (wanted if self._is_rescaled else held), wanted

    def _starts_smooth(self) -> bool:
        return self._is_forced or super()._starts_smooth()

    def _whole_batch_pace(self, stage: int, scene: Scene) -> Values:
        if self._is_newer:
            return super()._whole_batch_pace(stage, scene)
        problem, rule = scene.problem, self._rule_in(stage)
        spread, epochs = problem.widest_spread, _usual_epochs(problem, rule)
        is_forecast = _can_forecast(problem, rule) and rule.head().is_plain and rule.learn_bias
        is_forecast = is_forecast and problem.is_rescaled
        if is_forecast:
            points = problem.signed_points * np.sqrt(_curvature_shares(problem, rule.l2))
            spread = float(np.linalg.eigvalsh(points @ points.T)[-1] / points.shape[1])
        lr = recommend.safe_rate(problem, rule, spread)
        while is_forecast and epochs < 1_000_000 and not (rule.l2 or _gets_near(problem, lr, epochs)):
            epochs *= 10
        if problem.is_rescaled and rule.head(problem.model.classes) is SOFTMAX and not rule.l2:
            epochs = _epochs_of_softmax(problem, rule, lr)
        return {"lr": lr, "batch": "all", "epochs": epochs}


def _can_forecast(problem: Problem, rule: Rule) -> bool:
    is_solved = problem.model.is_neuron and problem.X.shape[1] <= MOST_INPUTS_SOLVED
    return is_solved and rule.activation == "sigmoid"


def _usual_epochs(problem: Problem, rule: Rule) -> int:
    return 100_000 if problem.has_optimum(rule) else recommend.epochs_without_optimum(problem)


def _epochs_of_softmax(problem: Problem, rule: Rule, lr: float) -> int:
    if problem.X.size * problem.model.classes > 20_000:
        return 10_000
    if problem.has_optimum(rule):
        return 100_000
    neuron = Network.of(problem.X.shape[1])
    each_class = (Problem(neuron, problem.X, y) for y in problem.model.label.one_against_rest(problem.y))
    parted = [alone for alone in each_class if not alone.has_optimum(SIGMOID)]
    for epochs in (10_000, 30_000, 100_000):
        if all(_shortfall(alone, 2 * lr, epochs) < 0.0075 for alone in parted):
            return epochs
    return 300_000


def _needs_rescaling(problem: Problem, rule: Rule, is_eager: bool) -> bool:
    """Whether the run would end far from its optimum. With `is_eager`, being slower is reason enough."""
    X = problem.X
    if X.shape[1] > 64 or not rule.learn_bias or rule.penalties:
        return False
    varying = X[:, np.ptp(X, axis=0) > 0]
    are_alike = varying.shape[1] > 1 and bool(np.linalg.eigvalsh(np.corrcoef(varying.T))[0] < 0.05)
    if not _can_forecast(problem, rule):
        return is_eager and (are_alike or X.shape[1] > (2 if rule.activation == "sigmoid" else 6))
    if is_eager and (are_alike or problem.has_optimum(SIGMOID)):
        return True
    lr = recommend.safe_rate(problem, SIGMOID, problem.widest_spread)
    return not _gets_near(problem, lr, _usual_epochs(problem, SIGMOID))


def _gets_near(problem: Problem, lr: float, epochs: int) -> bool:
    without_optimum = 0.1 if problem.X.shape[1] <= 6 else 0.01
    return _shortfall(problem, lr, epochs) < (0.005 if problem.has_optimum(SIGMOID) else without_optimum)


def _shortfall(problem: Problem, lr: float, epochs: int) -> float:
    """About how far above its minimum the loss ends. Stopping early acts as a penalty 1/(η epochs)."""
    reached, lowest = (np.logaddexp(0, -_best_scores(problem, l2)).mean() for l2 in (1 / (lr * epochs), 0))
    return float(reached - lowest)


@lru_cache(maxsize=4)
def _best_scores(problem: Problem, l2: float) -> Floats:
    """Each point's signed score at the optimum. A tiny penalty stands in for none."""
    from ....models.analysis.logistic import penalised_scores

    faint = 1e-18 if problem.has_optimum(SIGMOID) else 1e-11
    return penalised_scores(problem.signed_points.T, l2 or faint)


def _curvature_shares(problem: Problem, l2: float = 0) -> Floats:
    """Each point's share of the loss's largest curvature, which falls as 1/|z| far from the boundary."""
    return 4 / np.maximum(4, abs(_best_scores(problem, l2)))


def _rescaling(problem: Problem, standardizing: Scaling, rule: Rule) -> list[float]:
    """The means, the scales and the rows of a mixing matrix, which together whiten the inputs."""
    shares = _curvature_shares(problem) if _can_forecast(problem, rule) else np.ones(len(problem.y))
    shares /= shares.sum()
    centre = shares @ problem.X
    counted = (problem.X - centre) * np.sqrt(shares)[:, None]
    spread = np.sqrt(np.einsum("ij,ij->j", counted, counted))
    spread[spread == 0] = 1.0
    counted /= spread
    varying = np.flatnonzero(counted.any(axis=0))
    _, strengths, directions = np.linalg.svd(np.linalg.qr(counted[:, varying], mode="r"), full_matrices=False)
    stretches = 1 / np.where(strengths > 1e-9, strengths, 1.0)
    mixing = np.eye(len(spread))
    mixing[np.ix_(varying, varying)] += directions.T * (stretches - 1) @ directions
    mean, scale = standardizing.mean, standardizing.scale
    return np.vstack([mean + centre * scale, spread * scale, mixing]).ravel().tolist()
