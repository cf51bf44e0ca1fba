"""What each change does to a document. Every function returns a new one.

The page asks for these. It makes by itself only what a drag or an outage needs, in
`static/js/document/changes.js`, and both are tested on `tests/app/experiment/change_cases.json`.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from ....datasets import DATASETS
from ..settings.consequences import (
    CONSEQUENCES,
    FITTED_TO_MEASUREMENTS,
    OF_THE_MODEL,
    OF_THE_START,
    RECOMMENDED,
    SCENE_SETTINGS,
)
from ..settings.parameters import without
from ..settings.settings import OWN, START_SETTINGS, WEIGHT_SETTINGS

Doc = dict[str, Any]
START = {"frame": 0, "visit": 0}
MEASURED_DATASETS = [name for name, entry in DATASETS.items() if entry.takes_recommendations]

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


def settings_at(doc: Doc, visit: float) -> dict[str, Any]:
    settings = dict(doc["settings"])
    for edit in doc["edits"]:
        if edit["visit"] <= visit:
            settings |= edit.get("settings", {})
    return settings


def reset(doc: Doc, visit: float = math.inf) -> Doc:
    """Back to the start, under the rule as the edits up to `visit` left it."""
    settings = settings_at(doc, visit)
    fresh = {"settings": settings, "edits": [], "moment": START, "view": without(doc["view"], ["answers"])}
    return doc | fresh | ({"recommend": True} if settings != doc["settings"] else {})


def restart(doc: Doc, changes: Mapping[str, Any], forgotten: Iterable[str] = ()) -> Doc:
    """A fresh run, under the rule on screen with these changes."""
    fresh, forgotten = reset(doc, doc["moment"]["visit"]), list(forgotten)
    if RECOMMENDED in forgotten:
        forgotten += [*fresh["settings"].get(RECOMMENDED, []), "rescaling"]
    settings = _as_chosen(without(fresh["settings"], forgotten), [*forgotten, *changes]) | dict(changes)
    if "features" in changes:
        gone = WEIGHT_SETTINGS.keys() - (changes["features"] or ["x1", "x2"])
        settings = without(settings, [WEIGHT_SETTINGS[feature] for feature in gone])
    is_new_scene = any(name in SCENE_SETTINGS for name in (*changes, *forgotten))
    if is_new_scene:
        fresh |= {"pins": [], "recommend": True}
    # The view names a unit and a weight by number, and another shape would renumber them.
    if any(
        settings.get(name) != doc["settings"].get(name)
        for name in ("dataset", "hidden", "features", "degree")
    ):
        fresh["view"] = without(fresh["view"], ["unit", "weight"])
    return fresh | {"settings": settings}


def with_setting(
    doc: Doc, name: str, value: Any, defaults: Doc, is_on_hand_edit: bool = False, has_diverged: bool = False
) -> Doc:
    """A value of None gives the setting back to the lab. The last three arguments describe the run."""
    consequence, visit, change = CONSEQUENCES[name], doc["moment"]["visit"], {name: value}
    held = settings_at(doc, visit)
    if consequence.special:
        special, instead = consequence.special
        was_special, is_special = ((one or 0) == special for one in (held.get(name), value))
        if was_special != is_special:
            consequence = instead
    defaulted = [other for other in consequence.forgets_defaults if held.get(other) == defaults[other]]
    forgotten = [
        *consequence.forgets,
        *defaulted,
        *(_forgotten_with_data(doc, value, defaults) if name == "dataset" else []),
    ]
    if consequence.reach == "run":
        changed = _for_whole_run(doc, change)
    elif consequence.reach == "rule" and visit > 0 and not has_diverged:
        recommended = [other for other in held.get(RECOMMENDED, []) if other != name]
        edited = {name: defaults[name] if value is None else value}
        if value is None or name in held.get(RECOMMENDED, []):
            edited[RECOMMENDED] = recommended + [name] * (value is None)
        changed = with_edit(doc, {"settings": edited}, is_on_hand_edit)
    else:
        changed = restart(doc, change, forgotten)
    # A practising student's answers belong to one rule.
    is_new_rule = name != "threshold" and settings_at(doc, math.inf).get(name) != value
    if is_new_rule and doc["view"].get("practice") == "on":
        changed = reset(changed)
    return changed | ({"recommend": True} if consequence.recommends or value is None else {})


def with_whole_batches(doc: Doc, is_on_hand_edit: bool) -> Doc:
    """The run goes on with whole batches, at a rate that the lab recommends."""
    recommended = settings_at(doc, doc["moment"]["visit"]).get(RECOMMENDED, [])
    settings = {"batch": "all", RECOMMENDED: list(dict.fromkeys([*recommended, "lr", "batch"]))}
    return with_edit(doc, {"settings": settings}, is_on_hand_edit) | {"recommend": True}


def with_weights(doc: Doc, weights: list[float], names: list[str], is_on_hand_edit: bool) -> Doc:
    """With weights set by hand. Before the first visit they become the start, under `names` if given."""
    frame, visit = doc["moment"]["frame"], doc["moment"]["visit"]
    if visit == 0:
        start = dict(zip(names, weights, strict=True)) if names else {"weights": weights}
        return restart(doc, start, START_SETTINGS)
    moment = {"frame": frame if is_on_hand_edit else frame + 1, "visit": visit}
    return with_edit(doc, {"weights": weights}, is_on_hand_edit) | {"moment": moment}


def with_edit(doc: Doc, change: Mapping[str, Any], is_on_hand_edit: bool) -> Doc:
    """An edit at this moment drops all that came later."""
    visit = doc["moment"]["visit"]
    here: Doc = next((edit for edit in doc["edits"] if edit["visit"] == visit), {})
    kept = {"weights": here["weights"]} if is_on_hand_edit and "weights" in here else {}
    edit = {"visit": visit} | kept | dict(change)
    edit["settings"] = here.get("settings", {}) | change.get("settings", {})
    return doc | {"edits": [*(earlier for earlier in doc["edits"] if earlier["visit"] < visit), edit]}


def _as_chosen(settings: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    """Takes these names off the list of values that the lab chose."""
    if RECOMMENDED not in settings:
        return dict(settings)
    return {**settings, RECOMMENDED: [name for name in settings[RECOMMENDED] if name not in names]}


def _for_whole_run(doc: Doc, change: dict[str, Any]) -> Doc:
    edits = [
        edit | {"settings": _as_chosen(without(edit.get("settings", {}), change), change)}
        for edit in doc["edits"]
    ]
    kept = [edit for edit in edits if any(without(edit, ["visit"]).values())]
    return doc | {"settings": _as_chosen(doc["settings"], change) | change, "edits": kept}


def _forgotten_with_data(doc: Doc, dataset: str, defaults: Doc) -> list[str]:
    """The settings that a new dataset resets. They include defaults that a shared link spelled out."""
    settings, is_file = doc["settings"], (doc["points"] or {}).get("from_file")
    defaulted = [
        name
        for name in without(settings, ["hidden", "hidden_activation"])
        if settings[name] == defaults.get(name)
    ]
    is_measured = any(
        is_file if one == OWN else one in MEASURED_DATASETS for one in (settings.get("dataset"), dataset)
    )
    return [*defaulted, *(FITTED_TO_MEASUREMENTS if is_measured else [])]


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
