"""The maths: arrays in, values out. The learning rule is in `training.py`."""

from .estimators.conventions import NotFittedError
from .estimators.estimators import Adaline, LinearRegression, LogisticRegression, Network, Perceptron

__all__ = ["Adaline", "LinearRegression", "LogisticRegression", "Network", "NotFittedError", "Perceptron"]
