"""The conventions of some textbooks and courses, each as the settings that give its runs."""

from dataclasses import dataclass
from typing import Any

MANY_CLASSES_NOTE = (
    "The book's conventions are for two classes. With more, the lab trains one multiclass perceptron, "
    "while scikit-learn trains a perceptron for each class against the rest, so the runs differ."
)


@dataclass(frozen=True)
class Book:
    title: str
    settings: dict[str, Any]


def _book(title: str, tie: str, notation: str, start: str, lr: float) -> Book:
    as_printed = {"learn_bias": "on", "standardize": "off", "order": "fixed"}
    return Book(title, {"tie": tie, "notation": notation, "start": start, "lr": lr} | as_printed)


# docs/maths.md names the source of each.
BOOKS = {
    "cornell": _book("Cornell CS4780", "mistake", "signed", "zero", 1),
    "daume": _book("Daumé", "mistake", "signed", "zero", 1),
    "mitchell": _book("Mitchell", "zero", "signed-error", "random", 0.1),
    "raschka": _book("Raschka", "one", "binary", "zero", 0.1),
    "scikit-learn": _book("scikit-learn", "mistake", "signed", "zero", 1),
}
