"""The engine behind scikit-learn's interface. Parameters are named as the page's settings are."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arithmetic import Floats, tidy
from .frames import UPDATES, WEIGHTS
from .neuron import Neuron
from .problem import Problem
from .rules import ACTIVATIONS, Rule, sigmoid
from .run import Run
from .starts import starting_weights


class NotFittedError(ValueError, AttributeError):
    """The estimator was used before `fit`."""


@dataclass(kw_only=True, eq=False)
class _Classifier:
    activation: ClassVar[str]

    lr: float = 0.1
    epochs: int = 100
    start: str = "wrong"
    w1: float | None = None
    w2: float | None = None
    b: float | None = None
    learn_bias: bool | str = True
    order: str = "fixed"
    batch: int | str = 1
    l2: float = 0.0
    seed: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X, of shape (n, features), and y, which holds two labels. The later one is class 1."""
        X, y = _as_table(X), np.asarray(y)
        if y.shape != (len(X),):
            raise ValueError(
                f"y must hold one label for each of the {len(X)} rows of X, not shape {y.shape}."
            )
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) != 2 or (classes != classes).any():
            raise ValueError(f"y must hold exactly two classes, and it holds {classes[:5].tolist()}.")
        if not isinstance(self.epochs, int | np.integer) or self.epochs < 1:
            raise ValueError(f"epochs must be a whole number, 1 or more, not {self.epochs!r}.")

        problem = Problem(Neuron(X.shape[1]), X, labels.astype(np.int64), self.seed)
        chunk = Run(problem, self._start(problem), self._rule(), self.epochs).last_chunk()
        weights = np.array([tidy(weight) for weight in chunk.frames[-1, WEIGHTS]])
        self.classes_: NDArray[Any] = classes
        self.coef_, self.intercept_ = weights[None, :-1], weights[-1:]
        self.n_features_in_ = X.shape[1]
        self.n_iter_ = -(-chunk.end.visits // len(X))
        self.n_updates_ = int(chunk.frames[-1, UPDATES])
        self.status_ = chunk.status
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """z = w·x + b for each row."""
        return self._scores(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        says_one = self._says_one(X)
        return self.classes_[says_one.astype(int)]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that `predict` gets right."""
        predicted, y = self.predict(X), np.asarray(y)
        if y.shape != predicted.shape:
            raise ValueError(f"y must hold one label for each of the {len(predicted)} rows of X.")
        return float(np.mean(predicted == y))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        for name, value in params.items():
            if name not in self.get_params():
                raise ValueError(f"{type(self).__name__} has no parameter {name!r}.")
            setattr(self, name, value)
        return self

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn.utils import ClassifierTags, Tags, TargetTags

        return Tags(
            "classifier", TargetTags(required=True), classifier_tags=ClassifierTags(multi_class=False)
        )

    def _rule(self) -> Rule:
        if self.learn_bias not in (True, False, "on", "off"):
            raise ValueError(f"learn_bias must be True, False, 'on' or 'off', not {self.learn_bias!r}.")
        own = {name: value for name, value in self.get_params().items() if hasattr(Rule, name)}
        return Rule(**own | {"activation": self.activation, "learn_bias": self.learn_bias in (True, "on")})

    def _start(self, problem: Problem) -> Floats:
        if self.w2 is not None and problem.model.inputs < 2:
            raise ValueError("w2 was given, and X has only one feature.")
        weights = starting_weights(self.start, problem)
        for place, chosen in ((0, self.w1), (1, self.w2), (-1, self.b)):
            if chosen is not None:
                weights[place] = chosen
        if not np.isfinite(weights).all():
            raise ValueError("w1, w2 and b must be finite numbers.")
        return weights

    def _scores(self, X: ArrayLike, minus: float = 0.0) -> Floats:
        if not hasattr(self, "coef_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")
        X = _as_table(X)
        if X.shape[1] != self.n_features_in_:
            raise ValueError(f"X has {X.shape[1]} features, and fit was given {self.n_features_in_}.")
        return Neuron(self.n_features_in_).scores(np.append(self.coef_, self.intercept_), X, minus)

    def _says_one(self, X: ArrayLike) -> NDArray[np.bool_]:
        raise NotImplementedError


@dataclass(kw_only=True, eq=False)
class Perceptron(_Classifier):
    """Rosenblatt's perceptron. Under `tie="mistake"`, `predict` says class 0 at z = 0."""

    activation: ClassVar[str] = "step"
    tie: str = "zero"
    notation: str = "binary"

    def _says_one(self, X: ArrayLike) -> NDArray[np.bool_]:
        return self._scores(X) >= 0 if self.tie == "one" else self._scores(X) > 0


@dataclass(kw_only=True, eq=False)
class LogisticRegression(_Classifier):
    """The same rule with a sigmoid: gradient descent on cross-entropy."""

    activation: ClassVar[str] = "sigmoid"
    threshold: float = 0.5

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Shape (n, 2): the probability of each of `classes_`."""
        z = self._scores(X)
        return np.column_stack([sigmoid(-z), sigmoid(z)])

    def _says_one(self, X: ArrayLike) -> NDArray[np.bool_]:
        if not 0 < self.threshold < 1:
            raise ValueError(f"threshold must lie between 0 and 1, not {self.threshold!r}.")
        return self._scores(X, minus=ACTIVATIONS["sigmoid"].cut(self.threshold)) > 0


@dataclass(kw_only=True, eq=False)
class Adaline(_Classifier):
    """The same rule with no activation: least squares. It says class 1 where z > 0.5."""

    activation: ClassVar[str] = "linear"

    def _says_one(self, X: ArrayLike) -> NDArray[np.bool_]:
        return self._scores(X, minus=ACTIVATIONS["linear"].cut(0.5)) > 0


def _as_table(X: ArrayLike) -> Floats:
    table = np.asarray(X, dtype=float)
    if table.ndim != 2 or 0 in table.shape:
        raise ValueError(f"X must have shape (rows, features), with at least one of each, not {table.shape}.")
    if not np.isfinite(table).all():
        raise ValueError("X holds NaN or infinity.")
    return table
