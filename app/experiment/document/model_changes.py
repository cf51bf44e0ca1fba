"""The changes of model that a button offers, each with settings that work, and the change back."""

from typing import Any

from ..settings.consequences import OF_THE_MODEL, OF_THE_START
from .changes import Doc, restart

OF_A_NETWORK = (*OF_THE_START, *OF_THE_MODEL, "hidden", "hidden_activation")
WITH_FEATURES = (*OF_A_NETWORK, "features", "degree")
# A remedy for the XOR wall also forgets whatever could keep it from working.
WITH_OBSTACLES = (*WITH_FEATURES, "l2", "l1", "loss", "learn_bias", "order", "threshold")

GATE_NETWORK = {
    "hidden": 2,
    "lr": 1,
    "batch": "all",
    "epochs": 1000,
    "seed": 0,
    "attempt": 1,
    "recommended": ["lr", "batch", "epochs"],
}
# The layers that a network begins with, where one of four units would not do.
FIRST_LAYERS: dict[str, Any] = {"spiral": [8, 8, 8], "three-spirals": [8, 8], "digits": 16}


def with_model(doc: Doc, name: str, is_gate: bool) -> Doc:
    settings = doc["settings"]
    network = GATE_NETWORK if is_gate else {"hidden": FIRST_LAYERS.get(settings.get("dataset"), 4)}
    changes, forgotten = {
        "product": ({"features": ["x1", "x2", "x1x2"]}, WITH_OBSTACLES),
        "squares": ({"features": ["x1", "x2", "x1sq", "x2sq"]}, WITH_OBSTACLES),
        "layer": (network, WITH_OBSTACLES),
        "network": (network, OF_A_NETWORK),
        "neuron": ({}, OF_A_NETWORK),
        "back": (
            {},
            WITH_FEATURES if settings.get("hidden") else (*OF_THE_START, "features", "degree", "rescaling"),
        ),
    }[name]
    return restart(doc, changes, forgotten)
