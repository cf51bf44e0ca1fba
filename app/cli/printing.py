"""The reports of the command line, as text."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...models.arithmetic import written
from ...models.features import FEATURES
from ..experiment import worksheet
from ..experiment.experiment import Experiment


def number(value: float | int | str | None) -> str:
    return written(value) if isinstance(value, float) else "undefined" if value is None else str(value)


def table_of_visits(experiment: Experiment, limit: int) -> Iterator[str]:
    scene = experiment.scene
    rows = list(islice(worksheet.rows(scene, experiment.new_run()), limit + 1))
    names, start = worksheet.column_names(scene), experiment.start.tolist()
    opening = ["start", *[""] * (len(names) - len(start) - 1), *start]
    cells = [[number(value) for value in row] for row in [names, opening, *rows[:limit]]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "  ".join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))
    if len(rows) > limit:
        yield f"These are the first {limit:,} visits. --rows shows more."


def training_text(report: dict[str, Any], digits_lost: int) -> Iterator[str]:
    yield from report["rescaling"]
    yield report["ending"]
    if "layers" in report:
        for place, unit in enumerate(_units(report["layers"][0]), 1):
            yield f"Hidden unit {place}: {_line(unit, report['features'], digits_lost)}"
    units = " in the data's own units" if report["standardized"] and "layers" not in report else ""
    yield f"Weights{units}: {_line(report, None if 'layers' in report else report['features'], digits_lost)}"
    for title, scores in (("Training", report["train"]), ("Test", report["test"])):
        if scores:
            (tn, fp), (fn, tp) = scores["confusion"]
            yield (
                f"{title} points: {_wrong(scores)} of {scores['n']} wrong, loss {scores['loss']:.4f}; "
                f"TN {tn}, FP {fp}, FN {fn}, TP {tp}"
            )
    if (best := report["best"]) and best["mistakes"] < _wrong(report["train"]):
        when = f"after update {best['update']:,}" if best["update"] else "at the start"
        yield (
            f"The best line visited, {when}, has {best['mistakes']} of {report['train']['n']} wrong: "
            f"{_line(best, report['features'], digits_lost)}"
        )
    if "roc_auc" in (test := report["test"] or {}):
        figures = {"A constant guess's loss": "baseline_loss", "ROC AUC": "roc_auc"}
        figures["average precision"] = "average_precision"
        yield "; ".join(
            f"{title} {'undefined' if test[key] is None else f'{test[key]:.4f}'}"
            for title, key in figures.items()
        )


def analysis_text(report: dict[str, Any], digits_lost: int) -> Iterator[str]:
    if report["features"] != ["x1", "x2"]:
        symbols = ", ".join(FEATURES[name].symbol for name in report["features"])
        yield f"Each line below is straight in these features: {symbols}."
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
        yield f"Logistic optimum: {_line(report['logistic'], report['features'], digits_lost)}"
    else:
        yield "Logistic optimum: none, because the loss keeps falling as the weights grow."


def _wrong(scores: dict[str, Any]) -> int:
    (_, false_positives), (false_negatives, _) = scores["confusion"]
    return false_positives + false_negatives


def _units(layer: dict[str, Any]) -> list[dict[str, Any]]:
    return [{"weights": w, "bias": b} for w, b in zip(layer["weights"], layer["biases"], strict=True)]


def _line(unit: dict[str, Any], features: list[str] | None, digits_lost: int) -> str:
    """Without `features`, the unit is a network's output."""
    symbols = (
        [FEATURES[name].weight_symbol for name in features] if features else [f"v{i}" for i in "₁₂₃₄₅₆₇₈"]
    )
    pairs = [*zip(symbols, unit["weights"], strict=False), ("b", unit["bias"])]
    return ", ".join(
        f"{symbol} = {written(value, digits_lost)}".replace("= ≈", "≈ ") for symbol, value in pairs
    )
