"""The engine behind scikit-learn's interface. `fitting.py` does the training for all of these."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import network, recommend
from ..arithmetic import ROUNDING, Floats, sigmoid
from ..engine.problem import Problem
from ..features import Scaling
from ..heads import softmax
from ..rules import Rule
from ..scores import fit
from .conventions import as_labels, as_numbers, as_table, check_count, classes_in, switch
from .fitting import AUTO, TEXTBOOK_EPOCHS, Estimator

# On a large table, a network's epochs are cut to about this many visits.
NETWORK_VISITS, FEWEST_NETWORK_EPOCHS = 250_000, 10


@dataclass(kw_only=True, eq=False)
class _Classifier(Estimator):
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X, of shape (n, features). Of two labels in y, the later in sorted order is class 1."""
        table = as_table(X)
        labels = as_labels(y, len(table))
        return self._learn_classes(X, table, labels, classes_in(labels), has_all_rows=True)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """One more epoch, on these rows. The first call needs `classes` unless y holds them all."""
        table = self._as_fitted(X) if self._is_fitted else as_table(X)
        labels = as_labels(y, len(table))
        known = self.classes_ if self._is_fitted else classes_in(labels if classes is None else classes)
        are_same = classes is None or np.array_equal(np.unique(classes), known)
        if not (are_same and np.isin(labels, known).all()):
            raise ValueError(f"y and classes must keep to the classes {known.tolist()}.")
        return self._learn_classes(X, table, labels, known, has_all_rows=False)

    def decision_function(self, X: ArrayLike) -> Floats:
        """With two classes, z less its value on the boundary: above 0 means class 1. Else a z for each."""
        table = self._as_fitted(X)
        if len(self.classes_) == 2:
            return self._scores(table, minus=self._cut())
        z = self._scores(table)
        top = z.max(axis=1, keepdims=True)
        return np.where(z >= top - ROUNDING * abs(top), top, z)  # a tie on paper is one here too

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        z = self.decision_function(X)
        if z.ndim == 2:
            return self.classes_[z.argmax(axis=1)]
        return self.classes_[(z >= 0 if self._rule().tie == "one" else z > 0).astype(int)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that `predict` gets right."""
        predicted = self.predict(X)
        return float(np.mean(predicted == as_labels(y, len(predicted))))

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())

    def _learn_classes(
        self, X: ArrayLike, table: Floats, labels: NDArray[Any], classes: NDArray[Any], has_all_rows: bool
    ) -> Self:
        self._learn(X, table, classes.searchsorted(labels), len(classes), has_all_rows)
        self.classes_ = classes
        return self

    def _scores(self, table: Floats, minus: float = 0.0) -> Floats:
        return self._model.scores(self.weights_, table, minus)

    def _cut(self) -> float:
        return self._rule().head().cut(0.5)


@dataclass(kw_only=True, eq=False)
class _Smooth(Estimator):
    optimizer: str = AUTO
    momentum: float | str = AUTO
    tolerance: float | str = AUTO


@dataclass(kw_only=True, eq=False)
class _Sigmoid(_Smooth, _Classifier):
    activation: ClassVar[str] = "sigmoid"
    loss: str = Rule.loss
    threshold: float = 0.5

    def predict_proba(self, X: ArrayLike) -> Floats:
        """A column for each of `classes_`."""
        z = self._scores(self._as_fitted(X))
        return softmax(z) if z.ndim == 2 else np.column_stack([sigmoid(-z), sigmoid(z)])

    def _cut(self) -> float:
        if not 0 < self.threshold < 1:
            raise ValueError(f"threshold must lie between 0 and 1, not {self.threshold!r}.")
        return self._rule().head().cut(self.threshold)


@dataclass(kw_only=True, eq=False)
class _OneLayer(Estimator):
    w1: float | None = None
    w2: float | None = None
    b: float | None = None

    def _given_weights(self, model: network.Network) -> Floats:
        weights = super()._given_weights(model)
        for name, place in (("w1", 0), ("w2", 1), ("b", -1)):
            if (chosen := getattr(self, name)) is None:
                continue
            if not model.is_one_unit:
                raise ValueError(f"{name} sets a single neuron's start. With more classes, give weights.")
            if place == model.sizes[0]:
                raise ValueError("w2 was given, and X has only one feature.")
            if not np.isfinite(chosen):
                raise ValueError("w1, w2 and b must be finite numbers.")
            weights[place] = chosen
        return weights

    def _set_coefficients(self, layers: list[Floats]) -> None:
        self.coef_, self.intercept_ = layers[0][:, :-1], layers[0][:, -1]


@dataclass(kw_only=True, eq=False)
class _LinearClassifier(_OneLayer, _Classifier):
    def _scores(self, table: Floats, minus: float = 0.0) -> Floats:
        """From `coef_` and `intercept_`, which a user may have set by hand."""
        return self._model.scores(np.column_stack([self.coef_, self.intercept_]).ravel(), table, minus)


@dataclass(kw_only=True, eq=False)
class Perceptron(_LinearClassifier):
    """Rosenblatt's perceptron, or the multiclass one. Under `tie="mistake"`, `predict` says 0 at z = 0."""

    activation: ClassVar[str] = "step"
    lr: float | str = Rule.lr
    batch: int | str = Rule.batch
    epochs: int | str = TEXTBOOK_EPOCHS
    tie: str = "zero"
    notation: str = "binary"


@dataclass(kw_only=True, eq=False)
class LogisticRegression(_LinearClassifier, _Sigmoid):
    """The same rule with a sigmoid, or with softmax for more classes: gradient descent on cross-entropy."""


@dataclass(kw_only=True, eq=False)
class Adaline(_LinearClassifier, _Smooth):
    """The same rule with no activation: least squares. Of two classes, it says 1 where w·x + b > 0.5."""

    activation: ClassVar[str] = "linear"


@dataclass(kw_only=True, eq=False)
class LinearRegression(_OneLayer, _Smooth):
    """Adaline's rule, with a number to predict in place of a class."""

    activation: ClassVar[str] = "linear"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        table = as_table(X)
        return self._learn(X, table, as_numbers(y, len(table)), 0, has_all_rows=True)

    def partial_fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """One more epoch, on these rows."""
        table = self._as_fitted(X) if self._is_fitted else as_table(X)
        return self._learn(X, table, as_numbers(y, len(table)), 0, has_all_rows=False)

    def predict(self, X: ArrayLike) -> Floats:
        return self._as_fitted(X) @ self.coef_ + self.intercept_

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R². Where y never varies it is 1 for a perfect prediction, and otherwise 0."""
        predicted = self.predict(X)
        scores = fit(predicted, as_numbers(y, len(predicted)))
        return float(scores.rmse == 0) if scores.r2 is None else scores.r2

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags, Tags, TargetTags

        return Tags("regressor", TargetTags(required=True), regressor_tags=RegressorTags())

    def _set_coefficients(self, layers: list[Floats]) -> None:
        self.coef_, self.intercept_ = layers[0][0, :-1], layers[0][0, -1]


@dataclass(kw_only=True, eq=False)
class Network(_Sigmoid):
    """Hidden layers before a sigmoid, or before softmax for more classes, trained by backpropagation."""

    penalises_own_units: ClassVar[bool] = False
    hidden: int | tuple[int, ...] | list[int] = 8
    hidden_activation: str = "tanh"
    standardize: bool | str = AUTO
    start: str = "random"
    batch: int | str = recommend.NETWORK_BATCH
    order: str = AUTO

    def _model_for(self, columns: int, classes: int) -> network.Network:
        hidden = tuple(np.ravel(self.hidden).tolist())
        for units in hidden or [0]:
            check_count("Each layer of hidden", units)
        if self.hidden_activation not in network.HIDDEN_ACTIVATIONS:
            allowed = ", ".join(network.HIDDEN_ACTIVATIONS)
            raise ValueError(f"hidden_activation must be one of {allowed}, not {self.hidden_activation!r}.")
        if self.start == "wrong":
            raise ValueError("start must be random or zero with a hidden layer, which draws no single line.")
        return network.Network.of(columns, classes, hidden, self.hidden_activation)

    def _takes_recommendations(self, problem: Problem, rule: Rule) -> bool:
        return False

    def _scaling_for(self, problem: Problem, rule: Rule) -> Scaling | None:
        if self.standardize == AUTO:
            is_free = self.weights is None and rule.learn_bias and len(problem.X) > 1
            is_on = is_free and recommend.calls_for_scaling(problem.X)
        else:
            is_on = switch("standardize", self.standardize)
        return Scaling.standardizing(problem.X) if is_on else None

    def _pace(self, problem: Problem, rule: Rule, has_all_rows: bool) -> tuple[Rule, int]:
        if self.lr == AUTO:
            plain_rate = recommend.network_rate(problem.model.hidden, self.hidden_activation)
            rule = replace(rule, lr=rule.descent.rate_for(plain_rate))
        if self.batch == AUTO:
            rule = replace(rule, batch=recommend.NETWORK_BATCH)
        if self.order == AUTO and recommend.needs_shuffling(problem):
            rule = replace(rule, order="shuffled")
        affordable = max(FEWEST_NETWORK_EPOCHS, NETWORK_VISITS // len(problem.y))
        return rule, min(recommend.NETWORK_EPOCHS, affordable)

    def _set_coefficients(self, layers: list[Floats]) -> None:
        self.coefs_ = [layer[:, :-1].T for layer in layers]
        self.intercepts_ = [layer[:, -1] for layer in layers]
