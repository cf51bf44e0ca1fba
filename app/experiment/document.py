"""The document that the browser keeps. A link, a saved file, a reload and a reconnection all deliver one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...models.arithmetic import Floats
from .changes import START, without
from .edits import MAX_VISITS
from .experiment import Experiment
from .measured import insists_on_suiting, is_suited, starts_smooth
from .own_points import MAX_NAME, OwnPoints, is_numbers
from .parameters import InputError, read_values
from .settings import MAX_WEIGHT, OWN, read_settings
from .units import converted, in_suited_units
from .view import View

FORMAT = "perceptron-lab"
VERSION = 2
MAX_PINS = 4
STARTS_AGAIN = "The run starts again."


@dataclass(frozen=True)
class Opening:
    """What the command line chose. A link that names no dataset starts from it."""

    settings: dict[str, Any]
    points: OwnPoints | None
    notes: list[str]


@dataclass(frozen=True)
class Document:
    experiment: Experiment
    moment: dict[str, int]
    view: dict[str, Any]
    pins: list[dict[str, Any]]
    problems: list[str]  # values that were bad, and took their defaults
    notes: list[str]  # on what was decided for the user

    def to_json(self) -> dict[str, Any]:
        """Everything but the points, which are large, and which the browser already has."""
        return {
            "version": VERSION,
            "settings": self.experiment.chosen,
            "edits": self.experiment.edit_records,
            "moment": self.moment,
            "view": self.view,
            "pins": self.pins,
        }


def check_version(raw: Any) -> None:
    version = raw.get("version") if isinstance(raw, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("This is damaged, or not from Perceptron Lab: it has no format version.")
    if version > VERSION:
        raise InputError(
            f"This was saved by a newer Perceptron Lab, in format {version}. "
            f"This one reads up to format {VERSION}, so upgrade it."
        )


def upgraded(raw: dict[str, Any], points: OwnPoints | None) -> dict[str, Any]:
    """A document of any earlier format, rewritten in this one so that it gives the same run.

    Format 1 did not suit the sigmoid and Adaline to a data file. A batch that is given still has that effect.
    """
    if raw["version"] == 1 and points:
        settings = {name: value for name, value in _part(raw, "settings").items() if name != "suit"}
        chosen, _ = read_settings(settings)
        edits = raw["edits"] if isinstance(raw.get("edits"), list) else []
        changes_activation = any(
            "activation" in _part(edit, "settings") for edit in edits if isinstance(edit, dict)
        )
        if is_suited(chosen, points) and (changes_activation or starts_smooth(chosen)):
            raw = raw | {"settings": settings | {"batch": 1}}
    return raw | {"version": VERSION}


def read_document(
    raw: Any, points: OwnPoints | None, previous: Experiment | None = None, on_page: bool = False
) -> Document:
    """`on_page` is for a change made with the page's controls, whose labels a refusal then uses."""
    check_version(raw)
    raw = upgraded(raw, points)
    experiment = Experiment(_part(raw, "settings"), points, raw.get("edits"), previous, on_page)
    view, problems = read_values(View, _part(raw, "view"), on_page)
    moment = {name: _part(raw, "moment").get(name, 0) for name in ("frame", "visit")}
    if not all(type(count) is int and 0 <= count <= MAX_VISITS for count in moment.values()):
        raise InputError("The moment of the run is damaged: its frame and visit must be whole numbers.")
    pins = _read_pins(raw.get("pins", []), len(experiment.start))
    if experiment.scene.is_scaled_to_suit and not insists_on_suiting(_part(raw, "settings")):
        # The scaling begins with this reading, so these lines were pinned in the data's own units.
        pins = _repinned(pins, experiment.scene.scaling.in_scaled_units)
    suited = in_suited_units(experiment)
    notes = suited.notes
    if suited is not experiment:
        pins = _repinned(pins, lambda weights: converted(weights, experiment.scene, suited.scene))
    if len(suited.edits) < len(experiment.edits) and experiment.edits[-1].visit:
        moment, view, notes = dict(START), without(view, ["answers"]), [STARTS_AGAIN, *notes]
    return Document(suited, moment, view, pins, suited.problems + problems, notes)


def _repinned(pins: list[dict[str, Any]], convert: Callable[[Floats], Floats]) -> list[dict[str, Any]]:
    return [pin | {"weights": convert(np.array(pin["weights"])).tolist()} for pin in pins]


def read_saved(raw: Any, points: OwnPoints | None) -> Document:
    """A saved file holds its points. Where its dataset's recipe gives others, the file's win."""
    if raw.get("format") != FORMAT or points is None:
        raise InputError(
            "This file is damaged, or not from Perceptron Lab: it lacks its format or its points."
        )
    document = read_document(raw, points)
    made, saved = document.experiment.scene.dataset, points.dataset
    if np.array_equal(made.X, saved.X) and np.array_equal(made.y, saved.y):
        return document
    return read_document(raw | {"settings": _part(raw, "settings") | {"dataset": OWN}}, points)


def _part(raw: dict[str, Any], name: str) -> dict[str, Any]:
    part = raw.get(name, {})
    if not isinstance(part, dict):
        raise InputError(f"The part “{name}” is damaged: it must hold names and their values.")
    return part


def _read_pins(raw: Any, size: int) -> list[dict[str, Any]]:
    def is_pin(pin: Any) -> bool:
        return (
            isinstance(pin, dict)
            and isinstance(pin.get("label"), str)
            and is_numbers([pin.get("cut")], MAX_WEIGHT)
            and is_numbers(pin.get("weights"), MAX_WEIGHT)
            and len(pin["weights"]) == size
        )

    if not (isinstance(raw, list) and len(raw) <= MAX_PINS and all(map(is_pin, raw))):
        raise InputError(f"The pinned lines are damaged: each needs a label, a cut and {size} weights.")
    return [{"label": pin["label"][:MAX_NAME], "weights": pin["weights"], "cut": pin["cut"]} for pin in raw]
