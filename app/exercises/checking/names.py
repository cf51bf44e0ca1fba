"""What students and tutorials call things."""

import re
from functools import cache

COUNT = "(n|num|nb|no|number)(of)?"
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
