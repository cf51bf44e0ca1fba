"""The defaults that depend on the points and on the model. Links leave them out, so they must not change."""

from collections.abc import Mapping
from typing import Any

from ....datasets import DATASETS, Dataset
from ....models.labels import label_with
from ....models.optimizers import OPTIMIZERS
from ....models.recommend import NETWORK_BATCH, NETWORK_EPOCHS, network_rate

HIDDEN_LAYER_DEFAULTS = {
    "activation": "sigmoid",
    "start": "random",
    "batch": NETWORK_BATCH,
    "epochs": NETWORK_EPOCHS,
}
# A linear output does not saturate, and a picture has many inputs, so high rates overshoot.
HIGHEST_RATE_FOR_LINEAR_OUTPUT, HIGHEST_RATE_FOR_PICTURES = 0.02, 0.1
# From zero at η = 1, an update adds or subtracts the picture itself.
PICTURE_DEFAULTS = {"start": "zero", "lr": 1.0}
EPOCHS_OF_A_NETWORK_ON_PICTURES = 50


def hidden_layers(hidden: int | list[int] | None) -> tuple[int, ...]:
    return tuple(hidden) if isinstance(hidden, list) else (hidden,) if hidden else ()


def required(points: Dataset | None) -> dict[str, Any]:
    """The settings that these points force, such as a linear output for a number."""
    return label_with(len(points.class_names)).required if points else {}


def usual_rate(layers: tuple[int, ...], hidden_activation: str, output: str, are_pictures: bool) -> float:
    """A network's default η under the plain rule."""
    rate = network_rate(layers, hidden_activation)
    if output == "linear":
        rate = min(rate, HIGHEST_RATE_FOR_LINEAR_OUTPUT)
    return min(rate, HIGHEST_RATE_FOR_PICTURES) if are_pictures else rate


def defaults_for(chosen: Mapping[str, Any], points: Dataset | None) -> dict[str, Any]:
    entry = DATASETS.get(chosen.get("dataset", "diagonal"))
    are_pictures = bool(points and points.image_side)
    defaults = entry.options | entry.defaults if entry else {}
    if points and points.has_one_column:
        defaults["features"] = ["x1"]
    if are_pictures:
        defaults |= PICTURE_DEFAULTS
    if layers := hidden_layers(chosen.get("hidden")):
        output = (dict(chosen) | required(points)).get("activation", "sigmoid")
        rate = usual_rate(layers, chosen.get("hidden_activation", "tanh"), output, are_pictures)
        defaults |= HIDDEN_LAYER_DEFAULTS | {"lr": OPTIMIZERS[chosen.get("optimizer", "sgd")].rate_for(rate)}
        if are_pictures:
            defaults["epochs"] = EPOCHS_OF_A_NETWORK_ON_PICTURES
    return defaults | required(points)
