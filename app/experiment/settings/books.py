"""The conventions of some textbooks and courses, each as the settings that give its runs."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Book:
    title: str
    settings: dict[str, Any]


def _book(title: str, tie: str, notation: str, start: str, lr: float) -> Book:
    return Book(title, {"tie": tie, "notation": notation, "learn_bias": "on", "start": start, "lr": lr})


# docs/maths.md names the source of each.
BOOKS = {
    "cornell": _book("Cornell CS4780", "mistake", "signed", "zero", 1),
    "daume": _book("Daumé", "mistake", "signed", "zero", 1),
    "mitchell": _book("Mitchell", "zero", "signed-error", "random", 0.1),
    "raschka": _book("Raschka", "one", "binary", "zero", 0.1),
    "scikit-learn": _book("scikit-learn", "mistake", "signed", "zero", 1),
}
