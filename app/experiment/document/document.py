"""The document that the browser keeps. A link, a saved file, a reload and a reconnection all deliver one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ....models.arithmetic import Floats
from ....models.engine.frames import Checkpoint
from ....models.engine.run import Run
from ..experiment import Experiment
from ..recommending import UNIT_SETTINGS, Recommender, takes_recommendations
from ..scene import Scene
from ..settings.books import BOOKS, MANY_CLASSES_NOTE
from ..settings.parameters import MAX_WEIGHT, InputError, read_values, without
from ..settings.settings import OWN, START_SETTINGS
from ..settings.view import View
from .changes import START, settings_at, with_weights
from .checkpoints import checkpoint_json, read_checkpoint
from .edits import MAX_VISITS
from .migration import recommender_for, upgraded
from .own_points import MAX_NAME, OwnPoints, is_numbers

FORMAT = "perceptron-lab"
VERSION = 4
MAX_PINS = 4
STARTS_AGAIN = "The run starts again."


@dataclass(frozen=True, eq=False)
class Preset:
    """What the command line chose. A link that names no dataset starts from it."""

    settings: dict[str, Any]
    points: OwnPoints | None
    notes: list[str]

    def under(self, link: dict[str, Any]) -> dict[str, Any]:
        """The link's document, with these settings where it has none."""
        given = link["settings"]
        recommended = [name for name in self.settings.get("recommended", []) if name not in given]
        settings = self.settings | ({"recommended": recommended} if "recommended" in self.settings else {})
        if given.keys() & {"features", "standardize"}:
            settings = without(settings, ["rescaling"])
        return link | {"settings": settings | given} | ({"recommend": True} if given else {})


@dataclass(frozen=True)
class Document:
    experiment: Experiment
    moment: dict[str, int]
    view: dict[str, Any]
    pins: list[dict[str, Any]]
    problems: list[InputError]  # values that were bad, and took their defaults
    book: str | None = None  # the one last chosen, since some books have the same settings
    starts_again: bool = False
    checkpoint: Checkpoint | None = None

    def new_run(self) -> Run:
        return self.experiment.new_run().through(self.checkpoint)

    @property
    def notes(self) -> list[str]:
        """Sentences on what was decided for the user."""
        is_beyond_book = bool(self.book) and self.experiment.scene.problem.model.label.outputs > 1
        return (
            [STARTS_AGAIN] * self.starts_again + [MANY_CLASSES_NOTE] * is_beyond_book + self.experiment.notes
        )

    def to_json(self) -> dict[str, Any]:
        """Everything but the points, which are large, and which the browser already has."""
        written = {
            "version": VERSION,
            "settings": self.experiment.chosen,
            "edits": self.experiment.edit_records,
            "moment": self.moment,
            "view": self.view,
            "pins": self.pins,
        }
        if self.book:
            written["book"] = self.book
        if self.checkpoint:
            written["checkpoint"] = checkpoint_json(self.checkpoint)
        return written


