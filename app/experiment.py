"""An experiment: the settings, the user's own points and the edits made during the run. It decides the run."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ..datasets import DataError
from ..models.arithmetic import Floats
from ..models.run import Edit, Run
from ..models.starts import starting_weights
from .own_points import OwnPoints, is_numbers
from .parameters import InputError
from .scene import Scene
from .settings import MAX_WEIGHT, RULE_SETTINGS, WEIGHT_SETTINGS, Settings, read_settings, rule_from

MAX_EDITS = 10_000
MAX_VISITS = 10**10


class Experiment:
    """A bad setting takes its default and is named in `problems`. Damaged edits raise InputError."""

    def __init__(
        self,
        settings: Mapping[str, object],
        points: OwnPoints | None = None,
        edits: object = None,
        previous: "Experiment | None" = None,
    ) -> None:
        self.chosen, self.problems = read_settings(settings)
        self.settings = Settings.from_choices(self.chosen)
        self.points = points or OwnPoints.none()
        if previous and previous.scene.fits(self.settings, self.points):
            self.scene = previous.scene
        else:
            self.scene = self._new_scene()
        self.rule = rule_from(self.settings.as_dict())
        self.start = self._starting_weights()
        self.edits = self._read_edits([] if edits is None else edits)
        # Weights set before the first visit are the start. A hidden layer's have no settings to hold them.
        if self.edits and self.edits[0].visit == 0 and self.edits[0].weights:
            self.start = np.array(self.edits[0].weights)
            self.edits[0] = Edit(0, self.edits[0].rule)

    def new_run(self, activation: str | None = None) -> Run:
        """With `activation`, the twin that has the same start, edits and visits."""
        change = {"activation": activation} if activation else {}
        edits = [replace(edit, rule=replace(edit.rule, **change)) for edit in self.edits]
        return Run(self.scene.problem, self.start, replace(self.rule, **change), self.settings.epochs, edits)

    def _new_scene(self) -> Scene:
        try:
            return Scene(self.settings, self.points)
        except DataError as error:
            if "holdout" not in self.chosen:
                raise
            self.problems.append(str(error))
            del self.chosen["holdout"]
            self.settings = Settings.from_choices(self.chosen)
            return Scene(self.settings, self.points)

    def _starting_weights(self) -> Floats:
        weights = starting_weights(self.settings.start, self.scene.problem, self.settings.attempt)
        for place, name in enumerate([*(WEIGHT_SETTINGS[name] for name in self.scene.features), "b"]):
            if name in self.chosen:
                weights[place] = self.chosen[name]
        return weights

    def _read_edits(self, raw: object) -> list[Edit]:
        if not isinstance(raw, list) or len(raw) > MAX_EDITS:
            raise InputError(f"The edits are damaged: they must be a list of at most {MAX_EDITS:,}.")
        edits: list[Edit] = []
        values = self.settings.as_dict()
        for number, edit in enumerate(raw, 1):
            earliest = edits[-1].visit + 1 if edits else 0
            if fault := self._fault_in(edit, earliest):
                raise InputError(f"Edit {number} is damaged: {fault}.")
            changes, problems = read_settings(edit.get("settings", {}) | {"hidden": self.settings.hidden})
            if problems:
                raise InputError(f"Edit {number} is damaged: {problems[0]}")
            values |= changes
            weights = tuple(map(float, edit["weights"])) if "weights" in edit else None
            edits.append(Edit(edit["visit"], rule_from(values), weights, edit.get("carry_on") is True))
        return edits

    def _fault_in(self, edit: Any, earliest: int) -> str | None:
        if not isinstance(edit, dict) or type(edit.get("visit")) is not int:
            return "it has no visit number"
        if not earliest <= edit["visit"] <= MAX_VISITS:
            return "its visit number is out of order"
        changes = edit.get("settings", {})
        if not isinstance(changes, dict) or not changes.keys() <= set(RULE_SETTINGS):
            return f"it may change only {', '.join(RULE_SETTINGS)}"
        if "weights" in edit and not (
            is_numbers(edit["weights"], MAX_WEIGHT) and len(edit["weights"]) == len(self.start)
        ):
            return f"its weights must be {len(self.start)} numbers"
        return None
