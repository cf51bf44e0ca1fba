"""What a change of each setting does to the work. `changes.py` and `document/changes.js` follow it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ....models.penalties import PENALTIES
from .settings import START_SETTINGS

# Among the settings to forget, this stands for all the values that the lab chose.
RECOMMENDED = "recommended"

OF_THE_DATASET = ("n", "noise", "gap", "digits", "predict", "seed", "holdout", "train_size", "threshold")
OF_THE_START = (*START_SETTINGS, "attempt")
OF_THE_MODEL = ("activation", "start", "lr", "batch", "epochs", RECOMMENDED)
# These are reset on a change to or from measured data, since good values for the two differ.
FITTED_TO_MEASUREMENTS = ("order", "standardize", "lr", "batch", "epochs", "features", "degree")


@dataclass(frozen=True)
class Consequence:
    """`reach` says what is affected:

    scene    the points or the model: the run starts again, and pinned lines go
    start    the run starts again
    rule     the run goes on from this moment under the new value
    run      the whole run is as if the value had held from its start
    """

    reach: Literal["scene", "start", "rule", "run"]
    forgets: tuple[str, ...] = ()
    forgets_defaults: tuple[str, ...] = ()  # only where they spell out a default, as a shared link's do
    recommends: bool = False  # the lab's recommendation is made again
    # A change to or from this value has that consequence instead.
    special: "tuple[Any, Consequence] | None" = None


NEW_SCENE = Consequence("scene", recommends=True)
NEW_LAYERS = replace(NEW_SCENE, forgets_defaults=("lr",))
NEW_START = Consequence("start", OF_THE_START)
NEW_RULE = Consequence("rule")
NEW_LOSS = Consequence("rule", recommends=True)

CONSEQUENCES = {
    "dataset": replace(NEW_SCENE, forgets=(*OF_THE_DATASET, *OF_THE_START, RECOMMENDED)),
    **dict.fromkeys(("n", "noise", "gap", "seed", "holdout", "train_size"), NEW_SCENE),
    **dict.fromkeys(("digits", "predict"), replace(NEW_SCENE, forgets=OF_THE_START)),
    "features": replace(NEW_SCENE, forgets=("weights", "rescaling", "degree")),
    **dict.fromkeys(("degree", "standardize"), replace(NEW_SCENE, forgets=(*OF_THE_START, "rescaling"))),
    "rescaling": Consequence("scene", OF_THE_START),
    # A network has its own defaults.
    "hidden": replace(
        NEW_LAYERS, forgets=OF_THE_START, special=(0, replace(NEW_SCENE, forgets=OF_THE_START + OF_THE_MODEL))
    ),
    "hidden_activation": NEW_LAYERS,
    **dict.fromkeys(
        ("activation", "loss", "batch", "learn_bias", "optimizer", "momentum", *PENALTIES), NEW_LOSS
    ),
    **dict.fromkeys(("lr", "order", "tie", "tolerance"), NEW_RULE),
    # A run is written in one notation, and under this one its updates are twice as large.
    "notation": Consequence("run", special=("signed-error", Consequence("start"))),
    **dict.fromkeys(("epochs", "threshold", RECOMMENDED), Consequence("run")),
    **dict.fromkeys(("start", "weights"), NEW_START),
    "attempt": NEW_START,
    **dict.fromkeys(START_SETTINGS.keys() - {"weights"}, Consequence("start")),
}
SCENE_SETTINGS = tuple(name for name, consequence in CONSEQUENCES.items() if consequence.reach == "scene")
