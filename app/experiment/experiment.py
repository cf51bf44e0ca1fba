"""An experiment decides a run: the settings, the user's own points, and the edits made along the way."""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from operator import or_
from typing import Any

import numpy as np

from ...datasets import DataError
from ...models.arithmetic import Floats
from ...models.run import Edit, Run
from ...models.starts import starting_weights
from ...models.suiting import MOST_EPOCHS, suited_pace
from .edits import read_edits
from .measured import SUITED_SETTINGS, has_one_column, insists_on_suiting, is_suited, with_suit_settled
from .own_points import OwnPoints
from .scene import Scene
from .settings import RULE_SETTINGS, Settings, read_settings, rule_from

# A shorter list is an exercise, whose order is part of the question.
FEWEST_TO_SHUFFLE = 50


class Experiment:
    """A bad setting takes its default and is named in `problems`. Damaged edits raise InputError.

    `chosen` and `edit_records` hold what the user chose. `settings` and `changes` hold what is in force.
    """

    def __init__(
        self,
        settings: Mapping[str, object],
        points: OwnPoints | None = None,
        edits: object = None,
        previous: "Experiment | None" = None,
        on_page: bool = False,
    ) -> None:
        self.points = points or OwnPoints.none()
        chosen, self.problems = read_settings(settings, on_page)
        self.chosen = with_suit_settled(chosen, self.points)
        self._is_suited = is_suited(self.chosen, self.points)
        self._for_the_points: dict[str, Any] = {}
        if has_one_column(self.chosen, self.points):
            self._for_the_points["features"] = ["x1"]
        self.scene = self._scene(previous, on_page)
        is_long_file = self.scene.is_measured and len(self.scene.train) >= FEWEST_TO_SHUFFLE
        if "order" not in self.chosen and is_long_file and self.scene.is_sorted_and_overlapping:
            # In that order, every epoch would end by leaning on the last class alone.
            self._for_the_points["order"] = "shuffled"
        self._unsuited = self._settings(self.chosen).as_dict()

        self.start = self._starting_weights()
        hidden = self._unsuited["hidden"]
        self.edit_records = read_edits([] if edits is None else edits, len(self.start), hidden, on_page)
        # Weights set before the first visit are the start. A hidden layer's have no settings to hold them.
        if self.edit_records and self.edit_records[0]["visit"] == 0 and "weights" in self.edit_records[0]:
            self.start = np.array(self.edit_records[0]["weights"], dtype=float)

        self._stages = self._stages_under({})
        self.settings = Settings(**self._stages[0] | {"epochs": self._stages[-1]["epochs"]})
        self.rule, self.edits = rule_from(self._stages[0]), self._edits(self._stages)

    def new_run(self, changes: Mapping[str, Any] | None = None) -> Run:
        """With `changes` to the rule, the twin that has the same start and edits."""
        stages = self._stages_under(changes) if changes else self._stages
        rule, epochs = rule_from(stages[0]), stages[-1]["epochs"]
        return Run(self.scene.problem, self.start, rule, epochs, self._edits(stages))

    @property
    def changes(self) -> list[dict[str, Any]]:
        """What each edit changes in the rule. A new activation may bring its own rate and batch."""
        return [
            {
                "visit": record["visit"],
                "settings": {name: new[name] for name in RULE_SETTINGS if new[name] != old[name]},
            }
            for record, (old, new) in zip(self.edit_records, pairwise(self._stages), strict=True)
        ]

    @property
    def defaults(self) -> dict[str, Any]:
        """What each setting would be at the start, had the user left it alone."""
        kept = {name: self._unsuited[name] for name in ("dataset", "hidden")}
        return self._settings(kept).as_dict() | self._suited(self._unsuited | {"batch": "all"})

    @property
    def following_the_data(self) -> list[str]:
        """The settings that would change with the activation. A link must not spell them out."""
        return [name for name in SUITED_SETTINGS if self._is_suited and name not in self.chosen]

    @property
    def ends_at_suited_rate(self) -> bool:
        return self._stages[-1]["lr"] == self._suited(self._stages[-1]).get("lr")

    @property
    def notes(self) -> list[str]:
        """Sentences on what was decided for the user."""
        notes, last = [], self._stages[-1]
        if self._suited(last).get("epochs") == MOST_EPOCHS:
            notes.append(
                "A value lies very far out: is it a typing error, or a code for “missing”? "
                "Even on rescaled features, training will be slow and may fall short."
            )
        elif self.scene.problem.is_rescaled:
            notes.append(
                "A few far points, or two columns that are nearly alike, would make the sigmoid crawl. "
                "So the features were rescaled, and training uses those."
            )
        elif self.scene.is_standardized:
            notes.append(
                "The features were standardized to mean 0 and spread 1, and training uses those. "
                "Turn standardize off to keep your own numbers."
            )
        if last["order"] == "shuffled" == self._for_the_points.get("order"):
            notes.append("The rows are sorted by class and the classes overlap, so the order is shuffled.")
        if self.ends_at_suited_rate:
            notes.append(
                f"To suit your data, each update uses all the points, with η = {last['lr']:g} "
                f"and an epoch limit of {last['epochs']:,}."
            )
        return notes

    def _settings(self, chosen: Mapping[str, Any]) -> Settings:
        return Settings.from_choices(self._for_the_points | dict(chosen))

    def _scene(self, previous: "Experiment | None", on_page: bool) -> Scene:
        settings = self._settings(self.chosen)
        if previous and previous.scene.fits(settings, self.points):
            return previous.scene
        try:
            return Scene(settings, self.points)
        except DataError as error:
            if "holdout" not in self.chosen:
                raise
            self.problems.append("Test points must leave a point to train on." if on_page else str(error))
            del self.chosen["holdout"]
            return Scene(self._settings(self.chosen), self.points)

    def _starting_weights(self) -> Floats:
        values, problem = self._unsuited, self.scene.problem
        weights = starting_weights(values["start"], problem, values["attempt"])
        if insists_on_suiting(values):
            weights[problem.largest_inputs == 0] = 0.0  # no update would ever move them
        for place, name in enumerate(self.scene.weight_settings):
            if name in self.chosen:
                weights[place] = self.chosen[name]
        return weights

    def _stages_under(self, changes: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Every setting in force at the start, and then after each edit."""
        edited = (record.get("settings", {}) for record in self.edit_records)
        stages = []
        for so_far in accumulate(edited, or_, initial=self.chosen):
            chosen = so_far | dict(changes)
            stages.append(self._unsuited | self._suited(self._unsuited | {"batch": "all"} | chosen) | chosen)
        return stages

    def _suited(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """The suited rate and limit hold for whole batches, in which the order is of no account."""
        if not self._is_suited or values["batch"] != "all" or (rule := rule_from(values)).is_step:
            return {}
        lr, epochs = suited_pace(self.scene.problem, rule)
        return {"lr": lr, "batch": "all", "epochs": epochs, "order": "fixed"}

    def _edits(self, stages: list[dict[str, Any]]) -> list[Edit]:
        return [
            Edit(
                record["visit"],
                rule_from(values),
                tuple(map(float, record["weights"])) if record["visit"] and "weights" in record else None,
                "carry_on" in record,
            )
            for record, values in zip(self.edit_records, stages[1:], strict=True)
        ]
