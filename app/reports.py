"""`train`, `analyze` and `sweep` as values: what the commands print, for use from Python too."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from ..datasets import load_arrays, load_data
from ..models import analysis
from ..models.analysis.steps import finished
from ..models.arithmetic import Floats, tidy
from ..models.engine.frames import UPDATES, WEIGHTS, Chunk
from ..models.engine.pocket import Pocket, Record
from ..models.engine.run import Run
from ..models.engine.threads import one_thread
from ..models.labels import Number
from ..models.losses import LOSSES
from ..models.optimizers import OPTIMIZERS
from ..models.rules import Rule
from ..models.scores import baseline_loss
from .experiment.complexity import Study
from .experiment.document.document import VERSION, read_document
from .experiment.document.own_points import OwnPoints
from .experiment.experiment import Experiment
from .experiment.scene import Scene
from .experiment.settings.parameters import InputError, declared, read_value, without
from .experiment.settings.settings import OWN, FileChoices, Settings, read_settings
from .experiment.settings.view import View
from .experiment.wording.endings import ending_in_words, epochs_made


def train(**settings: object) -> dict[str, Any]:
    """Run the engine to its end. The result is that of `perceptron-lab train --json`."""
    return training_report(*experiment_from(settings))


def analyze(**settings: object) -> dict[str, Any]:
    """What is true of the training points. The result is that of `perceptron-lab analyze --json`."""
    return analysis_report(*experiment_from(settings))


def sweep(
    over: str = "degree", values: Iterable[object] | None = None, folds: int | None = None, **settings: object
) -> dict[str, Any]:
    """The optimum's errors as `over` takes each value. The result is that of the command's `--json`."""
    return sweep_report(experiment_from(settings)[0], over, values, folds)


@one_thread()
def sweep_report(
    experiment: Experiment,
    over: str,
    values: Iterable[object] | None,
    folds: object,
    show_progress: Callable[[str], None] = lambda news: None,
) -> dict[str, Any]:
    if over not in View.param.sweep.objects:
        raise InputError(f"over must be one of {', '.join(View.param.sweep.objects)}, not {over!r}.")
    listed = values.split(",") if isinstance(values, str) else values
    given = None if listed is None else list(listed) if isinstance(listed, Iterable) else [listed]
    if given == []:
        raise InputError("values must hold at least one value.")
    steps = Study(experiment, {}).sweep(over, read_value(View.param.folds, folds or 0), given)
    return finished(steps, lambda share: show_progress(f"Sweeping: {share:.0%}. Ctrl+C stops it."))


def experiment_from(raw: Mapping[str, object]) -> tuple[Experiment, list[str]]:
    """The experiment, and sentences on what was chosen for the user. Any bad value raises InputError.

    Beside the settings, `raw` may hold `X` and `y`, or `data` as a path or a DataFrame.
    """
    about_data = {*declared(FileChoices), "X", "y"}
    choices: dict[str, Any] = {
        name: raw[name] for name in raw if name in about_data and raw[name] is not None
    }
    settings, problems = read_settings(without(raw, about_data))
    if problems:
        raise problems[0]
    points, notes = None, []
    if choices.keys() & {"data", "X", "y"}:
        if settings.setdefault("dataset", OWN) != OWN:
            raise InputError(
                f"Give either dataset or {'data' if 'data' in choices else 'X and y'}, not both."
            )
        points, notes = _own_points(choices, settings)
    elif choices or settings.get("dataset") == OWN:
        raise InputError(f"{next(iter(choices), 'dataset=own')} needs a file: give its path as data.")
    document = read_document(
        {"version": VERSION, "settings": settings, "book": raw.get("book"), "recommend": True}, points
    )
    if document.problems:
        raise document.problems[0]
    if reason := document.experiment.no_optimum:
        raise InputError(f"start cannot be optimum, since {reason}.")
    return document.experiment, notes + document.notes + _without_effect(document.experiment)


def _without_effect(experiment: Experiment) -> list[str]:
    """Notes on settings that were given but do not apply. The page hides those, and a command cannot."""
    scene, rule, chosen = experiment.scene, experiment.rule, experiment.chosen
    classes, reasons = scene.label.classes, dict.fromkeys(scene.label.ignored, "it is for two classes")
    loss = LOSSES[rule.loss]
    # A number's own loss is the squared one.
    if rule.head(classes) is not loss.head and (classes or rule.loss != "squared"):
        output = f"the {loss.activation} on two classes"
        reasons["loss"] = f"it is for {'a number' if loss.label == Number.name else output}"
    if rule.is_step:
        reasons |= dict.fromkeys(("optimizer", "tolerance"), "the step always takes the plain rule")
    if rule.descent is not OPTIMIZERS["momentum"]:
        reasons["momentum"] = "the optimizer is not momentum"
    if not scene.features:
        reasons["features"] = f"the model reads these points' {scene.unscaled.shape[1]:,} inputs"
    if not scene.is_polynomial:
        reasons["degree"] = reasons.get("features", "neither x1 nor x2 is among the features")
    if not scene.problem.model.hidden:
        reasons["hidden_activation"] = "there is no hidden layer"
    return [
        f"{name} has no effect here, since {reason}."
        for name, reason in reasons.items()
        if chosen.get(name, getattr(Settings, name)) != getattr(Settings, name)
    ]


def _own_points(choices: dict[str, Any], settings: dict[str, Any]) -> tuple[OwnPoints, list[str]]:
    given = choices.keys() & {"data", "X", "y"}
    if given not in ({"data"}, {"X", "y"}):
        raise InputError("Give both X and y, or else data.")
    if "X" in given and (unused := choices.keys() & {"label", "encoding", "sheet"}):
        raise InputError(f"{min(unused)} goes with data, and not with X and y.")
    if settings.get("predict", "auto") != "auto":
        choices["predict"] = settings["predict"]
    reading = (load_data if "data" in given else load_arrays)(**choices, seed=settings.get("seed", 0))
    return OwnPoints.of_file(reading.dataset), list(reading.notes)


def training_report(
    experiment: Experiment, notes: list[str], show_progress: Callable[[str], None] = lambda news: None
) -> dict[str, Any]:
    scene, run, rule = experiment.scene, experiment.new_run(), experiment.rule
    threshold = experiment.settings.threshold
    last, best = _to_the_end(run, show_progress)
    weights = last.frames[-1, WEIGHTS]

    layers = _layers(scene, weights, rule)
    output = 0 if scene.label.outputs == 1 else slice(None)
    return {
        "weights": layers[-1]["weights"][output],
        "bias": layers[-1]["biases"][output],
        **({"layers": layers} if scene.problem.model.hidden else {}),
        "classes": list(scene.dataset.class_names),
        "updates": int(last.frames[-1, UPDATES]),
        "epochs": epochs_made(run, last),
        "status": last.status,
        "ending": ending_in_words(scene, run, last, threshold),
        **scores_report(scene, weights, rule, threshold),
        "best": best
        and _in_own_units(scene, np.array(best.weights)) | {"mistakes": best.mistakes, "update": best.frame},
        "settings": _settings_used(run),
        **_context(scene, notes),
    }


def _settings_used(run: Run) -> dict[str, Any]:
    """The settings that the lab may have chosen. The last three are left out at their defaults."""
    rule = run.rule_at(0)
    others = {name: getattr(rule, name) for name in ("optimizer", "momentum", "tolerance")}
    usual = {"lr": rule.lr, "batch": rule.batch, "order": rule.order, "epochs": run.epochs}
    return usual | {name: value for name, value in others.items() if value != getattr(Rule, name)}


def scores_report(scene: Scene, weights: Floats, rule: Rule, threshold: float) -> dict[str, Any]:
    """For the training points and the test points. None where there are none."""
    model = scene.problem.model
    train, test = (
        asdict(scene.scores(weights, rows, rule, threshold)) if len(rows) else None
        for rows in (scene.train, scene.test)
    )
    if test and rule.activation == "sigmoid":
        y = scene.dataset.y[scene.test]
        if rule.head(model.classes).is_plain:
            test["baseline_loss"] = baseline_loss(scene.problem.y, y)
        if model.sizes[-1] == 1:
            z = model.scores(weights, scene.inputs[scene.test])
            test |= {"roc_auc": analysis.roc_auc(z, y), "average_precision": analysis.average_precision(z, y)}
    return {"train": train, "test": test}


def _layers(scene: Scene, weights: Floats, rule: Rule) -> list[dict[str, Any]]:
    """Each layer's weights, for inputs and a predicted number in the data's own units."""
    model = scene.problem.model
    layers = model.layers(
        np.array([tidy(weight) for weight in weights]) if not scene.is_standardized else weights.copy()
    )
    layers[0] = scene.scaling.in_own_units(layers[0])
    layers[-1] *= scene.target_scaling.scale
    layers[-1][:, -1] += scene.target_scaling.mean
    activations = [*(model.hidden_activation for _ in layers[:-1]), rule.activation]
    return [
        {"activation": activation, "weights": layer[:, :-1].tolist(), "biases": layer[:, -1].tolist()}
        for activation, layer in zip(activations, layers, strict=True)
    ]


def _to_the_end(run: Run, show_progress: Callable[[str], None]) -> tuple[Chunk, Record | None]:
    """The last chunk, and the step's best frame. On overlapping classes, its last frame is arbitrary."""
    has_pocket = run.rule_at(0).is_step and run.problem.model.is_neuron
    pocket = Pocket(run.problem, run.rule_at, 0.5) if has_pocket else None
    for chunk in run.chunks():
        epoch = epochs_made(run, chunk)
        show_progress(f"Training: epoch {epoch:,} of at most {run.epochs:,}. Ctrl+C stops it.")
        if pocket:
            pocket.consider(chunk.frames)
    return chunk, pocket and pocket.best_up_to(pocket.frames_seen)  # pyright: ignore (a run has a chunk)


