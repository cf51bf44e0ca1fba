"""From settings to what the model is given: the points, split, turned into features, and scaled."""

import hashlib
import json
from functools import cached_property

import numpy as np

from ...datasets import DATASETS, make_dataset
from ...datasets.split import split
from ...models.features import FEATURES, Scaling, build_features
from ...models.neuron import Network, Neuron
from ...models.problem import Problem
from ...models.rescaling import scaling_for_sigmoid
from ...models.suiting import calls_for_scaling
from .own_points import OwnPoints
from .settings import WEIGHT_SETTINGS, Settings

SCENE_SETTINGS = (
    *("dataset", "n", "noise", "gap", "seed"),
    *("holdout", "train_size", "features", "standardize", "suit", "hidden"),
)
NOISE_STREAM = 4
# In mixed rows the class changes every few rows. In sorted ones it changes in under this share of them.
SORTED_SHARE = 0.05


class Scene:
    def __init__(self, settings: Settings, own: OwnPoints) -> None:
        self._made_from = _recipe(settings, own)
        entry = DATASETS.get(settings.dataset)
        self.features: list[str] = list(settings.features or [])
        self.is_gate = bool(entry and entry.is_gate)
        self.is_measured = entry.is_measured if entry else own.from_file
        self.dataset = own.dataset
        if entry:
            self.dataset = make_dataset(
                settings.dataset, **{name: getattr(settings, name) for name in entry.options}
            )
        X, y = self.dataset.X, self.dataset.y
        # Scenes with equal ids are interchangeable, so pages can share what is computed from one.
        about = [*self._made_from[:-1], self.is_measured, self.dataset.axis_names, self.dataset.class_names]
        self.id = hashlib.sha256(json.dumps(about).encode() + X.tobytes() + y.tobytes()).hexdigest()[:32]

        # Generated points are already in random order.
        shuffle_seed = None if entry and entry.options else settings.seed
        self.train, self.test = split(
            len(y), settings.holdout if len(y) else 0, settings.train_size, shuffle_seed
        )
        self.noise = np.random.default_rng([settings.seed, NOISE_STREAM]).normal(size=len(y)).round(2)
        self.built = build_features(X, self.noise, self.features)

        is_auto = settings.standardize == "auto"
        is_called_for = is_auto and self.is_measured and calls_for_scaling(X[self.train])
        self.is_scaled_to_suit = is_auto and settings.suit != "auto" and not is_called_for
        self.is_standardized = settings.standardize == "on" or is_called_for or self.is_scaled_to_suit
        # Only training points set the scale: the test points must stay unseen.
        self.scaling = self._scaling_of(self.built[self.train])
        self.picture_scaling = self._scaling_of(X[self.train])
        if is_auto and settings.suit == "rescaled":
            self.scaling = scaling_for_sigmoid(self.built[self.train], y[self.train])
        self.inputs = self.scaling.apply(self.built)

        width = len(self.features)
        model = Network(width, settings.hidden) if settings.hidden else Neuron(width)
        self.problem = Problem(
            model, self.inputs[self.train], y[self.train], settings.seed, self.scaling.is_mixed
        )

    def fits(self, settings: Settings, own: OwnPoints) -> bool:
        return self._made_from == _recipe(settings, own)

    @property
    def is_plain(self) -> bool:
        """Whether the model is one straight line in the picture."""
        return self.problem.model == Neuron(2) and set(self.features) == {"x1", "x2"}

    @cached_property
    def is_sorted_and_overlapping(self) -> bool:
        y = self.problem.y
        if np.count_nonzero(np.diff(y)) >= SORTED_SHARE * len(y):
            return False
        from ...models.analysis import is_separable

        return not is_separable(self.built[self.train], y)

    @property
    def weight_symbols(self) -> list[str]:
        model, symbols = self.problem.model, [FEATURES[name].weight_symbol for name in self.features]
        if isinstance(model, Neuron):
            return [*symbols, "b"]
        units = "₁₂₃₄₅₆₇₈"[: model.hidden]
        hidden = [f"h{unit} {symbol}" for unit in units for symbol in (*symbols, "b")]
        return [*hidden, *(f"v{unit}" for unit in units), "b"]

    @property
    def weight_settings(self) -> list[str]:
        """The settings that hold one neuron's weights, in order."""
        return [*(WEIGHT_SETTINGS[name] for name in self.features), "b"]

    @property
    def scaled_as(self) -> str:
        """The word for the inputs, where they are not in the data's own units."""
        return "rescaled" if self.scaling.is_mixed else "standardized" if self.is_standardized else ""

    @property
    def formulas(self) -> list[str]:
        """How each input is made, where the word "standardized" does not say it."""
        if not self.scaling.is_mixed:
            return []
        symbols = [FEATURES[name].symbol for name in self.features]
        digits = 3 + self.scaling.digits_lost
        return [
            f"Rescaled {symbol} ≈ {_sum_of(factors, [*symbols, ''], digits)}"
            for symbol, factors in zip(symbols, self.scaling.factors.tolist(), strict=True)
        ]

    def _scaling_of(self, columns: np.ndarray) -> Scaling:
        return Scaling.standardizing(columns) if self.is_standardized else Scaling.none(columns.shape[1])


def _sum_of(factors: list[float], symbols: list[str], digits: int) -> str:
    terms = [f"{factor:.{digits}g} {of}" for factor, of in zip(factors, symbols, strict=True) if factor]
    return " + ".join(terms).replace("+ -", "− ").replace("-", "−").strip()


def _recipe(settings: Settings, own: OwnPoints) -> list[object]:
    return [*(getattr(settings, name) for name in SCENE_SETTINGS), settings.dataset in DATASETS or own]
