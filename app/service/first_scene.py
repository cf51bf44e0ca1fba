"""Opens a document that a page has sent, or the first scene, which a host writes into the page itself."""

from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any

from ...models.engine.frames import INDEX, Chunk
from ..experiment.document import changes
from ..experiment.document.changes import with_model
from ..experiment.document.document import VERSION, Document, Preset, read_document, read_saved
from ..experiment.document.own_points import OwnPoints
from ..experiment.experiment import Experiment
from ..experiment.settings.parameters import BadValue, InputError, declared
from ..experiment.settings.settings import OWN
from ..experiment.settings.view import View
from .resolved import resolved_json
from .wire import FrameRange, range_json

CHANGES: dict[str, Callable[..., changes.Doc]] = {
    "setting": changes.with_setting,
    "restart": changes.restart,
    "model": with_model,
    "whole batches": changes.with_whole_batches,
}

# The automatic speed takes ten seconds or more to play this many.
FRAMES = 200
MAX_CHUNKS, MAX_BYTES = 8, 30_000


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


def scene_of_link(
    preset: Preset | None = None, query: Mapping[str, Any] | None = None
) -> dict[str, Any] | None:
    """What opening a link with these parameters gives, with the run's first frames.

    None if the link names a lesson or has a bad value: the page then waits for the service.
    """
    query, view_names = query or {}, declared(View)
    link = {
        "version": VERSION,
        "settings": {name: value for name, value in query.items() if name not in view_names},
        "view": {name: value for name, value in query.items() if name in view_names},
    }
    link, points, extras = with_preset(link, None, preset)
    document = document_from(link, "link", points)
    if document.problems or document.view.get("lesson"):
        return None
    scene = first_scene(document)
    return scene and scene | extras


def first_scene(document: Document) -> dict[str, Any] | None:
    """The resolved document, with the run's first frames. None if those do not reach its moment."""
    run = document.new_run()
    chunks: list[Chunk] = []
    for chunk in islice(run.chunks(), MAX_CHUNKS):
        chunks.append(chunk)
        if chunk.frames[-1, INDEX] >= FRAMES:
            break
    whole = FrameRange.of(run, chunks).within(MAX_BYTES)
    start = whole.part(0, FRAMES)
    if document.moment["frame"] > start.frames[-1, INDEX] or document.moment["visit"] > start.end_visit:
        return None
    first_frames = range_json(document.experiment.scene, run, start)
    return resolved_json(document) | {"run": "", "addresses": [], "chunk": first_frames}


def with_preset(
    link: dict[str, Any], points: OwnPoints | None, preset: Preset | None
) -> tuple[dict[str, Any], OwnPoints | None, dict[str, Any]]:
    """A link's document and points, completed by what the host chose, and what to tell the page of that."""
    if preset is None:
        return link, points, {}
    if "dataset" not in link["settings"]:
        link = preset.under(link)
    if link["settings"].get("dataset") == OWN and points is None and preset.points:
        return link, preset.points, {"points": preset.points.to_json(), "fileNotes": preset.notes}
    return link, points, {}