def analysis_report(experiment: Experiment, notes: list[str]) -> dict[str, Any]:
    scene, problem = experiment.scene, experiment.scene.problem
    if scene.label.classes != 2:
        picks = {OWN: " Pick two with positive and negative.", "digits": " Pick two with digits."}
        advice = picks.get(experiment.settings.dataset, "") if scene.label.classes else " train can fit it."
        raise InputError(f"analyze needs two classes, and this label is {scene.label.in_words}.{advice}")
    rule = experiment.rule
    if set(rule.departures()) - {"l2", "optimizer"}:
        notes = [*notes, "The logistic optimum is that of cross-entropy, with no L1 penalty."]
    bias = experiment.fixed_bias(experiment.start)
    X, y, beyond_cut, tie = scene.solver_arguments(rule, bias, experiment.settings.threshold)
    best = analysis.fewest_mistakes(X, y, beyond_cut, tie)
    separable = analysis.is_separable(X, y, beyond_cut, tie)
    widest = analysis.max_margin(problem.X, problem.y, beyond_cut) if separable else None
    bound = analysis.mistake_bound(problem.X, problem.y, bias) if separable else None
    optimum = analysis.logistic_optimum(problem.X, problem.y, rule.l2, bias)
    return {
        "n": len(problem.y),
        "separable": separable,
        "fewest_mistakes": best.mistakes,
        "fewest_mistakes_exact": best.exact,
        "max_margin": widest and tidy(widest.margin),
        "mistake_bound": float(f"{bound.bound:.10g}") if bound and math.isfinite(bound.bound) else None,
        "fixed_bias": bias,
        "logistic": optimum and _in_own_units(scene, np.append(optimum.weights, optimum.bias)),
        **_context(scene, notes),
    }


def _in_own_units(scene: Scene, unit: Floats) -> dict[str, Any]:
    own = scene.scaling.in_own_units(unit).tolist() if scene.is_standardized else [tidy(w) for w in unit]
    return {"weights": own[:-1], "bias": own[-1]}


def _context(scene: Scene, notes: list[str]) -> dict[str, Any]:
    return {
        "features": scene.features or scene.names.inputs,
        "standardized": scene.is_standardized,
        "rescaling": scene.formulas,
        "notes": notes,
    }
