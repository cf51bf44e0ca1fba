"""`train` and `analyze` as values: what the commands print, for use from Python too."""

import math
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

import numpy as np

from ..datasets import load_arrays, load_data
from ..models import analysis
from ..models.arithmetic import Floats, tidy
from ..models.frames import UPDATES, WEIGHTS, Chunk
from ..models.neuron import Network
from ..models.pocket import Pocket, Record
from ..models.rules import ACTIVATIONS
from ..models.run import Run
from ..models.scores import baseline_loss, score
from .experiment.endings import ending_in_words, epochs_made
from .experiment.experiment import Experiment
from .experiment.own_points import OwnPoints
from .experiment.parameters import InputError, declared
from .experiment.scene import Scene
from .experiment.settings import OWN, FileChoices, read_settings
from .experiment.units import in_suited_units


def train(**settings: object) -> dict[str, Any]:
    """Run the engine to its end. The result is that of `perceptron-lab train --json`."""
    return training_report(*experiment_from(settings))


def analyze(**settings: object) -> dict[str, Any]:
    """What is true of the training points. The result is that of `perceptron-lab analyze --json`."""
    return analysis_report(*experiment_from(settings))


def experiment_from(raw: Mapping[str, object]) -> tuple[Experiment, list[str]]:
    """The experiment, and sentences on what was chosen for the user. Any bad value raises InputError.

    Beside the settings, `raw` may hold `X` and `y`, or `data` as a path or a DataFrame.
    """
    about_data = {*declared(FileChoices), "X", "y"}
    choices: dict[str, Any] = {
        name: raw[name] for name in raw if name in about_data and raw[name] is not None
    }
    settings, problems = read_settings({name: raw[name] for name in raw if name not in about_data})
    if problems:
        raise InputError(problems[0])
    points, notes = None, []
    if choices.keys() & {"data", "X", "y"}:
        if settings.setdefault("dataset", OWN) != OWN:
            raise InputError(
                f"Give either dataset or {'data' if 'data' in choices else 'X and y'}, not both."
            )
        points, notes = _own_points(choices, settings.get("seed", 0))
    elif choices or settings.get("dataset") == OWN:
        raise InputError(f"{next(iter(choices), 'dataset=own')} needs a file: give its path as data.")
    experiment = in_suited_units(Experiment(settings, points))
    if experiment.problems:
        raise InputError(experiment.problems[0])
    return experiment, notes + experiment.notes


def _own_points(choices: dict[str, Any], seed: int) -> tuple[OwnPoints, list[str]]:
    given = choices.keys() & {"data", "X", "y"}
    if given not in ({"data"}, {"X", "y"}):
        raise InputError("Give both X and y, or else data.")
    if "X" in given and (unused := choices.keys() & {"label", "encoding", "sheet"}):
        raise InputError(f"{min(unused)} goes with data, and not with X and y.")
    reading = (load_data if "data" in given else load_arrays)(**choices, seed=seed)
    return OwnPoints(reading.dataset, from_file=True), list(reading.notes)


def training_report(
    experiment: Experiment, notes: list[str], show_progress: Callable[[str], None] = lambda news: None
) -> dict[str, Any]:
    scene, run, rule = experiment.scene, experiment.new_run(), experiment.rule
    problem, threshold = scene.problem, experiment.settings.threshold
    last, best = _to_the_end(run, show_progress)
    weights = last.frames[-1, WEIGHTS]

    layers = None
    if isinstance(problem.model, Network):
        units, output = problem.model.layers(weights)
        result = {"weights": output[:-1].tolist(), "bias": float(output[-1])}
        hidden = [_in_own_units(scene, unit) for unit in units]
        layers = [
            {
                "activation": "tanh",
                "weights": [unit["weights"] for unit in hidden],
                "biases": [unit["bias"] for unit in hidden],
            },
            {"activation": "sigmoid", "weights": [result["weights"]], "biases": [result["bias"]]},
        ]
    else:
        result = _in_own_units(scene, weights)

    test = None
    if len(scene.test):
        X, y = scene.inputs[scene.test], scene.dataset.y[scene.test]
        test = asdict(score(problem.model, weights, X, y, rule, threshold))
        if rule.activation == "sigmoid":
            z = problem.model.scores(weights, X)
            test["baseline_loss"] = baseline_loss(problem.y, y)
            test["roc_auc"] = analysis.roc_auc(z, y)
            test["average_precision"] = analysis.average_precision(z, y)

    return {
        **result,
        **({"layers": layers} if layers else {}),
        "updates": int(last.frames[-1, UPDATES]),
        "epochs": epochs_made(run, last),
        "status": last.status,
        "ending": ending_in_words(scene, run, last, threshold),
        "train": asdict(score(problem.model, weights, problem.X, problem.y, rule, threshold)),
        "test": test,
        "best": best
        and _in_own_units(scene, np.array(best.weights)) | {"mistakes": best.mistakes, "update": best.frame},
        "settings": {"lr": rule.lr, "batch": rule.batch, "order": rule.order, "epochs": run.epochs},
        **_context(scene, notes),
    }


def _to_the_end(run: Run, show_progress: Callable[[str], None]) -> tuple[Chunk, Record | None]:
    """The last chunk, and the step's best frame. On overlapping classes, its last is a matter of luck."""
    pocket = Pocket(run.problem, run.rule_at, 0.5) if run.rule_at(0).is_step else None
    chunks = run.chunks()
    while True:
        chunk = next(chunks)
        show_progress(
            f"Training: epoch {epochs_made(run, chunk):,} of at most {run.epochs:,}. Ctrl+C stops it."
        )
        if pocket:
            pocket.consider(chunk.frames)
        if chunk.status:
            return chunk, pocket and pocket.best_up_to(pocket.frames_seen)


def analysis_report(experiment: Experiment, notes: list[str]) -> dict[str, Any]:
    scene, problem = experiment.scene, experiment.scene.problem
    rule = experiment.rule
    bias = None if rule.learn_bias or experiment.settings.hidden else float(experiment.start[-1])
    # A fixed bias is in the units of training. A free one spares the scaling, which blurs exact decimals.
    X = scene.built[scene.train] if bias is None else problem.X
    beyond_cut = (
        None if bias is None else bias - ACTIVATIONS[rule.activation].cut(experiment.settings.threshold)
    )
    tie = rule.tie if rule.is_step else "zero"
    best = analysis.fewest_mistakes(X, problem.y, beyond_cut, tie)
    separable = analysis.is_separable(X, problem.y, beyond_cut, tie)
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
        "logistic": optimum and _in_own_units(scene, as_weights(optimum)),
        **_context(scene, notes),
    }


def as_weights(line: analysis.Line) -> Floats:
    return np.append(line.weights, line.bias)


def _in_own_units(scene: Scene, unit: Floats) -> dict[str, Any]:
    own = scene.scaling.in_own_units(unit).tolist() if scene.is_standardized else [tidy(w) for w in unit]
    return {"weights": own[:-1], "bias": own[-1]}


def _context(scene: Scene, notes: list[str]) -> dict[str, Any]:
    return {
        "features": scene.features,
        "standardized": scene.is_standardized,
        "rescaling": scene.formulas,
        "notes": notes,
    }
