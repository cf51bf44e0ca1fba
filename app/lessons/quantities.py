"""The numbers that a card may quote, each worked out from the run at one moment."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...models import analysis
from ...models.analysis.steps import finished
from ...models.arithmetic import tidy
from ...models.engine.frames import UPDATES
from ...models.heads import softmax
from ...models.network import Network
from ...models.scores import Fit, Scores, baseline_loss
from ..experiment.complexity import Study
from .marked_point import MarkedPoint
from .snapshot import Snapshot

# What a card says in place of a number that its scene does not have.
NO_LINE = "none (no line separates these points)"
NO_WEIGHT = "none (the model has no such weight)"
NO_MARGIN = "none (the model draws no single line)"


Quantity = Callable[[Snapshot], Any]


def _only_if(holds: Callable[[Network], bool], reason: str) -> Callable[[Quantity], Quantity]:
    return lambda quantity: lambda at: quantity(at) if holds(at.problem.model) else f"none ({reason})"


_of_classes = _only_if(lambda model: model.classes > 0, "the model predicts a number")
_of_two_classes = _only_if(lambda model: model.classes == 2, "it takes two classes")
_of_several_classes = _only_if(lambda model: model.classes > 2, "it takes three classes or more")
_of_a_number = _only_if(lambda model: model.predicts_number, "the model predicts a class")


def _percent(scores: Scores) -> int:
    """As on the page: never 100 or 0 unless it is."""
    rounded = int(100 * scores.accuracy + 0.5)
    return min(99, max(1, rounded)) if 0 < scores.accuracy < 1 else rounded


def _fixed_bias(at: Snapshot) -> float | None:
    """One neuron's bias, if it may not move. The best line is then sought at that bias, as on the page."""
    is_fixed = not at.experiment.rule.learn_bias and not at.experiment.settings.hidden
    return float(at.weights[-1]) if is_fixed else None


def _max_margin(at: Snapshot) -> float | str:
    widest = analysis.max_margin(at.problem.X, at.problem.y, _fixed_bias(at))
    return widest.margin if widest else NO_LINE


def _bound(at: Snapshot) -> float | str:
    found = analysis.mistake_bound(at.problem.X, at.problem.y)
    return found.bound if found else NO_LINE


def _fewest_mistakes(at: Snapshot) -> int:
    arguments = at.scene.solver_arguments(at.experiment.rule, _fixed_bias(at), at.threshold)
    return analysis.fewest_mistakes(*arguments).mistakes


def _weight(setting: str, in_own_units: bool = False) -> Quantity:
    return lambda at: NO_WEIGHT if (weight := at.weight_of(setting, in_own_units)) is None else weight


def _r2(fit: Fit) -> float | str:
    return "none (the numbers are all equal)" if fit.r2 is None else fit.r2


def _baseline_loss(at: Snapshot) -> float | str:
    if at.problem.model.predicts_number:
        return at.fit_of_the_mean(at.scene.test).loss
    loss = at.test and baseline_loss(at.problem.y, at.scene.dataset.y[at.scene.test])
    return "none (a test point's class has no training point)" if loss is None else loss


def _costliest(at: Snapshot) -> int | str:
    if not len(at.scene.train):
        return "none (there are no points)"
    return int(at.scene.train[at.losses(at.weights).argmax()]) + 1


def _most_missed(at: Snapshot) -> str:
    counts = np.array(at.judged.confusion)
    missed = counts.sum(axis=1) - counts.diagonal()
    return at.scene.dataset.class_names[missed.argmax()] if missed.any() else "none (no point is wrong)"


def _mark_said(at: Snapshot) -> str:
    return at.scene.dataset.class_names[at.verdicts(at.weights)[list(at.scene.train).index(at.marked_row)]]


def _mark_percents(at: Snapshot) -> list[int]:
    """Softmax's chance of each class."""
    scores = at.problem.model.scores(at.weights, at.scene.inputs[[at.marked_row]])
    return [int(100 * chance + 0.5) for chance in softmax(scores)[0]]


def _best_of_sweep(at: Snapshot, column: str) -> float | str:
    swept = finished(Study(at.experiment, {}).sweep(at.view("sweep") or "degree", at.view("folds") or 0))
    if swept["best"] is None:
        return "none (the loss has no lowest point)"
    return swept[column][swept["values"].index(swept["best"])]


