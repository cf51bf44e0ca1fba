"""The maths: arrays in, values out. The learning rule is in `training.py`."""

from .estimators import Adaline, LogisticRegression, NotFittedError, Perceptron

__all__ = ["Adaline", "LogisticRegression", "NotFittedError", "Perceptron"]
