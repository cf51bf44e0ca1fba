"""An experiment decides a run: the settings, the user's own points, and the edits made along the way."""

from collections.abc import Mapping
from itertools import accumulate, pairwise
from operator import or_
from typing import Any

import numpy as np

from ...models.arithmetic import Floats
from ...models.engine.run import Edit, Run
from ...models.recommend import MOMENTA
from ...models.starts import starting_weights
from .document.edits import read_edits
from .document.own_points import OwnPoints
from .recommending import PACE_SETTINGS, Recommender, takes_recommendations
from .scene import Scene, dataset_for
from .settings.defaults import required
from .settings.parameters import MAX_WEIGHT, BadValue, without
from .settings.settings import OWN, RULE_SETTINGS, START_SETTINGS, Settings, read_settings, rule_from

ENDLESS = "the model can part these classes, and so its weights would grow for ever. An L2 penalty stops that"


class Experiment:
    """A bad setting takes its default and is named in `problems`. Damaged edits raise InputError.

    `chosen` and `edit_records` hold what the document says. `settings` and `changes` hold what is in force.
    """

    def __init__(
        self,
        settings: Mapping[str, object],
        points: OwnPoints | None = None,
        edits: object = None,
        previous: "Experiment | None" = None,
    ) -> None:
        self.points = points or OwnPoints.none()
        self.chosen, self.problems = read_settings(settings)
        #: Why `start=optimum` was replaced by the usual start, as a clause to follow "since".
        self.no_optimum: str | None = None
        self._dataset = dataset_for(self.chosen, self.points)
        while True:
            self.settings = Settings.from_choices(self.chosen, self._dataset)
            try:
                fits = previous and previous.scene.fits(self.settings, self.points)
                self.scene = (
                    previous.scene if previous and fits else Scene(self.settings, self.points, self._dataset)
                )
                self.start = self._starting_weights()
                break
            except BadValue as problem:
                if self.chosen.pop(problem.parameter.name, None) is None:
                    raise
                self.problems.append(problem)
        self.edit_records = read_edits([] if edits is None else edits, len(self.start), self.settings)
        self._stages = self._stages_under({})
        self.settings.epochs = self._stages[-1]["epochs"]
        self.rule = rule_from(self._stages[0])

    def new_run(self, changes: Mapping[str, Any] | None = None) -> Run:
        """With `changes` to the rule, a run to compare with. It has the same points, start and edits."""
        if not (changes and changes.keys() & {"activation", "batch"}):
            return self._run(self._stages_under(changes or {}))
        # Another activation or batch needs a rate of its own.
        recommender = Recommender(self.chosen, self.edit_records, self.scene, self.points)
        settings, edits = recommender.for_changed_rule(changes)
        return self._run(Experiment(settings, self.points, edits, self)._stages)

    def fixed_bias(self, weights: Floats) -> float | None:
        """The bias among these weights, if it is one neuron's and may not move."""
        return (
            None if self.rule.learn_bias or not self.scene.problem.model.is_one_unit else float(weights[-1])
        )

    @property
    def changes(self) -> list[dict[str, Any]]:
        """What each edit changes in the rule."""
        return [
            {
                "visit": record["visit"],
                "settings": {name: new[name] for name in RULE_SETTINGS if new[name] != old[name]},
            }
            for record, (old, new) in zip(self.edit_records, pairwise(self._stages), strict=True)
        ]

    @property
    def defaults(self) -> dict[str, Any]:
        """What each setting would be, had it been left alone."""
        kept = ("dataset", "digits", "predict", "hidden", "hidden_activation", "optimizer")
        about = {name: self.chosen[name] for name in kept if name in self.chosen}
        return Settings.from_choices(about, self._dataset).as_dict() | {"optimizer": Settings.optimizer}

    @property
    def left_to_the_lab(self) -> list[str]:
        """The settings that another activation would get recommendations for. A link must leave them out."""
        takes = takes_recommendations(self.chosen, self.scene)
        return [name for name in PACE_SETTINGS if takes and name not in self.chosen]

    @property
    def starts_at_optimum(self) -> bool:
        is_by_hand = without(self.chosen, [] if self.rule.learn_bias else ["b"]).keys() & START_SETTINGS
        return self.settings.start == "optimum" and not (self.no_optimum or is_by_hand)

    @property
    def notes(self) -> list[str]:
        """Sentences on what was decided for the user."""
        notes, last, scene = [], self._stages[-1], self.scene
        # On a built-in dataset the recommended values are simply its defaults, so they need no note.
        is_own = self.settings.dataset == OWN
        recommended = {name: last[name] for name in last["recommended"] if is_own and scene.is_measured}
        if recommended.get("momentum") == MOMENTA[-1]:
            cause = (
                "The powers of a column are nearly alike."
                if scene.is_polynomial
                else "Some columns are nearly alike, or a value lies very far out: is it a typing error, "
                "or a code for “missing”?"
            )
            notes.append(f"Training will be slow, and may fall short. {cause}")
        if self.no_optimum:
            notes.append(f"The run cannot start from the optimum, since {self.no_optimum}.")
        if scene.scaled_as and not is_own:
            notes += [f"Training uses {scene.scaled_as} measurements."] * scene.is_measured
        elif scene.scaled_as == "scaled":
            notes.append(f"Each pixel was divided by {scene.scaling.scale[0]:g}, and training uses those.")
        elif scene.scaled_as:
            advice = "" if scene.scaling.is_mixed else " Turn standardize off to keep your own numbers."
            notes.append(f"The features were {scene.scaled_as} to mean 0 and spread 1 for training.{advice}")
        if self.chosen.get("activation", self.rule.activation) != self.rule.activation:
            notes.append("A number is predicted with no activation, so ŷ = z.")
        if recommended.get("order") == "shuffled":
            notes.append("The rows may be sorted, so the order is shuffled.")
        if "lr" in recommended and last["batch"] == "all":
            momentum = f", momentum {last['momentum']:g}" if "optimizer" in recommended else ""
            notes.append(
                f"To suit your data, each update uses all the points, with η = {last['lr']:g}{momentum} "
                f"and an epoch limit of {last['epochs']:,}."
            )
        return notes

    def _starting_weights(self) -> Floats:
        problem, places = self.scene.problem, self.scene.weight_settings
        given = self.chosen.get("weights")
        if given and (len(given) != problem.model.size or max(map(abs, given)) > MAX_WEIGHT):
            complaint = f"must be {problem.model.size:,} numbers for this model, each within ±{MAX_WEIGHT:g}"
            raise BadValue(Settings.param.weights, f"{complaint}, and it has {len(given):,}.")
        weights = np.array(given) if given else self._named_start()
        for name in self.chosen.keys() & without(START_SETTINGS, ["weights"]):
            if name not in places:
                raise BadValue(Settings.param[name], "is not a weight of this model. Give weights instead.")
            weights[places[name]] = self.chosen[name]
        return weights

    def _named_start(self) -> Floats:
        settings, problem = self.settings, self.scene.problem
        if settings.start != "optimum":
            return starting_weights(settings.start, problem, settings.attempt)
        from ...models.analysis.optimum import Solver, why_unsolved

        rule = rule_from(settings.as_dict())
        self.no_optimum = why_unsolved(rule, problem.model)
        bias = None if rule.learn_bias else settings.b or 0.0
        if not self.no_optimum and len(problem.y):
            if best := Solver(rule, bias).fit(problem.X, problem.y):
                return best.weights
            self.no_optimum = ENDLESS
        return starting_weights("wrong", problem)

    def _stages_under(self, changes: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Every setting in force at the start, and then after each edit."""
        edited = (record.get("settings", {}) for record in self.edit_records)
        stages = accumulate(edited, or_, initial=self.settings.as_dict())
        return [stage | dict(changes) | required(self._dataset) for stage in stages]

    def _run(self, stages: list[dict[str, Any]]) -> Run:
        edits = [
            Edit(
                record["visit"],
                rule_from(values),
                tuple(map(float, record["weights"])) if "weights" in record else None,
                "carry_on" in record,
            )
            for record, values in zip(self.edit_records, stages[1:], strict=True)
        ]
        return Run(self.scene.problem, self.start, rule_from(stages[0]), stages[-1]["epochs"], edits)
