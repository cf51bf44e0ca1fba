"""The numbers that a card may quote, each worked out from the run at one moment."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...models import analysis
from ...models.analysis.steps import finished
from ...models.arithmetic import tidy
from ...models.engine.frames import UPDATES
from ...models.heads import softmax
from ...models.scores import Fit, Scores, baseline_loss
from ..experiment.complexity import Study
from .snapshot import MarkedPoint, Snapshot

# What a card says in place of a number that its scene does not have.
NO_LINE = "none (no line separates these points)"
NO_WEIGHT = "none (the model has no such weight)"
NO_MARGIN = "none (the model draws no single line)"


Quantity = Callable[[Snapshot], Any]


def _percent(scores: Scores) -> int:
    """As on the page: never 100 or 0 unless it is."""
    rounded = int(100 * scores.accuracy + 0.5)
    return min(99, max(1, rounded)) if 0 < scores.accuracy < 1 else rounded


def _max_margin(at: Snapshot) -> float | str:
    widest = analysis.max_margin(at.problem.X, at.problem.y, at.experiment.fixed_bias(at.weights))
    return widest.margin if widest else NO_LINE


def _bound(at: Snapshot) -> float | str:
    found = analysis.mistake_bound(at.problem.X, at.problem.y)
    return found.bound if found else NO_LINE


def _fewest_mistakes(at: Snapshot) -> int:
    arguments = at.scene.solver_arguments(
        at.experiment.rule, at.experiment.fixed_bias(at.weights), at.threshold
    )
    return analysis.fewest_mistakes(*arguments).mistakes


def _weight(setting: str, in_own_units: bool = False) -> Quantity:
    return lambda at: NO_WEIGHT if (weight := at.weight_of(setting, in_own_units)) is None else weight


def _r2(fit: Fit) -> float | str:
    return "none (the numbers are all equal)" if fit.r2 is None else fit.r2


def _baseline_loss(at: Snapshot) -> float | str:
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


FOR_ANY_LABEL: dict[str, Quantity] = {
    "status": lambda at: at.status,
    "updates": lambda at: int(at.frame[UPDATES]),
    "epochs": lambda at: -(-at.moment["visit"] // max(1, len(at.problem.y))),
    "n": lambda at: len(at.problem.y),
    "loss": lambda at: at.train.loss,
    **{name: _weight(name) for name in ("w1", "w2", "w_x1x2", "w_noise")},
    **{f"own_{name}": _weight(name, in_own_units=True) for name in ("w1", "w2", "b")},
    "largest_weight": lambda at: float(abs(at.weights[~at.problem.model.is_bias]).max()),
    "best": lambda at: _best_of_sweep(at, "values"),
    "best_error": lambda at: _best_of_sweep(at, "validation"),
    "bias2": lambda at: Study(at.experiment, {}).samples()["bias2"],
    "variance": lambda at: Study(at.experiment, {}).samples()["variance"],
    "norm": lambda at: at.norm,
    "margin": lambda at: NO_MARGIN if at.margin is None else at.margin,
    "test_n": lambda at: len(at.scene.test),
    "test_loss": lambda at: at.test.loss,
    "low_rate_loss": lambda at: at.twin_loss({"lr": at.view("lr_low") or at.experiment.rule.lr / 10}),
    "high_rate_loss": lambda at: at.twin_loss({"lr": at.view("lr_high") or at.experiment.rule.lr * 10}),
    "other_batch_loss": lambda at: at.twin_loss({"batch": "all" if at.experiment.rule.batch == 1 else 1}),
    "costliest": _costliest,
    "mark_x1": lambda at: float(at.scene.dataset.X[at.marked_row, 0]),
    "mark_x2": lambda at: float(at.scene.dataset.X[at.marked_row, 1]),
}
FOR_CLASSES: dict[str, Quantity] = {
    "wrong": lambda at: at.train.wrong,
    "percent": lambda at: _percent(at.train),
    "fixed": lambda at: at.changed(to_right=True),
    "broken": lambda at: at.changed(to_right=False),
    "test_wrong": lambda at: at.test.wrong,
    "test_percent": lambda at: _percent(at.test),
    "baseline_loss": _baseline_loss,
    "most_missed": _most_missed,
    "mark_class": lambda at: at.scene.dataset.class_names[at.scene.dataset.y[at.marked_row]],
    "mark_said": _mark_said,
}
FOR_ONE_OUTPUT: dict[str, Quantity] = {
    "b": lambda at: float(at.weights[-1]),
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
FOR_TWO_CLASSES: dict[str, Quantity] = {
    "max_margin": _max_margin,
    "bound": _bound,
    "fewest_mistakes": _fewest_mistakes,
    "false_positives": lambda at: at.judged.confusion[0][1],
    "false_negatives": lambda at: at.judged.confusion[1][0],
}
FOR_MANY_CLASSES: dict[str, Quantity] = {
    "mark_percent": lambda at: _mark_percents(at)[at.scene.dataset.y[at.marked_row]],
    "mark_least_percent": lambda at: min(_mark_percents(at)),
}
FOR_A_NUMBER: dict[str, Quantity] = {
    "rmse": lambda at: at.train.rmse,
    "r2": lambda at: _r2(at.train),
    "test_rmse": lambda at: at.test.rmse,
    "test_r2": lambda at: _r2(at.test),
    "baseline_rmse": lambda at: at.fit_of_the_mean(at.judged_rows).rmse,
    "baseline_loss": lambda at: at.fit_of_the_mean(at.scene.test).loss,
}
BY_LABEL = {
    "two-classes": FOR_ANY_LABEL | FOR_ONE_OUTPUT | FOR_CLASSES | FOR_TWO_CLASSES,
    "many-classes": FOR_ANY_LABEL | FOR_CLASSES | FOR_MANY_CLASSES,
    "number": FOR_ANY_LABEL | FOR_ONE_OUTPUT | FOR_A_NUMBER,
}
QUANTITIES = {name for table in BY_LABEL.values() for name in table}


def value_of(name: str, at: Snapshot) -> Any:
    quantity = BY_LABEL[at.scene.label.name].get(name)
    return quantity(at) if quantity else f"none (the model predicts {at.scene.label.in_words})"


def in_words(value: Any, digits: int = 3) -> str:
    if isinstance(value, str):
        return value
    rounded = round(value) if abs(value) >= 10 ** (digits - 1) else float(f"{value:.{digits}g}") + 0.0
    return f"{rounded:,}".removesuffix(".0").replace("-", "−") if tidy(value) else "0"
