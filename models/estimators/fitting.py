"""What the estimators share: a run of the engine behind scikit-learn's `fit`."""

import math
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import recommend
from ..arithmetic import Floats, tidy
from ..engine.frames import INDEX, UPDATES, WEIGHTS, SampledFrames
from ..engine.problem import LARGE_TABLE, Problem
from ..engine.run import Run
from ..engine.threads import one_thread
from ..features import Scaling
from ..losses import LOSSES
from ..network import Network
from ..rules import Rule
from ..starts import starting_weights
from .conventions import as_table, check_count, column_names, not_fitted, switch

AUTO = "auto"
TEXTBOOK_EPOCHS = 100
LONGEST_HISTORY = 10_000


@dataclass(kw_only=True, eq=False)
class Estimator:
    """Its parameters are named as the page's settings are. A subclass gives the `activation`."""

    penalises_own_units: ClassVar[bool] = True  # or else the weights of the scaled columns

    lr: float | str = AUTO
    batch: int | str = AUTO
    epochs: int | str = AUTO
    order: str = "fixed"
    start: str = "wrong"
    weights: ArrayLike | None = None
    learn_bias: bool | str = True
    l2: float = 0.0
    l1: float = 0.0
    loss: str = AUTO
    seed: int = 0

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        for name, value in params.items():
            if name not in self.get_params():
                raise ValueError(f"{type(self).__name__} has no parameter {name!r}.")
            setattr(self, name, value)
        return self

    def _rule(self) -> Rule:
        """With the textbook's values where none is given."""
        return Rule(**self._given)

    @property
    def _given(self) -> dict[str, Any]:
        values: dict[str, Any] = {field.name: getattr(self, field.name, AUTO) for field in fields(Rule)}
        values["learn_bias"] = switch("learn_bias", self.learn_bias)
        return {name: value for name, value in values.items() if value != AUTO}

    def _model_for(self, columns: int, classes: int) -> Network:
        return Network.of(columns, classes)

    def _given_weights(self, model: Network) -> Floats:
        """In X's own units, with NaN for each that is left to `start`."""
        if self.weights is None:
            return np.full(model.size, np.nan)
        weights = np.array(self.weights, dtype=float).ravel()
        if len(weights) != model.size or not np.isfinite(weights).all():
            raise ValueError(
                f"weights must be {model.size} finite numbers: layer after layer, unit after unit, "
                "each unit's bias last."
            )
        return weights

    def _takes_recommendations(self, problem: Problem, rule: Rule) -> bool:
        is_exercise = problem.model.classes and recommend.is_exercise(problem.X)
        return not rule.is_step and self.lr == self.batch == AUTO and not is_exercise

    def _scaling_for(self, problem: Problem, rule: Rule) -> Scaling | None:
        """None with given weights or a fixed bias, since those are meant in X's own units."""
        X, is_start_given = problem.X, not np.isnan(self._given_weights(problem.model)).all()
        is_free = len(X) > 1 and rule.learn_bias and not is_start_given
        if not (is_free and self._takes_recommendations(problem, rule)):
            return None
        scaling = Scaling.standardizing_quickly(X) if problem.is_large else Scaling.standardizing(X)
        # A penalty is in X's own units too. Fully scaling a narrow column would make it very steep there.
        curvature = min(1.0, rule.head(problem.model.classes).curvature)
        least = np.sqrt(problem.penalty_curvatures(rule)[:-1] / curvature)
        return replace(scaling, scale=np.hypot(scaling.scale, least))

    def _pace(self, problem: Problem, rule: Rule, has_all_rows: bool) -> tuple[Rule, int]:
        """The rule in force, and the epoch limit for `epochs="auto"`."""
        if not (self._is_recommended and self.lr == self.batch == AUTO):
            return rule, TEXTBOOK_EPOCHS
        # Under `partial_fit` each call has another loss, so no momentum is chosen for it.
        given = {*self._given, *([] if has_all_rows else ["optimizer", "momentum"])}
        settings = recommend.recommend(problem, rule, given)
        epochs = settings.pop("epochs")
        if not has_all_rows:
            settings["lr"] = min(self.lr_, settings["lr"])  # It must suit every batch of rows so far.
        return replace(rule, **settings | self._given), epochs

    def _set_coefficients(self, layers: list[Floats]) -> None:
        """Set the attributes in which scikit-learn's estimator of this kind holds its weights."""
        raise NotImplementedError

    @one_thread()
    def _learn(self, X: Any, table: Floats, y: NDArray[Any], classes: int, has_all_rows: bool) -> Self:
        """`fit`, or without all the rows, `partial_fit`. `y` holds numbers, or the places of the classes."""
        if self.epochs != AUTO:
            check_count("epochs", self.epochs)
        check_count("seed", self.seed, least=0)
        rule = self._rule()
        if rule.loss in ("hinge", "absolute") and rule.head(classes) is not LOSSES[rule.loss].head:
            raise ValueError("loss='hinge' is for a Perceptron on two classes, and 'absolute' for a number.")
        if has_all_rows or not self._is_fitted:
            problem = Problem(self._model_for(table.shape[1], classes), table, y, self.seed)
            problem = self._begin(problem, rule, column_names(X))
        else:
            # Each call of `partial_fit` shuffles anew.
            problem = _scaled(Problem(self._model, table, y, self.seed + self.n_iter_), self._scaling)
        self._train(problem, rule, has_all_rows)
        return self

    def _begin(self, unscaled: Problem, rule: Rule, names: list[str] | None) -> Problem:
        """Returns the problem in the units of training. A bad parameter leaves the last fit as it was."""
        model, (rows, columns) = unscaled.model, unscaled.X.shape
        scaling = self._scaling_for(unscaled, rule)
        if scaling and self.penalises_own_units:
            model = replace(model, input_scales=tuple(scaling.scale.tolist()))
        problem, given = _scaled(replace(unscaled, model=model), scaling), self._given_weights(model)
        is_recommended = self._takes_recommendations(unscaled, rule)
        start = (_recommended_start if is_recommended else starting_weights)(self.start, problem)

        self._model, self._scaling, self._memory, self.optimizer_ = model, scaling, None, None
        self._is_recommended = is_recommended
        if scaling and self.weights is not None:
            given = model.with_first_layer(given, scaling.in_scaled_units)
        self._weights = np.where(np.isnan(given), start, given)
        self.history_ = self._in_own_units(self._weights[None])
        self.n_features_in_, self.n_iter_, self.n_updates_ = columns, 0, 0
        self.lr_ = math.inf if rows > 1 else rule.lr  # one row cannot tell what rate is safe
        vars(self).pop("feature_names_in_", None)
        if names:
            self.feature_names_in_ = np.array(names, dtype=object)
        return problem

    def _train(self, problem: Problem, rule: Rule, has_all_rows: bool) -> None:
        rule, limit = self._pace(problem, rule, has_all_rows)
        epochs = 1 if not has_all_rows else limit if isinstance(self.epochs, str) else self.epochs
        memory = self._memory if rule.optimizer == self.optimizer_ else None
        run = Run(problem, self._weights, rule, epochs, memory=memory)
        run.sampled = SampledFrames(run.sampled.frames, limit=LONGEST_HISTORY - 1)
        last = run.last_chunk()

        made = -(-last.end.visits // len(problem.y))
        self.lr_, self.batch_, self.order_ = rule.lr, rule.batch, rule.order
        self.optimizer_, self.momentum_, self._memory = rule.optimizer, rule.momentum, last.end.memory
        self.status_, self.epochs_ = last.status, run.epochs
        self.n_iter_ += made
        self.n_updates_ += int(last.frames[-1, UPDATES])

        self._weights = last.frames[-1, WEIGHTS].copy()
        weights = self._in_own_units(self._weights)
        is_on_paper = not (self._scaling or self._is_recommended)
        self.weights_ = np.array([tidy(weight) for weight in weights.tolist()]) if is_on_paper else weights
        self._set_coefficients(self._model.layers(self.weights_))
        if last.frames[-1, INDEX]:
            between = run.sampled.up_to(last.frames[-1, INDEX] - 1).frames[1:, WEIGHTS]
            earlier = np.vstack([self.history_, self._in_own_units(between)])
            self.history_ = np.vstack(
                [earlier[:: 1 + len(earlier) // (run.sampled.limit + 1)], self.weights_]
            )

    def _in_own_units(self, weights: Floats) -> Floats:
        return self._model.with_first_layer(weights, self._scaling.in_own_units) if self._scaling else weights

    @property
    def _is_fitted(self) -> bool:
        return hasattr(self, "weights_")

    def _as_fitted(self, X: ArrayLike) -> Floats:
        """X as a table, if it has the columns that `fit` was given."""
        name = type(self).__name__
        if not self._is_fitted:
            raise not_fitted(name)
        names, fitted = column_names(X), list(getattr(self, "feature_names_in_", []))
        if names and fitted and names != fitted:
            raise ValueError(
                f"The feature names should match those that were passed during fit: {fitted}, not {names}."
            )
        table = as_table(X)
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {table.shape[1]} features, "
                f"but {name} is expecting {self.n_features_in_} features as input."
            )
        return table


def _recommended_start(start: str, problem: Problem) -> Floats:
    sample = slice(None, None, 1 + len(problem.y) // LARGE_TABLE)
    weights = starting_weights(start, replace(problem, X=problem.X[sample], y=problem.y[sample]))
    (units,) = problem.model.layers(weights)
    # No update would ever move the weight of a column that never varies.
    units[:, problem.mean_products.diagonal() == 0] = 0.0
    if len(units) > 1:
        # Softmax ignores what all the classes' weights share, so training would never remove it.
        units -= units.mean(axis=0)
    return weights


def _scaled(problem: Problem, scaling: Scaling | None) -> Problem:
    return replace(problem, X=scaling.apply(problem.X)) if scaling else problem
