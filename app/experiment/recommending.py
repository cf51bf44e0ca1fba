"""Puts the lab's recommendations into a document, as plain values. `models/recommend.py` works them out.

It runs when the user acts. The setting `recommended` names the values that the lab chose, at the start and
after each edit, so that they can be replaced when the data or the rule changes. Here "units" are the settings
that scale the inputs, and "pace" is the rate, the batch and the other PACE_SETTINGS.
"""

from collections.abc import Mapping
from itertools import accumulate
from operator import or_
from typing import Any

from ...datasets import DATASETS
from ...models import recommend
from ...models.arithmetic import Floats
from ...models.heads import LEAST_SQUARES
from ...models.rules import Rule
from .document.own_points import OwnPoints
from .scene import Scene
from .settings.parameters import without
from .settings.settings import START_SETTINGS, Settings, rule_from

Values = dict[str, Any]

PACE_SETTINGS = ("lr", "batch", "epochs", "order", "optimizer", "momentum", "tolerance")
UNIT_SETTINGS = ("standardize", "rescaling")
STANDARDIZED = {"standardize": "on"}
# Pictures of at least this many pixels a side can nearly always be told apart, so no optimum is sought.
LARGE_PICTURE = 8
# At a rate of 1, a line of best fit on a standardized input is found in one update, with no descent to see.
WATCHABLE_RATE = 0.3


def takes_recommendations(chosen: Mapping[str, Any], scene: Scene) -> bool:
    """Whether the sigmoid and Adaline get a rate, a batch and an epoch limit that suit the points."""
    entry, points = DATASETS.get(chosen.get("dataset", Settings.dataset)), scene.dataset
    if scene.problem.model.hidden or not len(points.y):
        return False
    if entry or points.predicts_number:
        return not entry or entry.takes_recommendations
    return scene.is_measured and not recommend.is_exercise(_columns(scene))


