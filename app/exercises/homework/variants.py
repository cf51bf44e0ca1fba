"""One exercise for each student, with its working."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ....datasets.wording import quoted
from ....models.rules import Rule
from ...experiment.document.own_points import OwnPoints
from ...experiment.experiment import Experiment
from ...experiment.settings.parameters import InputError, declared, read_value
from ...experiment.settings.settings import OWN, Settings, read_settings, rule_from
from ...experiment.settings.view import View
from ...experiment.wording import worksheet
from ..dealing import MOST_VISITS, Exercise, deal
from .roster import Student

WEIGHTS = ("w1", "w2", "b")
RULE = ("lr", "tie", "notation", "learn_bias")
CHOOSABLE = ("seed", "n", *RULE, "start", *WEIGHTS)
OPTIONS = (*CHOOSABLE, "book")
DEFAULTS = {"n": 4, "lr": 1.0, "start": "zero"}
THETA = declared(View)["theta"]
LARGEST_NUMBER, MOST_DECIMALS = 100, 3
MOST_DEALS = 100


@dataclass(frozen=True)
class Variant:
    student: Student
    exercise: Exercise
    sheet: dict[str, Any]  # the table of visits, as the engine makes it
    note: str = ""

    def weights_after(self, visits: int) -> list[float]:
        """As they are written, so the last may be θ."""
        return self.sheet["rows"][visits - 1][-len(WEIGHTS) :]

    @property
    def final_weights(self) -> list[float]:
        return self.weights_after(len(self.sheet["rows"]))


class Homework:
    """What is the same for the whole class. A setting that does not suit work on paper raises InputError."""

    def __init__(self, given: Mapping[str, object], updates: int, theta: str = "off") -> None:
        chosen, problems = read_settings(given)
        if problems:
            raise InputError(problems[0])
        for name, value in chosen.items():
            if name in ("lr", *WEIGHTS) and (
                abs(value) > LARGEST_NUMBER or round(value, MOST_DECIMALS) != value
            ):
                raise InputError(
                    f"For work on paper, {name} may have {MOST_DECIMALS} decimals and a size of up to "
                    f"{LARGEST_NUMBER}, so not {value:.12g}."
                )
        if updates < 1:
            raise InputError(f"updates must be 1 or more, not {updates}.")
        self.settings, self.updates = Settings(**DEFAULTS | chosen).as_dict(), updates
        self.rule: Rule = rule_from(self.settings)
        self.shows_theta: bool = read_value(THETA, theta) == "on"

    @property
    def unusual_options(self) -> dict[str, Any]:
        """Those that are not at their defaults."""
        usual = Settings(**DEFAULTS).as_dict()
        options = {name: self.settings[name] for name in CHOOSABLE if self.settings[name] != usual[name]}
        return options | ({"theta": "on"} if self.shows_theta else {})

    def variants(self, students: list[Student]) -> Iterator[Variant]:
        """In the roster's order. Students affect each other only by equal names or equal points."""
        # Of namesakes, the lowest ID, which is likely the oldest, is dealt by the name alone.
        by_falling_id = sorted(students, key=lambda student: (len(student.id), student.id), reverse=True)
        first_named = {student.plain_name: student for student in by_falling_id}
        holders: dict[frozenset[tuple[int, ...]], Student] = {}
        for student in students:
            is_namesake = first_named[student.plain_name] is not student
            note = f"{quoted(student.title)} has a namesake, and was dealt by ID too." if is_namesake else ""
            for attempt in range(MOST_DEALS):
                exercise = self._deal(f"{student.plain_name}\n{student.id * is_namesake}\n{attempt}")
                holder = holders.setdefault(frozenset(exercise.points), student)
                if holder is student:
                    break
                note = (
                    f"{quoted(student.title)} drew the points of {quoted(holder.title)}, and was dealt again."
                )
            else:
                raise InputError(f"There are too few such exercises for {len(students):,} students.")
            yield Variant(student, exercise, self._sheet(exercise), note)

    def _deal(self, key: str) -> Exercise:
        settings = self.settings
        otherwise = 0 if settings["start"] == "zero" else None
        w1, w2, b = (otherwise if settings[name] is None else settings[name] for name in WEIGHTS)
        seed = int.from_bytes(hashlib.sha256(f"{settings['seed']}\n{key}".encode()).digest())
        is_wrong = settings["start"] == "wrong"
        return deal(
            seed, self.rule, self.updates, points=settings["n"], start=(w1, w2, b), starts_wrong=is_wrong
        )

    def _sheet(self, exercise: Exercise) -> dict[str, Any]:
        settings = {name: self.settings[name] for name in RULE} | dict(
            zip(WEIGHTS, exercise.start, strict=True)
        )
        experiment = Experiment(settings | {"dataset": OWN}, OwnPoints(exercise.dataset(), from_file=False))
        return worksheet.sheet(experiment.scene, experiment.new_run(), 0, MOST_VISITS, self.shows_theta)
