"""Why a student's code differs: the simplest explanation that reproduces all its answers to made-up inputs.

An explanation is a `Course`, which is the settings that make a rule right, and up to two slips. The inputs
are the `probes`, on which no two slips agree. Floats hold their numbers exactly, so ties are not rounded.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from typing import TYPE_CHECKING, Any, TypeAlias

from ....models.arithmetic import Floats
from ....models.rules import NOTATIONS, TIES
from ..one_update import is_signed
from ..slips import Slip, is_narrowest, tie_words
from .calling import CodeError, silenced
from .trial import SCALINGS, Course

if TYPE_CHECKING:
    from .loops import StudentLoop
    from .updates import StudentUpdate

Changes = dict[str, Any]
Student: TypeAlias = "StudentLoop | StudentUpdate"


@dataclass(frozen=True)
class Diagnosis:
    rule: Course  # the one that was asked for
    changes: Changes
    slips: list[str]

    @property
    def words(self) -> str:
        if not self.changes:
            return " ".join(self.slips)
        settings = ", ".join(f"{name}={value!r}" for name, value in self.changes.items()).replace("'", '"')
        if self.slips:
            return f"{' '.join(self.slips)} The rest follows another rule, which check takes as {settings}."
        return f"{self._difference()} Yours is right with {settings}: if your course has that, tell check so."

    def _difference(self) -> str:
        theirs = replace(self.rule, **self.changes)
        if self.changes.get("batch") == "all":
            return "Your predictions are made once an epoch, before the weights move. Here each is new."
        if "batch" in self.changes:
            return "Here the weights move once for each epoch."
        if "reduction" in self.changes:
            yours, here = ("summed", "averaged") if theirs.reduction == "sum" else ("averaged", "summed")
            return f"The points' updates are {yours}. Here they are {here}."
        if "activation" in self.changes:
            return {
                "linear": "The score z is used in place of the output ŷ, as in Adaline.",
                "sigmoid": "Your output ŷ is the sigmoid's.",
                "step": "Your output ŷ is the step's, rounded to a class.",
            }[theirs.activation]
        if is_signed(theirs) != is_signed(self.rule):
            here = "−1 or +1" if is_signed(self.rule) else "0 or 1"
            return f"Textbooks differ between labels of 0/1 and of ±1. Here y is {here}."
        if "squared_error" in self.changes:
            size, loss = ("twice", "(y − ŷ)²") if theirs.squared_error == "plain" else ("half", "½ (y − ŷ)²")
            return f"The update is {size} as large as here, since it descends {loss}."
        if "notation" in self.changes:
            return "With labels of ±1, some textbooks add η y x, and some η (y − ŷ) x, which is twice that."
        return tie_words(self.rule)


def diagnose(student: Student, rule: Course, in_any_course: bool = True) -> Diagnosis | None:
    """None where nothing fits, or where the explanations that fit best have no slip in common."""
    fits, courses = _fitting(student), _courses_near(rule, student.batches) if in_any_course else [{}]
    # A slip under another activation or batch would fit too much code by chance.
    alike = [changes for changes in courses if not changes.keys() & {"activation", "batch"}]
    for count, changes in [*product([0], courses), *product([1], alike), (2, {})]:
        course = replace(rule, **changes)
        found = [
            (way, [slip.words for slip in some])
            for some in combinations(student.slips(course), count)
            if (way := _combined(some)) is not None and fits(course, way)
        ]
        if found:
            best = [words for way, words in found if is_narrowest(way, [other for other, _ in found])]
            shared = [words for words in best[0] if all(words in other for other in best)]
            return Diagnosis(rule, changes, shared) if shared or not count else None
    return None


def is_right(student: Student, rule: Course) -> bool:
    return _fitting(student)(rule, {})


def _fitting(student: Any) -> Callable[[Course, dict[str, Any]], bool]:
    """A function that tells whether a rule, with the slips in a `way`, gives all the student's answers."""
    probes, answers = cache(student.probes), {}

    def answer(number: int, rule: Course) -> Floats | None:
        # All that the student's code sees of the course is its labels.
        key = number, is_signed(rule)
        if key not in answers:
            try:
                with silenced():
                    answers[key] = student.answer(probes(rule)[number])
            except CodeError:
                answers[key] = None
        return answers[key]

    return lambda rule, way: all(
        (given := answer(number, rule)) is not None and probe.gives(given, **way)
        for number, probe in enumerate(probes(rule))
    )


def _combined(slips: Sequence[Slip]) -> dict[str, Any] | None:
    """None for slips that exclude each other."""
    way = {name: value for slip in slips for name, value in slip.way.items()}
    return way if len(way) == sum(len(slip.way) for slip in slips) else None


def _courses_near(rule: Course, batches: Sequence[Changes]) -> list[Changes]:
    """Each course, as what it changes in the rule. The nearest come first."""
    signed = [] if "notation" in rule.label_kind.ignored else [rule.notation if is_signed(rule) else "signed"]
    notations, squares = ["binary", *signed], SCALINGS["squared_error"]
    courses = [
        *({"activation": "step", "notation": name, "tie": tie} for name, tie in product(NOTATIONS, TIES)),
        *({"activation": "sigmoid", "notation": name} for name in notations),
        *({"activation": "linear", "notation": n, "squared_error": s} for n in notations for s in squares),
    ]
    changes = [
        {name: value for name, value in (course | batch).items() if value != getattr(rule, name)}
        for batch, course in product(batches, courses)
        if rule.label_kind.required.items() <= course.items()
    ]
    return sorted(changes, key=len)
