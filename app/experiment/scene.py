"""From settings to what the model is given: the points, split, turned into inputs, and scaled."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ...datasets import DATASETS, Dataset, make_dataset
from ...datasets.dataset import split
from ...models.arithmetic import tidy
from ...models.engine.problem import Problem
from ...models.features import FEATURES, Scaling, build_features, max_degree, up_to_degree
from ...models.network import Network
from ...models.rules import Rule
from ...models.scores import fit, score, verdicts
from .document.own_points import OwnPoints
from .settings.consequences import SCENE_SETTINGS
from .settings.defaults import hidden_layers, usual_rate
from .settings.parameters import MAX_WEIGHT, BadValue
from .settings.settings import WEIGHT_SETTINGS, Settings
from .wording.notation import Names

NOISE_STREAM = 4


def dataset_for(chosen: Mapping[str, Any], own: OwnPoints) -> Dataset:
    name = chosen.get("dataset", Settings.dataset)
    entry = DATASETS.get(name)
    points = make_dataset(name, **{key: chosen.get(key) for key in entry.options}) if entry else own.dataset
    if chosen.get("predict") == "number":
        return replace(points, y=points.y.astype(float), class_names=())
    return points


class Scene:
    """A setting that does not fit the points raises BadValue."""

    def __init__(self, settings: Settings, own: OwnPoints, dataset: Dataset) -> None:
        self._made_from = _recipe(settings, own)
        entry = DATASETS.get(settings.dataset)
        self.dataset, X, y = dataset, dataset.X, dataset.y
        self.is_gate = bool(entry and entry.is_gate)
        self.is_measured = entry.is_measured if entry else own.from_file
        if settings.predict == "class" and dataset.predicts_number:
            raise BadValue(Settings.param.predict, "cannot be class, since these points' labels are numbers.")
        # Scenes with equal ids are interchangeable, so pages can share what is computed from one.
        about = json.dumps([*self._made_from[:-1], self.is_measured, dataset.fingerprint])
        self.id = hashlib.sha256(about.encode()).hexdigest()[:32]

        # Generated points are already in random order.
        self.train, self.test = _split(len(y), settings, None if entry and entry.options else settings.seed)
        self.noise = np.random.default_rng([settings.seed, NOISE_STREAM]).normal(size=len(y)).round(2)
        #: Empty where the points bring their own inputs.
        self.features: list[str] = _features(settings) if dataset.inputs is None else []
        self.is_polynomial = settings.degree > 1 and max_degree(self.features) > 1
        self.unscaled = (
            build_features(X, self.noise, self.features) if dataset.inputs is None else dataset.inputs
        )
        if self.is_polynomial and abs(self.unscaled).max(initial=0) > MAX_WEIGHT:
            raise BadValue(
                Settings.param.degree, "is too high for numbers as large as these. Use larger units."
            )

        self.scaled_as = _scaled_as(
            settings, dataset, self.is_polynomial or bool(entry and entry.is_measured)
        )
        self.is_standardized = bool(self.scaled_as)
        # Only training points set the scale: the test points must stay unseen.
        self.scaling = self._scaling_of(self.unscaled[self.train], settings.rescaling)
        self.digits_lost = self.scaling.digits_lost(settings.degree if self.is_polynomial else 1)
        self.picture_scaling = Scaling.standardizing(X[self.train]) if self.scaled_as else Scaling.none(2)
        self.inputs = self.scaling.apply(self.unscaled) if self.scaled_as else self.unscaled

        layers = hidden_layers(settings.hidden)
        model = Network.of(self.inputs.shape[1], len(dataset.class_names), layers, settings.hidden_activation)
        # Hidden units give values near 1, so the number that they predict is standardized.
        self.is_target_scaled = dataset.predicts_number and bool(layers) and settings.standardize != "off"
        self.target_scaling = (
            Scaling.standardizing(y[self.train, None]) if self.is_target_scaled else Scaling.none(1)
        )
        targets = self.target_scaling.apply(y[:, None])[:, 0] if self.is_target_scaled else y
        self.problem = Problem(
            model, self.inputs[self.train], targets[self.train], settings.seed, self.scaling.is_mixed
        )
        self.label = model.label
        self.names = Names(model, dataset, self.features, self.is_polynomial)

    def fits(self, settings: Settings, own: OwnPoints) -> bool:
        return self._made_from == _recipe(settings, own)

    @property
    def is_plain(self) -> bool:
        """Whether the model is one straight line in the picture."""
        return self.problem.model.is_neuron and set(self.features) == {"x1", "x2"}

    def usual_rate(self, rule: Rule) -> float:
        """A network's default η under the plain rule."""
        model = self.problem.model
        return usual_rate(model.hidden, model.hidden_activation, rule.activation, self.dataset.image_side > 0)

    @property
    def weight_settings(self) -> dict[str, int]:
        """The settings that name a place among the weights. Only a model of one unit has any."""
        model = self.problem.model
        if not model.is_one_unit:
            return {}
        names = [WEIGHT_SETTINGS.get(name) for name in self.features] or ["w1", "w2"][: model.sizes[0]]
        return {name: place for place, name in enumerate(names) if name} | {"b": model.size - 1}

    @property
    def named_weights(self) -> list[str]:
        """The settings in which weights set by hand are stored. Without any, they go into `weights`."""
        return list(self.weight_settings) if self.features and not self.is_polynomial else []

    @property
    def formulas(self) -> list[str]:
        """A formula for each input of a stored `rescaling`, if there are few enough to print."""
        symbols = self.names.inputs
        if not self.scaling.is_mixed or len(symbols) > len(FEATURES):
            return []
        digits = 3 + self.digits_lost
        return [
            f"Rescaled {symbol} ≈ {_sum_of(factors, [*symbols, ''], digits)}"
            for symbol, factors in zip(symbols, self.scaling.factors.tolist(), strict=True)
        ]

    def predicted(self, weights: np.ndarray, inputs: np.ndarray) -> np.ndarray:
        """The number that the model predicts for these inputs, in the data's own units."""
        scores = self.problem.model.scores(weights, inputs)
        return scores * self.target_scaling.scale + self.target_scaling.mean

    def scores(self, weights: np.ndarray, rows: np.ndarray, rule: Rule, threshold: float) -> Any:
        """The `Scores` of classes on these rows, or a number's `Fit` in the data's own units."""
        if self.dataset.predicts_number:
            return fit(self.predicted(weights, self.inputs[rows]), self.dataset.y[rows], rule.head(classes=0))
        return score(self.problem.model, weights, self.inputs[rows], self.dataset.y[rows], rule, threshold)

    def wrong_points(self, weights: np.ndarray, rule: Rule, threshold: float = 0.5) -> np.ndarray | None:
        """Their places among the training points. None for a number."""
        model, X, y = self.problem.model, self.problem.X, self.problem.y
        return model.label.wrong_points(verdicts(model, weights, X, y, rule, threshold), y)

    def exact_inputs(self, fixed_bias: float | None) -> np.ndarray:
        """Unscaled, to keep their decimals exact for the solvers, unless a fixed bias is in scaled units."""
        return self.unscaled[self.train] if fixed_bias is None else self.problem.X

    def solver_arguments(self, rule: Rule, fixed_bias: float | None, threshold: float = 0.5) -> tuple:
        """X, y, the bias and the tie rule, for the solvers that count a line's mistakes."""
        from_cut = None if fixed_bias is None else tidy(fixed_bias - rule.head().cut(threshold))
        return self.exact_inputs(fixed_bias), self.problem.y, from_cut, rule.tie if rule.is_step else "zero"

    def _scaling_of(self, columns: np.ndarray, rescaling: Any) -> Scaling:
        count = columns.shape[1]
        if self.scaled_as == "rescaled":
            return _stored_scaling(rescaling, count)
        if self.scaled_as == "scaled":
            return Scaling(np.zeros(count), np.full(count, self.unscaled.max()))
        return Scaling.standardizing(columns) if self.scaled_as else Scaling.none(count)


