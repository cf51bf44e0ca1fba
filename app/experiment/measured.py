"""What is decided for a user's measured data, where the user has not decided it."""

from collections.abc import Mapping
from typing import Any

from ...datasets.dataset import NO_SECOND_COLUMN
from ...models.rules import Rule
from ...models.suiting import is_exercise
from .own_points import OwnPoints
from .settings import OWN, WEIGHT_SETTINGS

SUITED_SETTINGS = ("lr", "batch", "epochs", "order")


def insists_on_suiting(chosen: Mapping[str, Any]) -> bool:
    return chosen.get("suit") in ("on", "rescaled")


def can_be_suited(chosen: Mapping[str, Any], points: OwnPoints) -> bool:
    is_file = chosen.get("dataset") == OWN and points.from_file and len(points.dataset.y) > 0
    return is_file and not chosen.get("hidden") and not is_exercise(points.dataset.X)


def is_suited(chosen: Mapping[str, Any], points: OwnPoints) -> bool:
    """Whether the sigmoid and Adaline, whenever chosen, get a rate and a batch that suit the data."""
    is_wanted = insists_on_suiting(chosen) or chosen.keys().isdisjoint({"lr", "batch"})
    return is_wanted and can_be_suited(chosen, points)


def starts_smooth(chosen: Mapping[str, Any]) -> bool:
    return not Rule(chosen.get("activation", Rule.activation)).is_step


def with_suit_settled(chosen: Mapping[str, Any], points: OwnPoints) -> dict[str, Any]:
    """The choices, with `suit=on` if the run starts suited, and so standardized.

    The document keeps that, so that a later change of η or of the activation leaves the units alone.
    Starting weights and a fixed bias are meant in the units at hand, and so they hold it back.
    """
    others = {name: value for name, value in chosen.items() if name != "suit"}
    fixes_units = chosen.keys() & {*WEIGHT_SETTINGS.values(), "b"} or chosen.get("learn_bias") == "off"
    if insists_on_suiting(chosen):
        return dict(chosen) if can_be_suited(chosen, points) else others
    is_on = is_suited(chosen, points) and starts_smooth(chosen) and not fixes_units
    return others | {"suit": "on"} if is_on else others


def has_one_column(chosen: Mapping[str, Any], points: OwnPoints) -> bool:
    dataset = points.dataset
    is_marked = dataset.axis_names[1] == NO_SECOND_COLUMN and not dataset.X[:, 1].any()
    return is_marked and chosen.get("dataset") == OWN
