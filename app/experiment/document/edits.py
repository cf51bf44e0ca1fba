"""The changes made during a run, as a document holds them."""

from typing import Any

from ..settings.parameters import MAX_WEIGHT, BadValue, InputError
from ..settings.settings import RULE_SETTINGS, Settings
from .own_points import is_numbers

MAX_EDITS = 10_000
MAX_VISITS = 10**10
EDITABLE = (*RULE_SETTINGS, "epochs", "recommended")


def read_edits(raw: object, weights: int, settings: Settings) -> list[dict[str, Any]]:
    """The edits, checked. `weights` is how many the model has."""
    if not isinstance(raw, list) or len(raw) > MAX_EDITS:
        raise InputError(f"The edits are damaged: they must be a list of at most {MAX_EDITS:,}.")
    records: list[dict[str, Any]] = []
    for number, edit in enumerate(raw, 1):
        if fault := _fault_in(edit, weights, earliest=records[-1]["visit"] + 1 if records else 0):
            raise InputError(f"Edit {number} is damaged: {fault}.")
        record = {name: edit[name] for name in ("visit", "weights") if name in edit}
        if edit.get("settings"):
            changes, problems = settings.read_changes(edit["settings"])
            for bad in problems:
                if isinstance(bad, BadValue):
                    raise BadValue(bad.parameter, bad.complaint, where=f"Edit {number} is damaged: ")
            record["settings"] = {name: changes[name] for name in EDITABLE if name in changes}
        records.append(record | ({"carry_on": True} if edit.get("carry_on") is True else {}))
    return records


def _fault_in(edit: Any, weights: int, earliest: int) -> str | None:
    if not isinstance(edit, dict) or type(edit.get("visit")) is not int:
        return "it has no visit number"
    if not earliest <= edit["visit"] <= MAX_VISITS:
        return "its visit number is out of order"
    changes = edit.get("settings", {})
    if not isinstance(changes, dict) or not changes.keys() <= set(EDITABLE):
        return f"it may change only {', '.join(EDITABLE)}"
    if "weights" in edit and not (
        is_numbers(edit["weights"], MAX_WEIGHT) and len(edit["weights"]) == weights
    ):
        return f"its weights must be {weights} numbers"
    return None
