"""Reference solvers: what is true of a set of points, whatever the learner does.

X has shape (n, d), and y holds n labels, each 0 or 1. "Exact" means on the decimals as they are written.
"""

from .best_line import fewest_mistakes
from .hulls import hull_evidence
from .line import Line
from .logistic import logistic_optimum
from .margins import MaxMargin, max_margin, mistake_bound
from .ranking import average_precision, roc_auc
from .separability import has_finite_optimum, is_separable
