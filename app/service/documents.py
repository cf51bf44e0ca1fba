"""Reads a document that a page has sent, and words its problems for that page."""

from collections.abc import Callable
from typing import Any

from ..experiment.document import changes
from ..experiment.document.changes import with_model
from ..experiment.document.document import Document, read_document, read_saved
from ..experiment.document.own_points import OwnPoints
from ..experiment.experiment import Experiment
from ..experiment.settings.parameters import BadValue, InputError

CHANGES: dict[str, Callable[..., changes.Doc]] = {
    "setting": changes.with_setting,
    "restart": changes.restart,
    "model": with_model,
    "whole batches": changes.with_whole_batches,
}


def _with_requested_changes(raw: changes.Doc, points: OwnPoints | None) -> changes.Doc:
    doc = raw | {"points": points and {"from_file": points.from_file}}
    for kind, given in raw.get("requested", []):
        doc = CHANGES[kind](doc, **given)
    return doc


def document_from(
    raw: dict[str, Any], source: str, points: OwnPoints | None, previous: Experiment | None = None
) -> Document:
    """`source` is "edit", "link" or "file". Only a link may hold bad values."""
    if source == "link":
        settings = raw.get("settings")
        # A link that the lab wrote has its recommendations, and somebody's own has yet to get them.
        is_typed = isinstance(settings, dict) and "recommended" not in settings and not raw.get("points")
        return read_document(
            raw | ({"recommend": True} if is_typed and not raw.get("edits") else {}), points, previous
        )
    if source == "edit":
        raw = _with_requested_changes(raw, points)
    try:
        document = read_saved(raw, points) if source == "file" else read_document(raw, points, previous)
        if document.problems:
            raise document.problems[0]
    except BadValue as bad:
        raise InputError(
            f"This file is damaged. {bad.on_page}" if source == "file" else bad.on_page
        ) from None
    return document
