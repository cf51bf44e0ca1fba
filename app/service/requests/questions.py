"""What the page asks about the training points. Weights are for the model's own inputs.

`bias` is a bias that may not move, and None one that may. Where a question counts mistakes, it is measured
from the z at which the model changes its verdict.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ....models import analysis
from ....models.analysis.best_line import search_for_best_line
from ....models.analysis.optimum import MINIMISERS
from ....models.analysis.steps import Steps
from ...experiment.complexity import Study
from ...experiment.experiment import Experiment
from ...experiment.racing import rates_for_race
from ...experiment.scene import Scene
from ...experiment.settings.settings import read_settings, rule_from
from . import Request


def reference_lines(scene: Scene, l2: float = 0.0, bias: float | None = None) -> dict[str, Any]:
    X, y = scene.problem.X, scene.problem.y
    optimum, widest = analysis.logistic_optimum(X, y, l2, bias), analysis.max_margin(X, y, bias)
    # Where the loss has no lowest point, scikit-learn's default penalty (C = 1) gives it one.
    line = optimum or analysis.logistic_optimum(X, y, 1 / len(y), bias)
    return {
        "optimum": line and {"weights": _weights_of(line), "isStandIn": optimum is None},
        "widest": widest and _band(widest, bias),
    }


def _band(widest: analysis.MaxMargin, bias: float | None) -> dict[str, Any]:
    """Scaled to have the fixed bias, or else to put the band's edges at z = ±1, as textbooks do."""
    scale = bias / widest.line.bias if bias and widest.line.bias else 1 / widest.margin
    return {
        "weights": [weight * scale for weight in _weights_of(widest.line)],
        "margin": widest.margin,
        "edge": widest.margin * scale,
        "support": widest.support.tolist(),
    }


def separability(scene: Scene, bias: float | None = None, tie: str = "zero") -> dict[str, Any]:
    y = scene.problem.y
    evidence = analysis.hull_evidence(scene.dataset.X[scene.train], y)
    if scene.is_plain and bias is None:
        by_the_model = evidence.gap is not None
    else:
        by_the_model = analysis.is_separable(scene.exact_inputs(bias), y, bias, tie)
    return {
        "hulls": [hull.tolist() for hull in evidence.hulls],
        "gap": None if evidence.gap is None else evidence.gap.tolist(),
        "shared": None if evidence.shared is None else evidence.shared.tolist(),
        "byTheModel": by_the_model,
    }


def best_line(scene: Scene, bias: float | None = None, tie: str = "zero") -> Steps[dict[str, Any]]:
    best = yield from search_for_best_line(scene.exact_inputs(bias), scene.problem.y, bias, tie)
    weights = _weights_of(best.line)
    if bias is None:
        weights = scene.scaling.in_scaled_units(np.array(weights)).tolist()
    return {"mistakes": best.mistakes, "exact": best.exact, "weights": weights}


def mistake_bound(scene: Scene) -> dict[str, Any]:
    found = analysis.mistake_bound(scene.problem.X, scene.problem.y)
    if found is None or not math.isfinite(found.bound):
        return {"bound": None}
    return vars(found) | {"direction": found.direction.tolist()}


def settles(scene: Scene, bias: float | None = None) -> dict[str, Any]:
    return {"settles": analysis.has_finite_optimum(scene.problem.X, scene.problem.y, learn_bias=bias is None)}


def optimum(scene: Scene, activation: str, l2: float = 0.0, bias: float | None = None) -> dict[str, Any]:
    """The loss's lowest point, if it has one."""
    line = MINIMISERS[activation](scene.problem.X, scene.problem.y, l2, bias)
    return {"weights": line and _weights_of(line)}


def race_rates(scene: Scene, rule: dict[str, Any], start: list[float]) -> Steps[dict[str, Any]]:
    """`rule` holds the settings of the rule. The answer has a rate for each optimizer."""
    return rates_for_race(scene, rule_from(rule), np.array(start, float))


def _weights_of(line: analysis.Line) -> list[float]:
    return [*line.weights.tolist(), line.bias]


Answer = dict[str, Any] | Steps[dict[str, Any]]
QUESTIONS: dict[str, Callable[..., Answer]] = {
    "lines": reference_lines,
    "separability": separability,
    "best": best_line,
    "bound": mistake_bound,
    "settles": settles,
    "optimum": optimum,
    "rates": race_rates,
}


def answer(scene: Scene, question: str, **given: Any) -> Answer:
    return QUESTIONS[question](scene, **given)


def _of_study(ask: Callable[..., Any], is_shared: bool = False) -> Request:
    """A request about the optimum under the `rule` on screen, which may differ from that of the start."""

    def answer(experiment: Experiment, rule: dict[str, Any], **given: Any) -> Any:
        return ask(Study(experiment, read_settings(rule)[0]), **given)

    return Request(answer, about="experiment", is_shared=is_shared)


REQUESTS = {
    "analyze": Request(answer, about="scene", is_shared=True),
    "sweep": _of_study(Study.sweep),
    "samples": _of_study(Study.samples, is_shared=True),
    "fold": _of_study(lambda study, fold, folds: {"weights": study.weights_without(fold, folds)}),
    "refit": _of_study(lambda study, rows: {"weights": study.weights_for(np.reshape(rows, (-1, 3)))}),
}