QUANTITIES: dict[str, Quantity] = {
    "status": lambda at: at.status,
    "updates": lambda at: int(at.frame[UPDATES]),
    "epochs": lambda at: -(-at.moment["visit"] // max(1, len(at.problem.y))),
    "n": lambda at: len(at.problem.y),
    "wrong": _of_classes(lambda at: at.train.wrong),
    "percent": _of_classes(lambda at: _percent(at.train)),
    "loss": lambda at: at.train.loss,
    "rmse": _of_a_number(lambda at: at.train.rmse),
    "r2": _of_a_number(lambda at: _r2(at.train)),
    "fixed": _of_classes(lambda at: at.changed(to_right=True)),
    "broken": _of_classes(lambda at: at.changed(to_right=False)),
    "w1": _weight("w1"),
    "w2": _weight("w2"),
    "w_x1x2": _weight("w_x1x2"),
    "w_noise": _weight("w_noise"),
    "b": lambda at: NO_WEIGHT if at.problem.model.classes > 2 else float(at.weights[-1]),
    "own_w1": _weight("w1", in_own_units=True),
    "own_w2": _weight("w2", in_own_units=True),
    "own_b": _weight("b", in_own_units=True),
    "largest_weight": lambda at: float(abs(at.weights[~at.problem.model.is_bias]).max()),
    "best": lambda at: _best_of_sweep(at, "values"),
    "best_error": lambda at: _best_of_sweep(at, "validation"),
    "bias2": lambda at: Study(at.experiment, {}).samples()["bias2"],
    "variance": lambda at: Study(at.experiment, {}).samples()["variance"],
    "norm": lambda at: at.norm,
    "margin": lambda at: NO_MARGIN if at.margin is None else at.margin,
    "max_margin": _of_two_classes(_max_margin),
    "bound": _of_two_classes(_bound),
    "fewest_mistakes": _of_two_classes(_fewest_mistakes),
    "test_n": lambda at: len(at.scene.test),
    "test_wrong": _of_classes(lambda at: at.test.wrong),
    "test_percent": _of_classes(lambda at: _percent(at.test)),
    "test_loss": lambda at: at.test.loss,
    "test_rmse": _of_a_number(lambda at: at.test.rmse),
    "test_r2": _of_a_number(lambda at: _r2(at.test)),
    "baseline_rmse": _of_a_number(lambda at: at.fit_of_the_mean(at.judged_rows).rmse),
    "baseline_loss": _baseline_loss,
    "false_positives": _of_two_classes(lambda at: at.judged.confusion[0][1]),
    "false_negatives": _of_two_classes(lambda at: at.judged.confusion[1][0]),
    "most_missed": _of_classes(_most_missed),
    "low_rate_loss": lambda at: at.twin_loss({"lr": at.view("lr_low") or at.experiment.rule.lr / 10}),
    "high_rate_loss": lambda at: at.twin_loss({"lr": at.view("lr_high") or at.experiment.rule.lr * 10}),
    "other_batch_loss": lambda at: at.twin_loss({"batch": "all" if at.experiment.rule.batch == 1 else 1}),
    "costliest": _costliest,
    "mark_x1": lambda at: float(at.scene.dataset.X[at.marked_row, 0]),
    "mark_x2": lambda at: float(at.scene.dataset.X[at.marked_row, 1]),
    "mark_class": _of_classes(lambda at: at.scene.dataset.class_names[at.scene.dataset.y[at.marked_row]]),
    "mark_said": _of_classes(_mark_said),
    "mark_percent": _of_several_classes(lambda at: _mark_percents(at)[at.scene.dataset.y[at.marked_row]]),
    "mark_least_percent": _of_several_classes(lambda at: min(_mark_percents(at))),
    "mark_z": lambda at: MarkedPoint(at).z,
    "mark_output": lambda at: MarkedPoint(at).output,
    "mark_error": lambda at: MarkedPoint(at).error,
    "mark_loss": lambda at: MarkedPoint(at).loss,
    "mark_next_loss": lambda at: MarkedPoint(at).next_loss,
    "mark_slope": lambda at: MarkedPoint(at).slope,
    "mark_h1": lambda at: MarkedPoint(at).hidden_output(1),
    "mark_h2": lambda at: MarkedPoint(at).hidden_output(2),
    "most_blamed": lambda at: MarkedPoint(at).most_blamed,
}


def in_words(value: Any, digits: int = 3) -> str:
    if isinstance(value, str):
        return value
    rounded = round(value) if abs(value) >= 10 ** (digits - 1) else float(f"{value:.{digits}g}") + 0.0
    return f"{rounded:,}".removesuffix(".0").replace("-", "−") if tidy(value) else "0"
