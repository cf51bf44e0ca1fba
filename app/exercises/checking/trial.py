"""One run of a student's code beside the right rule."""

from dataclasses import dataclass, field

from ....models.arithmetic import Floats
from ....models.labels import Label, label_with
from ....models.rules import Rule
from ...experiment.experiment import Experiment
from ..one_update import Question, label

MOST_VISITS = 10_000
# The settings that only `check` has. Each scales the update by a constant, and the first value is the lab's.
SCALINGS = {"reduction": ("mean", "sum"), "squared_error": ("half", "plain")}


@dataclass(frozen=True)
class Course(Rule):
    """The rule that counts as right in the student's course."""

    reduction: str = "mean"  # of a batch's updates
    squared_error: str = "half"
    label_kind: Label = field(default=label_with(2))

    @property
    def error_scale(self) -> float:
        return 2.0 if (self.activation, self.squared_error) == ("linear", "plain") else super().error_scale

    def given(self, y: float) -> float:
        """A label as the student's code gets it."""
        return self.label_kind.value_type(label(y, self))


@dataclass(frozen=True, eq=False)
class Mismatch:
    """Where the student's code first differs."""

    visit: int | None  # None where the code could not be run at all
    expected: Floats | None
    answer: Floats | None  # None where the code broke
    question: Question | None = None  # None where a loop's visits cannot be told apart
    fault: str | None = None  # why it broke
    last_visit: int | None = None  # of the loop's call that differs
    given: str | None = None  # what that call was given


@dataclass(frozen=True, eq=False)
class Trial:
    experiment: Experiment
    rule: Course
    path: list[Floats]  # the weights that both rules passed through
    visits: int
    mismatch: Mismatch | None
    is_loop: bool = False
