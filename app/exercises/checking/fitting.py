"""How to call a student's `fit` function or class, and where it leaves its weights. Both go by its names."""

import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ....models.arithmetic import Floats
from .calling import CodeError, as_numbers, short

METHODS = ("fit", "train")
OF_A_LOOP = ("x", "y", "lr", "epochs")
IN_WORDS = {"x": "the points", "y": "the labels", "lr": "the learning rate", "epochs": "the number of epochs"}
FIXED = {"shuffle": False, "seed": 0, "start": "zero"}
Parameters = dict[str, inspect.Parameter]

COUNT = "(n|num|nb|no|number)(of)?"
# What students and tutorials call each role.
# Matched without case or underscores. Where two names have one role, the earlier pattern wins.
NAMES = {
    "w": ["w|ws|weights?|coefs?|coefficients|wvec|weightvector", "thetas?|betas?|params?"],
    "b": ["b|bias|intercept|w0|theta0|offset"],
    "x": ["xs?|xi|xtrain|trainx|(training|train)?(inputs?|data)|points?|features|samples?"],
    "y": ["ys?|yi|ytrue|ytrain|trainy|(training|train)?(labels?|targets?|outputs)"],
    "lr": ["lr|eta0?|η", "(l|learn|learning)?rate|stepsize", "alpha|α"],
    "epochs": [f"({COUNT}|max|maximum)?(epochs?|iters?|iterations?|passes)"],
    "width": [
        f"{COUNT}(in|inputs?|features?|dims?)|(in|input)(size|dim|length|features)|dims?|dimensions?",
        "n|d",
    ],
    "shuffle": ["shuffle"],
    "seed": ["(random)?seed|randomstate"],
    "start": ["start"],
}


class CannotCall(CodeError):
    """The code may well be right, but its names do not say how to use it."""


@dataclass(frozen=True)
class Fitted:
    weights: Floats
    is_joined: bool  # the bias is at one end or the other, and not known to be last


def is_loop(code: Any) -> bool:
    """Whether this is a class, a model or a whole loop, and not one update."""
    if inspect.isclass(code) or _method_of(_model_behind(code)):
        return True
    roles = [role_of(name) for name in parameters_of(code)]
    return "epochs" in roles or (2 <= len(roles) <= 4 and not {"w", "b"} & {*roles})


