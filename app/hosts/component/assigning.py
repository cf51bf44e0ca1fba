"""What a Lab's keywords, and assigning to its parameters, do to its state.

A switch is a Boolean on a Lab, and "on" or "off" in a document. `read` and `for_python` convert.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import param
from param.parameterized import resolve_ref, resolve_value

from ....datasets.wording import quoted
from ...experiment.document import changes
from ...experiment.document.document import Document
from ...experiment.settings.parameters import (
    MAX_WEIGHT,
    InputError,
    declared,
    read_value,
    read_values,
    without,
)
from ...experiment.settings.settings import START_SETTINGS, FileChoices, Settings, switch
from ...experiment.settings.view import View
from ...lessons import card_json, find_lesson
from ...reports import experiment_from
from .history import read_history, settings_of
from .state import VIEW_DEFAULTS, State

KEYWORDS_ONLY = {*declared(FileChoices), "X", "y", "history", "book", "height", "width", "sizing_mode"}
# A setting is declared before those that a change of it forgets, as the dataset is before n.
SETTINGS = [name for name in declared(Settings) if name not in START_SETTINGS]


def first_state(keywords: Mapping[str, Any], history: Any) -> tuple[State, list[str]]:
    """A new Lab's state, and sentences on what was chosen for the user."""
    for name in keywords.keys() & KEYWORDS_ONLY:
        if resolve_ref(keywords[name]):
            raise InputError(f"{name} is read once, so it cannot follow a widget. Give its value.")
    given = without(keywords, VIEW_DEFAULTS)
    view, problems = read_values(View, without(keywords, given))
    if problems:
        raise problems[0]
    if "lesson" in view and (given or history is not None):
        raise InputError("A lesson sets its own scene, so give it no settings, points or history.")
    if history is not None:
        # A history tells nothing of single visits.
        given, view = settings_of(history, given), view | {"step_by": "update", "ask": "off"}
    experiment, notes = experiment_from(given)
    points = experiment.points.to_json() if len(experiment.points.dataset.y) else None
    doc = Document(experiment, changes.START, view, pins=[], problems=[]).to_json() | {"points": points}
    weights = None if history is None else read_history(history, experiment)
    return _on_card(State(doc, history=weights), view), notes


def check_assignable(lab: Any, name: str, value: Any) -> None:
    """For a name that is not in LIVE."""
    if name in KEYWORDS_ONLY:
        raise InputError(f"{name} is given when a Lab is made, and cannot change. Make a new Lab.")
    if name not in lab.param:
        raise InputError(f"There is no setting called {quoted(name)}.")
    if lab.param[name].constant and value is not getattr(lab, name):
        raise TypeError(f"{name} is read-only.")
    lab.param[name]._validate(resolve_value(value) if lab.param[name].allow_refs else value)


def with_values(state: State, values: Mapping[str, Any], lesson_text: str | None = None) -> State:
    """The state with all these values, in whatever order they come. An unchanged value resets nothing."""
    view = {name: values[name] for name in state.view if name in values}
    if any(view.get(name, state.view[name]) != state.view[name] for name in ("lesson", "card")):
        is_same_lesson = view.get("lesson", state.view["lesson"]) == state.view["lesson"]
        kept = {name: state.view[name] for name in ("lesson", "present", "embed")}
        state = _on_card(state, kept | view, lesson_text if is_same_lesson else None)
    elif state.view | view != state.view:
        state = state.changed(state.doc | {"view": state.doc["view"] | view})
    state = _with_settings(state, {name: values[name] for name in SETTINGS if name in values})
    return _with_weights(state, {name: values[name] for name in START_SETTINGS if name in values})


def _on_card(state: State, view: Mapping[str, Any], lesson_text: str | None = None) -> State:
    """The state with the scene of the lesson's card that `view` names, if it names one."""
    doc, number = state.doc, view.get("card", 1)
    if view.get("lesson"):
        card = card_json(find_lesson(view["lesson"], lesson_text), number)
        if card["before"] is None:
            raise InputError(card["faults"][0])
        if number > card["count"]:
            raise InputError(f"card must be from 1 to {card['count']} in this lesson, not {number}.")
        doc = card["before"]
    return state.changed(doc | {"view": doc["view"] | view}).clamped()


def _with_settings(state: State, wanted: dict[str, Any]) -> State:
    """One change may reset another wanted setting, as a new dataset resets n. So repeat until all hold."""
    changed, names = state, set[str]()
    while differing := _differing(changed.settings, wanted).keys() - names:
        names |= differing
        _require_training(state, names)
        context = state.experiment.defaults, state.is_on_hand_edit, state.ending == "diverged"
        doc = state.doc
        for name in filter(names.__contains__, wanted):
            doc = changes.with_setting(doc, name, wanted[name], *context)
        changed = state.changed(doc).clamped()
    return changed


def _with_weights(state: State, wanted: dict[str, Any]) -> State:
    if not (differing := _differing(state.weights, wanted)):
        return state
    _require_training(state, set(differing))
    if state.view["practice"] == "on" and state.visit:
        raise InputError("In practice, only the student's answers move the weights. Reset the lab first.")
    scene, size = state.experiment.scene, len(state.experiment.start)
    weights = list(differing.get("weights") or state.frame[-size:].tolist())
    if len(weights) != size or max(map(abs, weights)) > MAX_WEIGHT:
        raise InputError(f"weights must be {size:,} numbers for this model, each within ±{MAX_WEIGHT:g}.")
    for name, value in (wanted if "weights" in differing else differing).items():
        if name in scene.weight_settings and value is not None:
            weights[scene.weight_settings[name]] = value
        elif name in differing and value is None:
            raise InputError(f"{name} cannot be None. To go back to the start, call reset().")
        elif name in differing and name != "weights":
            raise InputError(f"{name} is not a weight of this model. Assign all of its weights as weights.")
    return state.changed(changes.with_weights(state.doc, weights, scene.named_weights, state.is_on_hand_edit))


def _differing(held: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in wanted.items() if value != held[name]}


def _require_training(state: State, names: set[str]) -> None:
    if state.history is not None:
        raise InputError(f"This Lab plays a history, so {min(names)} cannot change. Make a new Lab.")


class Playing(param.Parameterized):
    playing = switch("Playing", "Whether the run is playing, at `speed`.", "off")


#: The parameters that can be assigned, as a document declares them.
LIVE = declared(Settings) | declared(View) | declared(Playing)
SWITCHES = {name: one for name, one in LIVE.items() if list(getattr(one, "objects", ())) == ["on", "off"]}

Switches: Any = param.parameterized_class(
    "Switches",
    {
        name: param.Boolean(default=one.default == "on", label=one.label, doc=one.doc)
        for name, one in SWITCHES.items()
    },
)


def read(name: str, value: Any) -> Any:
    """The value as a document has it, or a BadValue. None is allowed where it is the default."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    return None if value is None and LIVE[name].default is None else read_value(LIVE[name], value)


def for_python(values: Mapping[str, Any]) -> dict[str, Any]:
    """Lists are copies, so that a change to one cannot reach the document."""
    copies = {name: list(value) for name, value in values.items() if isinstance(value, list)}
    return {**values, **copies} | {name: values[name] == "on" for name in SWITCHES.keys() & values.keys()}