def _features(settings: Settings) -> list[str]:
    names = settings.features or []
    if settings.degree > (most := max_degree(names)) > 1:
        raise BadValue(
            Settings.param.degree, f"must be at most {most} for two inputs, not {settings.degree}."
        )
    return up_to_degree(names, settings.degree)


def _scaled_as(settings: Settings, points: Dataset, is_called_for: bool) -> str:
    """The word for the inputs, where they are not in the data's own units."""
    if settings.rescaling:
        return "rescaled"
    if settings.standardize == "auto" and points.image_side and points.inputs is not None:
        # Pixels share one scale, from 0 to 1, so that weights still look like pictures.
        return "scaled" if points.inputs.max() != 1 else ""
    is_on = settings.standardize == "on" or (settings.standardize == "auto" and is_called_for)
    return "standardized" if is_on else ""


def _split(n: int, settings: Settings, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    train, test = split(n, settings.holdout if n else 0, settings.train_size, seed)
    if len(test) and not len(train):
        raise BadValue(
            Settings.param.holdout,
            f"is {settings.holdout:g} (the test points), which leaves none of the {n} points to train on.",
            on_page="must leave a point to train on. They are set under Data, in More.",
        )
    return train, test


def _stored_scaling(numbers: list[float], count: int) -> Scaling:
    """A stored `rescaling` holds the means, the scales, and then the rows of the mixing matrix."""
    if len(numbers) == count * (count + 2):
        mean, scale, *mixing = np.reshape(numbers, (-1, count))
        if (scale > 0).all() and np.linalg.matrix_rank(mixing) == count:
            return Scaling(mean, scale, np.array(mixing))
    raise BadValue(Settings.param.rescaling, f"is not one for {count} inputs.")


def _sum_of(factors: list[float], symbols: list[str], digits: int) -> str:
    terms = (f"{factor:+.{digits}g} {of}" for factor, of in zip(factors, symbols, strict=True) if factor)
    return " ".join(f"{term[0]} {term[1:]}" for term in terms).replace("-", "−").strip().removeprefix("+ ")


def _recipe(settings: Settings, own: OwnPoints) -> list[object]:
    return [*(getattr(settings, name) for name in SCENE_SETTINGS), settings.dataset in DATASETS or own]