def check_version(raw: Any) -> None:
    version = raw.get("version") if isinstance(raw, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("This is damaged, or not from Perceptron Lab: it has no format version.")
    if version > VERSION:
        raise InputError(
            f"This was saved by a newer Perceptron Lab, in format {version}. "
            f"This one reads up to format {VERSION}, so upgrade it."
        )


def read_document(raw: Any, points: OwnPoints | None, previous: Experiment | None = None) -> Document:
    """A document of any format. One that asks to `recommend` gets the lab's values."""
    check_version(raw)
    if not isinstance(edits := raw.get("edits") or [], list):
        raise InputError("The edits are damaged: they must be a list.")
    raw = upgraded(raw | {"settings": _part(raw, "settings"), "edits": edits}, points)
    experiment = Experiment(raw["settings"], points, raw["edits"], previous)
    view, bad_views = read_values(View, _part(raw, "view"))
    moment = {name: _part(raw, "moment").get(name, 0) for name in ("frame", "visit")}
    if not all(type(count) is int and 0 <= count <= MAX_VISITS for count in moment.values()):
        raise InputError("The moment of the run is damaged: its frame and visit must be whole numbers.")
    if (phase := _part(raw, "moment").get("phase")) in (1, 2):
        moment["phase"] = int(phase)
    pins = _read_pins(raw.get("pins", []), len(experiment.start))
    book = next((name for name in BOOKS if name == raw["settings"].get("book", raw.get("book"))), None)
    document = Document(experiment, moment, view, pins, experiment.problems + bad_views, book)
    if recommender := recommender_for(raw):
        document = _recommended(document, recommender)
    if raw.get("checkpoint") is not None:
        run = document.experiment.new_run()
        checkpoint = read_checkpoint(raw["checkpoint"], run, document.moment)
        if checkpoint and _is_same_run_up_to(experiment, document.experiment, checkpoint.visits):
            document = replace(document, checkpoint=checkpoint)
    return document


def _is_same_run_up_to(one: Experiment, other: Experiment, visits: int) -> bool:
    """A new recommendation may have changed how the run gets this far."""
    edits = [[edit for edit in each.new_run().edits if edit.visit < visits] for each in (one, other)]
    return one.scene.id == other.scene.id and edits[0] == edits[1]


def _recommended(document: Document, new_recommender: Callable[..., Recommender]) -> Document:
    """With the lab's recommendations filled in.

    If they rescale the inputs, the run starts again, with its start and pinned lines converted.
    """
    old = document.experiment
    chosen, edits, points = old.chosen, old.edit_records, old.points
    has_lab_values = any(
        part.get("recommended") for part in (chosen, *(edit.get("settings", {}) for edit in edits))
    )
    if not (has_lab_values or old.scene.is_measured or takes_recommendations(chosen, old.scene)):
        return document
    recommender = new_recommender(chosen, edits, old.scene, points)
    held, units = recommender.units(is_mid_run=bool(edits))
    is_mid_run = has_lab_values and bool(edits)
    if edits and (held != units if has_lab_values else held.get("rescaling") != units.get("rescaling")):
        chosen, edits, is_mid_run = settings_at(document.to_json(), math.inf), [], False
        recommender = new_recommender(chosen, edits, old.scene, points)
        document = replace(
            document, moment=dict(START), view=without(document.view, ["answers"]), starts_again=True
        )
    settings, edits = recommender.values(units, first_stage=len(edits) if is_mid_run else 0)
    if held == units:
        return replace(document, experiment=Experiment(settings, points, edits, old))
    before, after = recommender.scene_in(held), recommender.scene_in(units)
    if settings.keys() & START_SETTINGS.keys() - settings.get("recommended", []):
        start = _converted(Experiment(without(chosen, UNIT_SETTINGS) | held, points).start, before, after)
        settings = with_weights(
            document.to_json() | {"settings": settings, "edits": []},
            start.tolist(),
            after.named_weights,
            False,
        )["settings"]
    pins = [
        pin | {"weights": _converted(np.array(pin["weights"], float), before, after).tolist()}
        for pin in document.pins
    ]
    return replace(document, experiment=Experiment(settings, points, edits), pins=pins)


def _converted(weights: Floats, old: Scene, new: Scene) -> Floats:
    """The weights that draw the same boundary in the new scene's units."""
    if old.scaling is new.scaling:
        return weights
    return old.problem.model.with_first_layer(
        weights, lambda units: new.scaling.in_scaled_units(old.scaling.in_own_units(units))
    )


def read_saved(raw: Any, points: OwnPoints | None) -> Document:
    """A saved file. It holds its points, which are used even if its dataset's recipe now gives others."""
    if raw.get("format") != FORMAT or points is None:
        raise InputError(
            "This file is damaged, or not from Perceptron Lab: it lacks its format or its points."
        )
    document = read_document(raw, points)
    made, saved = document.experiment.scene.dataset, points.dataset
    if all(np.array_equal(getattr(made, part), getattr(saved, part)) for part in ("X", "y", "inputs")):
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
