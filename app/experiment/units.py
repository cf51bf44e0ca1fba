"""Moves a run into the units that the sigmoid needs on awkward points, and out of them again.

`suit=rescaled` marks work whose weights are in those units. The lines stay where they are in the picture.
"""

from ...models.arithmetic import Floats
from ...models.rescaling import crawls
from .changes import reset
from .experiment import Experiment
from .scene import Scene


def in_suited_units(experiment: Experiment) -> Experiment:
    """The experiment itself if its units will do. A run has one set of units, so others start it again."""
    suit = _wanted_suit(experiment)
    if suit == experiment.settings.suit:
        return experiment
    fresh = reset({"settings": experiment.chosen, "edits": experiment.edit_records, "view": {}})
    settings = fresh["settings"] | {"suit": suit}
    moved = Experiment(settings, experiment.points)
    names = moved.scene.weight_settings
    if fresh["edits"] or settings.keys() & names:
        start = converted(experiment.start, experiment.scene, moved.scene).tolist()
        moved = Experiment(settings | dict(zip(names, start, strict=True)), experiment.points, previous=moved)
    moved.problems = experiment.problems
    return moved


def converted(weights: Floats, old: Scene, new: Scene) -> Floats:
    return new.scaling.in_scaled_units(old.scaling.in_own_units(weights))


def _wanted_suit(experiment: Experiment) -> str:
    settings, rules = experiment.settings, [experiment.rule, *(edit.rule for edit in experiment.edits)]
    if settings.suit == "rescaled":
        return "rescaled" if any(rule.activation == "sigmoid" for rule in rules) else "on"
    last = rules[-1]
    # A penalty and a fixed bias are meant in the units at hand.
    is_free = settings.standardize == "auto" and last.learn_bias and not last.l2
    is_suited = last.activation == "sigmoid" and experiment.ends_at_suited_rate
    return "rescaled" if is_free and is_suited and crawls(experiment.scene.problem) else settings.suit