class Fitter:
    def __init__(self, code: Any, features: int, needs_bias: bool) -> None:
        self._code, self._features, self._needs_bias = _model_behind(code), features, needs_bias
        self._method = _method_of(self._code)
        self._is_model = inspect.isclass(self._code) or self._method is not None
        roles = [*map(role_of, _required(parameters_of(self._code)))]
        self._takes_one_vector = "w" in roles and "b" not in roles

    def train(self, X: Floats, y: Any, lr: float, epochs: int) -> tuple[Any, Any]:
        """The model, if there is one, and what its training returned."""
        d = self._features
        values = {"x": X, "y": y, "lr": lr, "epochs": epochs, "width": d, "w": np.zeros(d), "b": 0.0} | FIXED
        if not self._is_model:
            roles = _roles(parameters_of(self._code), OF_A_LOOP)
            self._require(roles)
            return None, self._call(self._code, roles, values)
        if self._method is None:
            raise self._cannot_tell("which method trains it")

        of_model: dict[str, str] = {}
        if inspect.isclass(self._code):
            of_model = _roles(parameters_of(self._code), (), is_constructor=True)
            model = self._call(self._code, of_model, values)
        else:
            model = deepcopy(self._code)
        fit = getattr(model, self._method)
        of_fit = _roles(parameters_of(fit), ("x", "y"))
        given, attributes = of_model | of_fit, list(getattr(model, "__dict__", {}))
        for role in {"lr", "epochs", "shuffle"} - given.keys():
            if name := best_name(role, attributes):
                given[role] = name
                setattr(model, name, values[role])
        self._require(given)
        return model, self._call(fit, of_fit, values)

    def read(self, model: Any, returned: Any) -> Fitted:
        if fitted := self._in_attributes(model) or self._in_values(returned) or self._in_attributes(returned):
            return fitted
        if self._is_model:
            raise self._cannot_tell(f"where it keeps its {self._features} weights and its bias")
        d, (w, b) = self._features, map(as_numbers, self._w_and_b(returned))
        if w is not None and w.size == d and b is None:
            raise CodeError(
                f"Your loop returns {d} weights and no bias, and X has no column of ones. "
                'Add that column in your function, or tell check learn_bias="off".'
            )
        if w is not None and w.ndim == 2 and w.size > d + 1:
            raise CodeError(
                f"Your w has grown to shape {w.shape}. If an array of shape (n, 1) meets one of shape (n,), "
                "as y is, NumPy broadcasts them to (n, n)."
            )
        raise CodeError(
            f"Your function must end with `return w, b`, where w is {d} numbers and b is one, "
            f"and it returned {short(returned)}."
        )

    def _w_and_b(self, returned: Any) -> tuple[Any, Any]:
        """The second value is not b if it is a history of the loss, even one of a single epoch."""
        if not (isinstance(returned, tuple | list) and len(returned) > 1):
            return returned, None
        w, b, *_ = returned
        is_history = isinstance(b, list) or (self._takes_one_vector and getattr(b, "ndim", 0) > 0)
        return w, None if is_history else b

    def _in_attributes(self, model: Any) -> Fitted | None:
        def values(role: str) -> list[Any]:
            return [getattr(model, name, None) for name in names_for(role, dir(model))]

        biases = [b for b in map(as_numbers, values("b")) if b is not None and b.size == 1]
        found = (self._from_parts(w, biases[0] if biases else None) for w in values("w"))
        return next(filter(None, found), None)

    def _in_values(self, returned: Any) -> Fitted | None:
        """One vector; or w and b, either way round, perhaps followed by a count or a history."""
        pairs = [(returned, None)]
        if isinstance(returned, tuple | list) and len(returned) > 1:
            pairs += [self._w_and_b(returned), (returned[1], returned[0])]
        return next(filter(None, (self._from_parts(*pair) for pair in pairs)), None)

    def _from_parts(self, given_w: Any, given_b: Any) -> Fitted | None:
        w, b = as_numbers(given_w), as_numbers(given_b)
        if w is None or w.size not in (self._features, self._features + 1):
            return None
        if w.size > self._features:
            return Fitted(w.ravel(), is_joined=True)
        if b is not None and b.size == 1:
            return Fitted(np.append(w, b), is_joined=False)
        return None if self._needs_bias else Fitted(np.append(w, 0.0), is_joined=False)

    def _call(self, function: Callable[..., Any], roles: dict[str, str], values: dict[str, Any]) -> Any:
        parameters, given = parameters_of(function), {name: values[role] for role, name in roles.items()}
        if unknown := [name for name in _required(parameters) if name not in given]:
            raise self._cannot_tell(f"what to give it as `{unknown[0]}`")
        return function(**given)

    def _require(self, roles: dict[str, str]) -> None:
        if missing := [IN_WORDS[role] for role in OF_A_LOOP if role not in roles]:
            raise self._cannot_tell(f"how to give it {' or '.join(missing)}")

    def _cannot_tell(self, what: str) -> CannotCall:
        if not self._is_model:
            return CannotCall(
                f"check cannot tell {what}. Your function must take (X, y, lr, epochs) for a whole loop, "
                "or (w, b, x, y, lr) for one update."
            )
        kind = self._code if inspect.isclass(self._code) else type(self._code)
        parameters = parameters_of(kind)
        known = {name: role for role, name in _roles(parameters, (), is_constructor=True).items()}
        written = {"lr": "lr", "epochs": "epochs", "width": "X.shape[1]"}
        written |= {role: repr(value) for role, value in FIXED.items()}
        arguments = [f"{name}={written.get(known.get(name, ''), '...')}" for name in parameters]
        return CannotCall(
            f"check cannot tell {what}. Fill in these three lines, with your own names, and run check(fit):\n"
            "def fit(X, y, lr, epochs):\n"
            f"    model = {kind.__name__}({', '.join(arguments)}); model.{self._method or 'fit'}(X, y)\n"
            "    return model.w, model.b"
        )


def _model_behind(code: Any) -> Any:
    """`check(model.fit)` means `check(model)`."""
    return code.__self__ if inspect.ismethod(code) and code.__name__ in METHODS else code


def _method_of(code: Any) -> str | None:
    return next((name for name in METHODS if callable(getattr(code, name, None))), None)


def parameters_of(function: Any) -> Parameters:
    with suppress(TypeError, ValueError):
        parameters = inspect.signature(function).parameters
        return {
            name: it for name, it in parameters.items() if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
        }
    return {}


def _required(parameters: Parameters) -> list[str]:
    return [name for name, parameter in parameters.items() if parameter.default is parameter.empty]


def _roles(parameters: Parameters, in_order: tuple[str, ...], is_constructor: bool = False) -> dict[str, str]:
    """The parameter for each role. If no name shows one of the roles `in_order`, its position decides."""
    names, required = list(parameters), _required(parameters)
    wanted = {"lr": names, "epochs": names, "shuffle": names, "seed": names, "w": required, "b": required}
    wanted["start"] = [name for name in names if isinstance(parameters[name].default, str)]
    wanted |= {"width": names} if is_constructor else {"x": names, "y": names}
    roles = {role: name for role, among in wanted.items() if (name := best_name(role, among))}
    # One much-copied tutorial calls its number of epochs `threshold`.
    limit = getattr(parameters.get("threshold"), "default", None)
    if isinstance(limit, int) and limit >= 10:
        roles.setdefault("epochs", "threshold")
    for role, name in zip(in_order, names, strict=False):
        if name not in roles.values():
            roles.setdefault(role, name)
    return roles


def role_of(name: str) -> str | None:
    return next((role for role in NAMES if best_name(role, [name])), None)


def best_name(role: str, names: list[str]) -> str | None:
    return next(iter(names_for(role, names)), None)


def names_for(role: str, names: list[str]) -> list[str]:
    return [name for pattern in NAMES[role] for name in names if _matches(pattern, name)]


@cache
def _matches(pattern: str, name: str) -> bool:
    # Python stores `self.__w` as `_Class__w`.
    return bool(re.fullmatch(pattern, re.sub(r"^_[A-Za-z0-9]+__|_", "", name).lower()))
