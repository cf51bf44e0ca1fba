"""Reference solvers: what is true of a set of points, whatever the learner does."""

from .line import Line
from .separability import has_finite_optimum, is_separable

__all__ = ["Line", "has_finite_optimum", "is_separable"]
