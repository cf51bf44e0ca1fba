"""`check`: a student's own update, loop or class, run beside the right rule.

Only Python calls this. Nothing from a link, a lesson or a page ever reaches it.
"""

from dataclasses import asdict
from typing import Any

from ..experiment.experiment import Experiment
from ..experiment.settings.parameters import InputError, without
from ..reports import experiment_from
from .checking.calling import silenced
from .checking.diagnosis import diagnose
from .checking.fitting import is_loop
from .checking.loops import StudentLoop
from .checking.result import CheckResult
from .checking.trial import SCALINGS, Course, Trial
from .checking.updates import StudentUpdate

# These say which rule is the right one. Any other setting picks a run.
CONVENTIONS = {"activation", "tie", "notation", "learn_bias", "batch", *SCALINGS}
# The scattered points come first, as they make the better picture. The gates meet ties in both classes.
RUNS_FOR_AN_UPDATE = [
    {"dataset": "diagonal", "epochs": 3},
    {"dataset": "diagonal", "start": "zero", "lr": 0.5, "epochs": 1},
    {"dataset": "and", "start": "zero", "lr": 0.5, "epochs": 10},
    {"dataset": "or", "start": "zero", "lr": 0.25, "epochs": 10},
]
# No line gets the last of these right, so a loop that stops early is found out.
RUNS_FOR_A_LOOP = [
    {"dataset": "diagonal", "lr": 0.125, "epochs": 3},
    {"dataset": "and", "lr": 0.5, "epochs": 8},
    {"dataset": "or", "lr": 0.25, "epochs": 5},
    {"dataset": "noisy-labels", "lr": 0.0625, "epochs": 4},
]


def check(update: Any, *, quiet: bool = False, **settings: Any) -> CheckResult:
    """Compare a student's code with the right rule, and find the first visit at which they differ.

    The code is `update(w, b, x, y, lr)` or `fit(X, y, lr, epochs)`, which return `(w, b)`, or a class with
    `fit(X, y)`. The settings are those of `train`, with `reduction` and `squared_error`.
    The result is shown at once, unless `quiet`.
    """
    if not (callable(update) or is_loop(update)):
        raise InputError("check needs the function itself: write check(update), not check(update(...)).")
    given = {name: value for name, value in settings.items() if value is not None}
    trials = _trials(update, given)
    with silenced():
        result = CheckResult(trials, _hint(update, given, trials[-1]))
    if not quiet:
        result.show()
    return result


def _trials(code: Any, given: dict[str, Any]) -> list[Trial]:
    """Up to the first run that differs."""
    trials, usual = [], RUNS_FOR_A_LOOP if is_loop(code) else RUNS_FOR_AN_UPDATE
    for run in usual if given.keys() <= CONVENTIONS else [{}]:
        experiment = (_loop_experiment if is_loop(code) else _experiment)(without(run | given, SCALINGS))
        trials.append(_student(code, experiment, given).follow(experiment, _course(experiment, given)))
        if trials[-1].mismatch:
            break
    return trials


def _course(experiment: Experiment, given: dict[str, Any]) -> Course:
    course = {name: given.get(name, allowed[0]) for name, allowed in SCALINGS.items()}
    for name, allowed in SCALINGS.items():
        if course[name] not in allowed:
            raise InputError(f"{name} must be {' or '.join(map(repr, allowed))}.")
    kind = experiment.scene.label
    return Course(**without(asdict(experiment.rule), kind.ignored) | course, label_kind=kind)


def _experiment(settings: dict[str, Any], batches: tuple[int | str, ...] = (1,)) -> Experiment:
    experiment, _ = experiment_from({"batch": 1} | settings)
    if (classes := len(experiment.scene.dataset.class_names)) > 2:
        raise InputError(
            f"check follows two classes or a number, and these points have {classes} classes. "
            "For softmax, use check_gradient."
        )
    departures = {name: [getattr(Course, name)] for name in experiment.rule.departures(classes)}
    plain = {"hidden": [0], "batch": batches} | departures
    for name, allowed in plain.items():
        if getattr(experiment.settings, name) not in allowed:
            raise InputError(
                f"check follows one plain neuron, so {name} must be {' or '.join(map(repr, allowed))}."
            )
    return experiment


def _loop_experiment(settings: dict[str, Any]) -> Experiment:
    settings = {"start": "zero", "order": "fixed"} | settings
    experiment = _experiment(settings, (1, "all"))
    if experiment.scene.dataset.predicts_number:
        # Courses teach least squares with all the points in each update.
        experiment = _experiment({"batch": "all"} | settings, (1, "all"))
    if experiment.start.any():
        raise InputError("A loop sets its own starting weights, so start must be 'zero', with no w or b.")
    if experiment.rule.order != "fixed":
        raise InputError("A loop visits the points as they are listed, so order must be 'fixed'.")
    return experiment


def _student(code: Any, experiment: Experiment, given: dict[str, Any]) -> StudentLoop | StudentUpdate:
    features = len(experiment.start) - 1
    if is_loop(code):
        return StudentLoop(code, features, experiment.rule.learn_bias, needs_zero_start="start" in given)
    return StudentUpdate(code, features)


def _hint(code: Any, given: dict[str, Any], trial: Trial) -> str | None:
    if trial.mismatch is None or trial.mismatch.visit is None:
        return trial.mismatch and trial.mismatch.fault
    rule, student = trial.rule, _student(code, trial.experiment, given)
    diagnosis = diagnose(student, rule)
    # Before a hint says that the code is right under other settings, check it under them.
    if diagnosis and diagnosis.changes and not diagnosis.slips:
        if not _trials(code, given | diagnosis.changes)[-1].mismatch:
            return diagnosis.words
        diagnosis = diagnose(student, rule, in_any_course=False)
    if diagnosis is None:
        return student.calling_mistake(rule) or trial.mismatch.fault
    return trial.mismatch.fault or diagnosis.words or None
