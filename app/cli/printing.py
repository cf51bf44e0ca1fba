"""The reports of the command line, as text."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from ...models.arithmetic import written
from ..experiment.experiment import Experiment
from ..experiment.scene import Scene
from ..experiment.wording import worksheet
from ..experiment.wording.notation import OUTPUT

MOST_WEIGHTS_PRINTED = 70


def number(value: float | int | str | None) -> str:
    return written(value) if isinstance(value, float) else "undefined" if value is None else str(value)


def table_of_visits(experiment: Experiment, limit: int) -> Iterator[str]:
    scene = experiment.scene
    rows = list(islice(worksheet.rows(scene, experiment.new_run()), limit + 1))
    names, start = worksheet.column_names(scene), experiment.start.tolist()
    opening = ["start", *[""] * (len(names) - len(start) - 1), *start]
    yield from _aligned([names, opening, *rows[:limit]])
    if len(rows) > limit:
        yield f"These are the first {limit:,} visits. --rows shows more."


def sweep_text(report: dict[str, Any], over: str, scene: Scene) -> Iterator[str]:
    measure = scene.label.error_name
    rows = zip(report["values"], report["train"], report["validation"], strict=True)
    yield from _aligned([[over, f"training {measure}", f"validation {measure}"], *map(list, rows)])
    if None in report["validation"]:
        yield "Where it is undefined, the loss has no lowest point. An L2 penalty gives it one."
    if report["best"] is not None:
        yield f"The best is {over} = {number(report['best'])}."


def training_text(report: dict[str, Any], scene: Scene) -> Iterator[str]:
    yield from report["rescaling"]
    yield report["ending"]
    yield from _weights_text(report, scene)
    for title, scores in (("Training", report["train"]), ("Test", report["test"])):
        if scores:
            yield from _scores_text(title, scores, report["classes"])
    if (best := report["best"]) and best["mistakes"] < _wrong(report["train"]):
        when = f"after update {best['update']:,}" if best["update"] else "at the start"
        line = f": {_line(best, scene)}" if scene.problem.model.size <= MOST_WEIGHTS_PRINTED else "."
        yield f"The best line visited, {when}, has {best['mistakes']} of {report['train']['n']} wrong{line}"
    test = report["test"] or {}
    if test.keys() & {"baseline_loss", "roc_auc"}:
        figures = {"A constant guess's loss": "baseline_loss", "ROC AUC": "roc_auc"}
        figures["average precision"] = "average_precision"
        yield "; ".join(
            f"{title} {'undefined' if test[key] is None else f'{test[key]:.4f}'}"
            for title, key in figures.items()
            if key in test
        )


def analysis_text(report: dict[str, Any], scene: Scene) -> Iterator[str]:
    if report["features"] != ["x1", "x2"]:
        inputs = scene.names.inputs
        listed = f"features: {', '.join(inputs)}" if len(inputs) <= 10 else f"{len(inputs):,} inputs"
        yield f"Each line below is straight in these {listed}."
    if report["fixed_bias"] is not None:
        yield f"Only lines with b = {number(report['fixed_bias'])} count, since the bias is fixed."
    yield "A line separates the classes." if report["separable"] else "No line separates the classes."
    estimate = "" if report["fewest_mistakes_exact"] else " (an estimate: a better line may exist)"
    yield f"Fewest mistakes of any line: {report['fewest_mistakes']} of {report['n']}{estimate}"
    yield from report["rescaling"]
    scaled_as = "rescaled" if report["rescaling"] else "standardized"
    units = f", on the {scaled_as} features" if report["standardized"] else ""
    if report["max_margin"] is not None:
        yield f"Maximum margin{units}: {number(report['max_margin'])}"
    if report["mistake_bound"] is not None:
        yield f"Mistake bound (R/γ)²{units}: {number(report['mistake_bound'])}"
    if report["logistic"]:
        yield f"Logistic optimum: {_line(report['logistic'], scene)}"
    else:
        yield "Logistic optimum: none, because the loss keeps falling as the weights grow."


def _wrong(scores: dict[str, Any]) -> int:
    return scores["n"] - sum(row[place] for place, row in enumerate(scores["confusion"]))


def _scores_text(title: str, scores: dict[str, Any], classes: list[str]) -> Iterator[str]:
    if not classes:
        r2 = "undefined" if scores["r2"] is None else f"{scores['r2']:.4f}"
        yield f"{title} points: {scores['n']}, RMSE {scores['rmse']:.5g}, R² {r2}"
        return
    summary = f"{title} points: {_wrong(scores)} of {scores['n']} wrong, loss {scores['loss']:.4f}"
    if len(classes) == 2:
        (tn, fp), (fn, tp) = scores["confusion"]
        yield f"{summary}; TN {tn}, FP {fp}, FN {fn}, TP {tp}"
        return
    yield summary
    rows = ([name, *row] for name, row in zip(classes, scores["confusion"], strict=True))
    yield from _aligned([["true \\ predicted", *classes], *rows])


def _weights_text(report: dict[str, Any], scene: Scene) -> Iterator[str]:
    model = scene.problem.model
    if model.size > MOST_WEIGHTS_PRINTED:
        yield f"The model has {model.size:,} weights. --json prints them."
        return
    output = {"weights": np.atleast_2d(report["weights"]), "biases": np.atleast_1d(report["bias"])}
    for depth, layer in enumerate(report.get("layers", [output])):
        units = " in the data's own units" if report["standardized"] and depth == 0 else ""
        names = scene.names.layers[depth]["units"]
        for name, weights, bias in zip(names, layer["weights"], layer["biases"], strict=True):
            title = "Weights" if names == [OUTPUT] else f"Weights of {name}"
            yield f"{title}{units}: {_line({'weights': weights, 'bias': bias}, scene, depth)}"


def _line(unit: dict[str, Any], scene: Scene, depth: int = 0) -> str:
    columns = scene.dataset.input_names if depth == 0 else ()
    symbols = [*(f"w({name})" for name in columns), *scene.names.layers[depth]["symbols"][len(columns) :]]
    pairs = zip(symbols, [*unit["weights"], unit["bias"]], strict=True)
    values = ((symbol, written(float(value), scene.digits_lost)) for symbol, value in pairs)
    return ", ".join(
        f"{symbol} ≈ {text[1:]}" if text[0] == "≈" else f"{symbol} = {text}" for symbol, text in values
    )


def _aligned(rows: list[list[Any]]) -> list[str]:
    return worksheet.aligned([list(map(number, row)) for row in rows])
