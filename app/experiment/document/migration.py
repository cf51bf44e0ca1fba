"""Work in an earlier format, rewritten in this one so that it gives the same run."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ....models.recommend import is_exercise
from ..recommending import Recommender
from ..scene import dataset_for
from ..settings.parameters import without
from ..settings.settings import OWN, START_SETTINGS, read_settings
from .old_recommending import OldRecommender
from .own_points import OwnPoints


def upgraded(raw: dict[str, Any], points: OwnPoints | None) -> dict[str, Any]:
    """`raw` has settings and edits of the right types. Their values are checked later."""
    version = raw["version"]
    if version <= 1:
        raw = _from_format_1(raw, points)
    if version <= 2:
        raw = _from_format_2(raw)
    if version <= 3:
        raw = _with_book_spelled_out(_without_suit(raw))
        raw = _with_slice_shown(_with_label_standardized(raw, points), points)
    return raw


def recommender_for(raw: dict[str, Any]) -> Callable[..., Recommender] | None:
    """What fills in the lab's values for this upgraded work, if it asks for them."""
    if raw["version"] > 3:
        return Recommender if raw.get("recommend") else None
    suit = raw.get("suit")
    return partial(OldRecommender, suit=suit) if raw.get("recommend") or suit else None


def _from_format_1(raw: dict[str, Any], points: OwnPoints | None) -> dict[str, Any]:
    """Format 1 recommended no rate or batch for a data file. Setting the batch has the same effect now."""
    settings = without(raw["settings"], ["suit"])
    chosen, _ = read_settings(settings)
    is_file = points and points.from_file and len(points.dataset.y) and not is_exercise(points.dataset.X)
    is_left_open = chosen.get("dataset") == OWN and not (
        chosen.get("hidden") or chosen.keys() & {"lr", "batch"}
    )
    parts = (edit.get("settings") for edit in raw["edits"] if isinstance(edit, dict))
    is_smooth = chosen.get("activation", "step") != "step" or any(
        isinstance(part, dict) and "activation" in part for part in parts
    )
    return raw | {"settings": settings | {"batch": 1}} if is_file and is_left_open and is_smooth else raw


def _from_format_2(raw: dict[str, Any]) -> dict[str, Any]:
    """Format 2 left out the recommendations, and held a network's start as an edit at visit 0."""
    first, *later = raw["edits"] or [None]
    if isinstance(first, dict) and first.get("visit") == 0 and "weights" in first:
        rest = without(first, ["weights"])
        settings = without(raw["settings"], START_SETTINGS) | {"weights": first["weights"]}
        raw = raw | {"settings": settings, "edits": [rest, *later] if len(rest) > 1 else later}
    return raw | {"recommend": True}


def _without_suit(raw: dict[str, Any]) -> dict[str, Any]:
    return raw | {"settings": without(raw["settings"], ["suit"]), "suit": raw["settings"].get("suit")}


def _with_book_spelled_out(raw: dict[str, Any]) -> dict[str, Any]:
    """A book did not yet set the units or the order."""
    book, problems = read_settings({"book": raw["settings"].get("book")})
    if problems or not book:
        return raw
    return raw | {"settings": without(book, ["standardize", "order"]) | without(raw["settings"], ["book"])}


def _with_label_standardized(raw: dict[str, Any], points: OwnPoints | None) -> dict[str, Any]:
    """A network learned a standardized number even under `standardize=off`."""
    chosen, _ = read_settings(raw["settings"])
    if chosen.get("standardize") != "off" or not chosen.get("hidden"):
        return raw
    is_number = dataset_for(chosen, points or OwnPoints.none()).predicts_number
    return raw | {"settings": raw["settings"] | {"standardize": "label"}} if is_number else raw


def _with_slice_shown(raw: dict[str, Any], points: OwnPoints | None) -> dict[str, Any]:
    """Points with more than two inputs opened on the picture, and not on the fit."""
    view, (chosen, _) = raw.get("view") or {}, read_settings(raw["settings"])
    is_sliced = points and points.dataset.input_names and not points.dataset.image_side
    if not is_sliced or chosen.get("dataset") != OWN or not isinstance(view, dict) or view.get("figures"):
        return raw
    has_network = chosen.get("hidden") and view.get("tab", "step") == "step"
    figures = ["network", "picture"] if has_network else ["picture", "panel"]
    return raw | {"view": view | {"figures": ["picture"] if view.get("embed") == "on" else figures}}