class Recommender:
    """Works on a document's checked settings and edits, which gave `scene`.

    A stage is the part of the run from one edit to the next.
    """

    def __init__(self, chosen: Values, edits: list[Values], scene: Scene, points: OwnPoints) -> None:
        self._edits, self._scene, self._points = edits, scene, points
        self._stages = list(accumulate((edit.get("settings", {}) for edit in edits), or_, initial=chosen))
        self._is_network = bool(scene.problem.model.hidden)
        self._given = [self._given_in(stage) for stage in self._stages]
        start = self._given[0]
        self._has_lab_units = "standardize" in chosen.get("recommended", [])
        self._applies = takes_recommendations(chosen, scene)
        is_left_open = "lr" not in start and ("batch" not in start or self._has_lab_units)
        self._is_wanted = self._applies and is_left_open

    def units(self, is_mid_run: bool) -> tuple[Values, Values]:
        """The units that the document's weights are in, and those that the run should have."""
        if not self._chooses_units:
            return {}, {}
        start = self._given[0]
        held = {name: self._stages[0][name] for name in UNIT_SETTINGS if name in self._stages[0]}
        if "rescaling" in held:
            return held, held  # Only stored work has one, and it keeps it.
        needs_scaling = self._calls_for_scaling()
        if not self._has_lab_units:
            held = STANDARDIZED if needs_scaling else {}
        # Starting weights and a fixed bias are meant in the units at hand.
        keeps_units = not held and bool(start.keys() & START_SETTINGS or start.get("learn_bias") == "off")
        is_kept = self._has_lab_units and is_mid_run
        is_wanted = needs_scaling or is_kept or (self._starts_smooth() and not keeps_units)
        return held, STANDARDIZED if is_wanted else {}

    def values(self, units: Values, first_stage: int = 0) -> tuple[Values, list[Values]]:
        """The settings and the edits, with the lab's values renewed from this stage on."""
        scene = self.scene_in(units)
        parts = [self._stages[0], *(edit.get("settings", {}) for edit in self._edits)]
        in_force = self._stages[first_stage - 1] if first_stage else {}
        for stage in range(first_stage, len(parts)):
            given, defaults = self._given[stage], self._defaults(stage)
            own = without(self._pace(stage, scene), given) | self._zero_start(stage, scene, units)
            # An edit cannot unset a value, so it sets the default.
            back = (name for name in PACE_SETTINGS if in_force.get(name, defaults[name]) != defaults[name])
            own = {name: defaults[name] for name in back if name not in given} | own
            names = [name for name in (*units, *own) if name != "rescaling"]
            lab = own | {"recommended": names} | ({} if stage else units)
            kept = {name: value for name, value in parts[stage].items() if name in given and name not in lab}
            parts[stage] = kept | {
                name: value for name, value in lab.items() if value != in_force.get(name, [])
            }
            in_force = in_force | parts[stage]
        edits = [
            without(edit, ["settings"]) | ({"settings": part} if part else {})
            for edit, part in zip(self._edits, parts[1:], strict=True)
        ]
        return parts[0], edits

    def for_changed_rule(self, changes: Mapping[str, Any]) -> tuple[Values, list[Values]]:
        """The settings and edits of the same run, in the same units, with these changes to its rule."""

        def changed(part: Values) -> Values:
            names = [name for name in part.get("recommended", []) if name not in changes]
            return without(part, changes) | ({"recommended": names} if "recommended" in part else {})

        start = self._stages[0]
        edits = [edit | {"settings": changed(edit.get("settings", {}))} for edit in self._edits]
        other = Recommender(changed(start) | dict(changes), edits, self._scene, self._points)
        return other.values({name: start[name] for name in UNIT_SETTINGS if name in start})

    def scene_in(self, units: Values) -> Scene:
        settings = Settings.from_choices(self._given[0] | units, self._scene.dataset)
        if not self._scene.fits(settings, self._points):
            return Scene(settings, self._points, self._scene.dataset)
        return self._scene

    def _given_in(self, stage: Values) -> Values:
        """The values that the user chose. They include a network's rate, batch and epochs."""
        kept = ("lr", "batch", "epochs") if self._is_network else ()
        recommended = (name for name in stage.get("recommended", []) if name not in kept)
        return without(stage, [*recommended, "recommended", "rescaling"])

    def _defaults(self, stage: int) -> Values:
        given = without(self._given[stage], PACE_SETTINGS)
        return Settings.from_choices(given, self._scene.dataset).as_dict()

    def _rule_in(self, stage: int) -> Rule:
        return rule_from(Settings.from_choices(self._given[stage], self._scene.dataset).as_dict())

    @property
    def _chooses_units(self) -> bool:
        scene, is_open = self._scene, self._given[0].get("standardize", "auto") == "auto"
        return is_open and scene.is_measured and not scene.dataset.image_side and len(scene.train) > 0

    def _is_smooth(self, stage: int) -> bool:
        return not (self._is_network or self._rule_in(stage).is_step)

    def _starts_smooth(self) -> bool:
        return self._wants_pace(0, in_any_batch=True)

    def _calls_for_scaling(self) -> bool:
        scene = self._scene
        is_built_in = self._stages[0].get("dataset") in DATASETS
        return is_built_in or recommend.calls_for_scaling(_columns(scene)[scene.train])

    def _wants_pace(self, stage: int, in_any_batch: bool = False) -> bool:
        """Whether to recommend a pace here. That is done only for whole batches, whoever chose them."""
        values, given = self._stages[stage], self._given[stage]
        has_lab_batch = "batch" in values.get("recommended", []) and values.get("batch") == "all"
        is_whole = in_any_batch or given.get("batch", "all") == "all"
        return self._is_smooth(stage) and is_whole and (self._is_wanted or has_lab_batch)

    def _pace(self, stage: int, scene: Scene) -> Values:
        rule = self._rule_in(stage)
        order = {"order": "shuffled"} if _is_better_shuffled(scene) else {}
        if scene.dataset.image_side >= LARGE_PICTURE and not rule.l2:
            if not self._is_smooth(stage):
                return order
            return order | {"lr": recommend.single_point_rate(scene.problem, rule)}
        if not self._wants_pace(stage):
            return order
        pace = self._whole_batch_pace(stage, scene)
        is_line = rule.head(scene.label.classes) is LEAST_SQUARES and scene.problem.X.shape[1] <= 2
        if is_line and pace.get("optimizer", rule.optimizer) == "sgd":
            pace["lr"] = min(pace["lr"], WATCHABLE_RATE)
        return pace

    def _whole_batch_pace(self, stage: int, scene: Scene) -> Values:
        return recommend.recommend(scene.problem, self._rule_in(stage), self._given[stage])

    def _zero_start(self, stage: int, scene: Scene, units: Values) -> Values:
        """No update would ever move the weight of a column that never varies."""
        given = self._given[0]
        if not (units and self._starts_smooth()) or "weights" in given:
            return {}
        never_vary = (
            name for name, place in scene.weight_settings.items() if not scene.problem.largest_inputs[place]
        )
        return {name: 0.0 for name in never_vary if name not in given}


def _columns(scene: Scene) -> Floats:
    return scene.dataset.X if scene.dataset.inputs is None else scene.dataset.inputs


def _is_better_shuffled(scene: Scene) -> bool:
    """With sorted rows that no line separates, every epoch would end biased toward the last rows."""
    if not (scene.is_measured and recommend.needs_shuffling(scene.problem)):
        return False
    from ...models.analysis import is_separable

    is_small = scene.problem.model.classes == 2 and scene.features
    return not (is_small and is_separable(scene.unscaled[scene.train], scene.problem.y))
