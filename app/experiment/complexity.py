"""How complex should the model be? Sweeps of one setting, and fits to other samples, all at the optimum."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ...datasets import DATASETS
from ...datasets.generators import PLACES
from ...models.analysis.optimum import Fitted, Solver, why_unsolved
from ...models.arithmetic import Floats
from ...models.features import build_features, max_degree
from .experiment import Experiment
from .scene import Scene
from .settings.parameters import InputError, read_value
from .settings.settings import Settings, rule_from

PENALTIES_SWEPT = [float(f"1e{power}") for power in range(-8, 2)]
SIZES_SWEPT = 12
SAMPLES, SAMPLE_STREAM = 20, 5


class Study:
    """Fits an experiment's model exactly. For two classes, the sigmoid is fitted in place of the step.

    `changes` are checked settings, such as those of a rule that was changed during the run.
    """

    def __init__(self, experiment: Experiment, changes: Mapping[str, Any]) -> None:
        self._experiment, self._changes = experiment, changes
        self.settings = settings = Settings(**experiment.settings.as_dict() | dict(changes))
        known, points = experiment.scene, experiment.points
        self.scene = scene = known if known.fits(settings, points) else Scene(settings, points, known.dataset)
        rule, model = rule_from(settings.as_dict()), scene.problem.model
        rule = replace(rule, activation="sigmoid") if rule.is_step else rule
        if reason := why_unsolved(rule, model):
            raise InputError(f"This needs the exact optimum, and there is none to take, since {reason}.")
        # Each fit is standardized by its own points, so that those left out stay unseen.
        standardizes = scene.scaled_as == "standardized"
        self._solver = Solver(rule, None if rule.learn_bias else settings.b or 0.0, standardizes)
        self._X, self._y = scene.unscaled if standardizes else scene.inputs, scene.dataset.y

    def usual_values(self, over: str, folds: int) -> list[Any]:
        if over == "degree":
            return list(range(1, max_degree(self.scene.features) + 1))
        if over == "l2":
            return PENALTIES_SWEPT
        most = max(1, len(self._with(train_size=None).scene.train))
        least = min(most, max(2, folds, most / SIZES_SWEPT))
        return sorted({round(size) for size in np.linspace(least, most, SIZES_SWEPT)})

    def sweep(
        self, over: str, folds: int, values: Sequence[object] | None = None
    ) -> Generator[float, None, dict[str, Any]]:
        """It yields the share that is done. An error is None where the loss has no lowest point."""
        self._check(over, folds)
        given = self.usual_values(over, folds) if values is None else values
        swept = [read_value(Settings.param[over], value) for value in given]
        # The highest goes first, so that one that is too high is refused at once.
        most = len(self._with(**{over: max(swept)}).scene.train)
        if over == "train_size" and max(swept) > most:
            raise InputError(f"train_size can be at most {most:,} for these points, not {max(swept):,}.")
        if folds > most:
            raise InputError(f"There cannot be {folds:,} folds, since there are {most:,} training points.")
        train, validation = [], []
        for done, value in enumerate(swept):
            study = self._with(**{over: value})
            rows, test = study.scene.train, study.scene.test
            whole = study._fit(rows)
            train.append(study._error([(whole, rows)]))
            fits = [] if folds > 1 else [(whole, test)]
            for fold in range(min(folds, len(rows)) if folds > 1 else 0):
                yield (done + fold / folds) / len(swept)
                fits.append(study._fit_without_fold(fold, folds))
            validation.append(study._error(fits))
            yield (done + 1) / len(swept)
        scored = [(error, value) for error, value in zip(validation, swept, strict=True) if error is not None]
        return {
            "values": swept,
            "train": train,
            "validation": validation,
            "best": min(scored)[1] if scored else None,
        }

    def weights_without(self, fold: int, folds: int) -> list[float] | None:
        """For the scene's inputs, fitted with one fold's points left out."""
        return self._as_weights(self._fit_without_fold(fold, folds)[0])

    def weights_for(self, points: Floats) -> list[float] | None:
        """For the scene's inputs, fitted to other rows of x₁, x₂ and the label."""
        return self._as_weights(self._fit_to(points[:, :2], points[:, 2].astype(self._y.dtype)))

    def samples(self) -> dict[str, Any]:
        """Fits to fresh draws, and how far they are from the truth and from one another."""
        entry, rows = DATASETS.get(self.settings.dataset), self.scene.train
        if not (entry and entry.truth):
            raise InputError("Other samples need a dataset whose truth is known, such as the wave.")
        shape = {name: getattr(self.settings, name) for name in entry.options}
        seeds = ([self.settings.seed, SAMPLE_STREAM, number] for number in range(SAMPLES))
        draws = (entry.make(**shape | {"seed": seed}) for seed in seeds)
        fits = (self._fit_to(points.X[rows], points.y[rows]) for points in draws)
        inputs = self._inputs_of(np.column_stack([PLACES, 0 * PLACES]), 0 * PLACES)
        curves = np.array([fit.scores(inputs) for fit in fits if fit])
        mean = curves.mean(axis=0)
        return {
            "curves": curves.round(3).tolist(),
            "mean": mean.tolist(),
            "bias2": float(np.mean((mean - entry.truth(PLACES)) ** 2)),
            "variance": float(curves.var(axis=0).mean()),
        }

    def _check(self, over: str, folds: int) -> None:
        if over == "degree" and max_degree(self.scene.features) == 1:
            raise InputError("A degree needs one or two inputs, so sweep the penalty or the training points.")
        if folds < 2 and not len(self.scene.test):
            raise InputError("A sweep needs points to validate on. Give it 2 or more folds, or a holdout.")

    def _with(self, **changes: Any) -> "Study":
        return Study(self._experiment, {**self._changes, **changes})

    def _fit(self, rows: np.ndarray) -> Fitted | None:
        return self._solver.fit(self._X[rows], self._y[rows])

    def _fit_to(self, X: Floats, y: np.ndarray) -> Fitted | None:
        return self._solver.fit(self._inputs_of(X, np.resize(self.scene.noise, len(y))), y)

    def _inputs_of(self, X: Floats, noise: Floats) -> Floats:
        built = build_features(X, noise, self.scene.features)
        return built if self._solver.standardizes else self.scene.scaling.apply(built)

    def _fit_without_fold(self, fold: int, folds: int) -> tuple[Fitted | None, np.ndarray]:
        rows = self.scene.train
        is_left_out = np.arange(len(rows)) % folds == fold
        return self._fit(rows[~is_left_out]), rows[is_left_out]

    def _as_weights(self, fit: Fitted | None) -> list[float] | None:
        if fit and self._solver.standardizes:
            return self.scene.scaling.in_scaled_units(fit.scaling.in_own_units(fit.weights)).tolist()
        return fit and fit.weights.tolist()

    def _error(self, fits: list[tuple[Fitted | None, np.ndarray]]) -> float | None:
        """The error of each fit on its rows, pooled: the RMSE for a number, and otherwise the loss."""
        scores = [fit.scores(self._X[rows]) for fit, rows in fits if fit]
        if len(scores) < len(fits):
            return None
        y, classes = np.concatenate([self._y[rows] for _, rows in fits]), self.scene.problem.model.classes
        with np.errstate(over="ignore"):
            loss = float(self._solver.rule.head(classes).loss(np.concatenate(scores), y).mean())
        return self.scene.label.error(loss) if np.isfinite(loss) else None
